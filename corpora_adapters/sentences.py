"""Cut turns into sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from corpora_adapters.options import Options
from corpora_adapters.utterance import Utterance

_SURROGATE = re.compile("[\ud800-\udfff]")
# sentencex takes these for abbreviations before "I", as in "No. I", which in speech they seldom are.
_MISSED_END = re.compile(r"\b(?:No|[a-z]+)\. (?=I[ '’])")
# It knows ordinals and initials, as in "3. oktober" and "M. Dupont", in only some of the languages that have them.
_FALSE_END = re.compile(r"[0-9]\. (?=[a-zà-ÿč-ž])|\b[A-Z]\. (?=[A-Z])")


def sentence_spans(text: str, language: str | None) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without its outer white space."""
    import sentencex  # type: ignore[import-untyped]

    sentences = sentencex.get_sentence_boundaries(language or "en", _SURROGATE.sub("\ufffd", text))
    cuts = {0, len(text), *(sentence["end_index"] for sentence in sentences)}
    if language in (None, "en"):
        cuts.update(match.end() for match in _MISSED_END.finditer(text))
    else:
        cuts.difference_update(match.end() for match in _FALSE_END.finditer(text))
    spans = []
    for start, end in pairwise(sorted(cuts)):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def time_within(start: float | None, end: float | None, fraction: float) -> float | None:
    """The time at a fraction of an utterance's characters, taking speech to be even."""
    if start is None or end is None:
        return start if fraction == 0 else None
    return round(start + (end - start) * fraction, 3)


def cut_turns(turns: Iterable[Utterance], options: Options) -> Iterator[Utterance]:
    """One utterance a sentence, each with its turn's speaker, label and other columns."""
    for turn in turns:
        spans = sentence_spans(turn.text, options.language)
        if len(spans) < 2:
            yield turn
            continue
        for first, last in spans:
            text = turn.text[first:last]
            columns = turn.columns and {
                name: text if isinstance(cell, str) and cell == turn.text else cell
                for name, cell in turn.columns.items()
            }
            start, end = (time_within(turn.start, turn.end, offset / len(turn.text)) for offset in (first, last))
            yield replace(turn, text=text, columns=columns, start=start, end=end)
