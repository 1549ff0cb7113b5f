"""Utterances and rules as both pages quote them: as they were written."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from cuegrammar.evaluation.spans import PhraseFinder
from cuegrammar.model.rule import Rule
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import number_fields


class WrittenRule(NamedTuple):
    line: int | None  # None for a default
    act: str
    pattern: str
    numbers: str = ""
    conditions: str = ""  # with `priority=`
    comment: str = ""


def written_rule(rule: Rule, document: Document) -> WrittenRule:
    statement = document.statements[(rule.line or 0) - 1]
    pattern, *rest = statement.fields
    count = len(number_fields(rule))
    numbers, conditions = " ".join(rest[:count]), " ".join(rest[count:])
    return WrittenRule(rule.line, rule.act, pattern, numbers, conditions, statement.comment or "")


def marked(text: str, cues: Sequence[Rule], finder: PhraseFinder) -> tuple[str, ...]:
    """The text in pieces, of which every second one is a cue."""
    if not (spans := finder.spans(text, cues)):
        return (text,)
    return tuple(text[start:end] for start, end in pairwise((0, *chain(*spans), len(text))))


def shortened(pieces: tuple[str, ...], most: int = 400) -> tuple[str, ...]:
    """Marked text with at most this many characters on either side of a cue."""
    if max(map(len, pieces)) <= most:
        return pieces

    def cut(at: int, piece: str) -> str:
        head, tail = most * (at > 0 or len(pieces) == 1), most * (at < len(pieces) - 1)
        return piece if at % 2 or len(piece) <= head + tail else f"{piece[:head]}…{piece[len(piece) - tail :]}"

    return tuple(cut(at, piece) for at, piece in enumerate(pieces))
