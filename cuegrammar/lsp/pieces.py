"""Cuts a line into what an editor tells apart: the lexer's fields, with conditions and lists opened up."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from cuegrammar.syntax.diagnostics import Fault
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.fields import name_value
from cuegrammar.syntax.parser import Statement, spans_of, split_list, typed_parts

Kind = Literal["keyword", "act", "role", "phrase", "number", "key", "choice", "comment"]

_FIELD_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("NAME", "LAST_NAME"), "act"),
    **dict.fromkeys(("PATTERN", "TEXT"), "phrase"),
    **dict.fromkeys(("VERSION", "PREDICTIVITY", "COUNT", "WEIGHT"), "number"),
    "STRATEGY_NAME": "choice",
    "COMMENT": "comment",
}
_ITEM_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("NAMES", "AFTER"), "act"),
    **dict.fromkeys(("TURN", "END"), "choice"),
    **dict.fromkeys(("WORDS", "PRIORITY"), "number"),
    "SPEAKER": "role",
    "WITH": "phrase",
}


class Piece(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str  # as written

    @property
    def name(self) -> str | None:
        """The act or role that it spells, unless that is faulty."""
        with suppress(Fault):
            return name_value(self.text)
        return None


def pieces_of(document: Document, row: int) -> tuple[Piece, ...]:
    """The pieces of a line from left to right; of a broken line, those before the fault."""
    return _pieces(document.lines[row], document.statements[row]) if row < len(document.lines) else ()


@lru_cache(maxsize=1 << 15)
def _pieces(line: str, statement: Statement) -> tuple[Piece, ...]:
    fields = typed_parts(line, statement)
    parts: list[tuple[Kind, str]] = []
    for at, (terminal, field) in enumerate(fields):
        is_meta = terminal == "NAME" and fields[0][0] == "META"
        parts += [("key" if at == 1 else "phrase", field)] if is_meta else _opened(terminal, field)
    spans = spans_of(line, (text for _, text in parts))
    return tuple(Piece(kind, *span, text) for (kind, text), span in zip(parts, spans, strict=True))


def _opened(terminal: str, field: str) -> Iterator[tuple[Kind, str]]:
    if terminal not in _ITEM_KINDS:
        yield _FIELD_KINDS.get(terminal, "keyword"), field
        return
    if terminal != "NAMES":
        key, _, field = field.partition("=")
        yield "key", f"{key}="
    for item in split_list(field):
        yield _ITEM_KINDS[terminal], item
