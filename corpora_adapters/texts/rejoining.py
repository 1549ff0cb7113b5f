"""Timed fragments of speech, which break wherever the screen was full, as whole sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from corpora_adapters.sentences import sentence_spans, time_within
from corpora_adapters.utterance import Utterance

_SENTENCE_END = re.compile(r"[.?!。？！؟।][\"'”’」)\]]{0,3}(?:\s|\Z)|[。？！]")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")
_LONGEST_PAUSE = 5.0  # seconds within one sentence
_LONGEST_PAUSE_WHEN_INTERRUPTED = 0.5


def rejoin(fragments: list[Utterance]) -> list[Utterance]:
    """Sentences in the order in which they start. Speech without sentence marks is left in its fragments."""
    if 10 * sum(bool(_SENTENCE_END.search(fragment.text)) for fragment in fragments) < len(fragments):
        return fragments
    runs: list[list[tuple[int, Utterance]]] = []
    latest_run: dict[str | None, list[tuple[int, Utterance]]] = {}
    for position, fragment in enumerate(fragments):
        run = latest_run.get(fragment.speaker)
        if not run or not _continues(run[-1][1], fragment, interrupted=run[-1][0] != position - 1):
            run = latest_run[fragment.speaker] = []
            runs.append(run)
        run.append((position, fragment))
    placed = [sentence for run in runs for sentence in _sentences(run)]
    return [sentence for _, sentence in sorted(placed, key=lambda pair: pair[0])]


def _continues(earlier: Utterance, later: Utterance, *, interrupted: bool) -> bool:
    if not earlier.text or not later.text or later.text.startswith(("- ", ">>")):  # marks of a new, unnamed speaker
        return False
    if earlier.end is None or later.start is None:
        return not interrupted
    return later.start - earlier.end <= (_LONGEST_PAUSE_WHEN_INTERRUPTED if interrupted else _LONGEST_PAUSE)


def _sentences(run: list[tuple[int, Utterance]]) -> Iterator[tuple[int, Utterance]]:
    """Each sentence of one speaker's fragments, with the position of the fragment in which it starts."""
    pieces: list[str] = []
    offsets: list[int] = []
    length = 0
    for _, fragment in run:
        gap = " " if pieces and not _UNSPACED_SCRIPT.match(pieces[-1][-1] + fragment.text[0]) else ""
        offsets.append(length + len(gap))
        pieces.append(gap + fragment.text)
        length += len(pieces[-1])
    text = "".join(pieces)

    def time_at(offset: int, index: int) -> float | None:
        fragment = run[index][1]
        return time_within(fragment.start, fragment.end, (offset - offsets[index]) / len(fragment.text))

    if not text:
        yield run[0]
    for first, last in sentence_spans(text):
        opening, closing = bisect_right(offsets, first) - 1, bisect_right(offsets, last - 1) - 1
        position, fragment = run[opening]
        start, end = time_at(first, opening), time_at(last, closing)
        yield position, replace(fragment, text=text[first:last], start=start, end=end)
