"""Timed fragments of speech, which break wherever the screen was full, as whole sentences."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from corpora_adapters.sentences import sentence_spans, time_within
from corpora_adapters.utterance import Utterance

_SENTENCE_END = re.compile(r"[.?!。？！؟।][\"'”’」)\]]{0,3}(?:\s|\Z)|[。？！]")
_FINISHED = re.compile(r"[.?!。？！؟।…][\"'”’»」)\]]{0,3}\Z")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")
_LONGEST_PAUSE = 5.0  # seconds within one sentence
_LONGEST_PAUSE_WHEN_INTERRUPTED = 0.5


Run = list[tuple[int, Utterance]]
"""Fragments of one speaker that may share sentences, each with its position among all."""


def rejoin(fragments: list[Utterance], language: str | None) -> list[Utterance]:
    """Sentences in the order in which they start. Speech without sentence marks is left in its fragments."""
    if not _is_punctuated(fragments):
        return fragments
    placed = [sentence for run in _runs(fragments, _follows_soon) for sentence in _sentences(run, language)]
    return [sentence for _, sentence in sorted(placed, key=lambda pair: pair[0])]


def join_broken(fragments: list[Utterance]) -> list[Utterance]:
    """For speech with no end times: turns stay whole, and one that stops in mid-sentence is joined to the rest."""
    if not _is_punctuated(fragments):
        return fragments
    runs = _runs(fragments, _finishes_sentence)
    return [replace(run[0][1], text=joined([fragment.text for _, fragment in run])) for run in runs]


def is_finished(text: str) -> bool:
    return _FINISHED.search(text[-4:]) is not None


def has_broken_sentence(texts: Sequence[str]) -> bool:
    return any(later[:1].islower() and is_finished(later) and not is_finished(text) for text, later in pairwise(texts))


def joined(pieces: Sequence[str]) -> str:
    return "".join([*pieces[:1], *(_gap(earlier, later) + later for earlier, later in pairwise(pieces))])


def _gap(earlier: str, later: str) -> str:
    return "" if _UNSPACED_SCRIPT.match(earlier[-1:] + later[:1]) else " "


def _is_punctuated(fragments: list[Utterance]) -> bool:
    return 10 * sum(bool(_SENTENCE_END.search(fragment.text)) for fragment in fragments) >= len(fragments)


def _runs(fragments: list[Utterance], continues: Callable[[Utterance, Utterance, bool], bool]) -> list[Run]:
    runs: list[Run] = []
    latest_run: dict[str | None, Run] = {}
    for position, fragment in enumerate(fragments):
        run = latest_run.get(fragment.speaker)
        new_voice = fragment.text.startswith(("- ", ">>"))  # marks of a speaker who is not named
        if (
            not (run and run[-1][1].text and fragment.text)
            or new_voice
            or not continues(run[-1][1], fragment, run[-1][0] != position - 1)
        ):
            run = latest_run[fragment.speaker] = []
            runs.append(run)
        run.append((position, fragment))
    return runs


def _follows_soon(earlier: Utterance, later: Utterance, interrupted: bool) -> bool:
    if earlier.end is None or later.start is None:
        return not interrupted
    return later.start - earlier.end <= (_LONGEST_PAUSE_WHEN_INTERRUPTED if interrupted else _LONGEST_PAUSE)


def _finishes_sentence(earlier: Utterance, later: Utterance, interrupted: bool) -> bool:
    return not is_finished(earlier.text) and (not interrupted or later.text[0].islower())


def _sentences(run: Run, language: str | None) -> Iterator[tuple[int, Utterance]]:
    """Each sentence of one speaker's fragments, with the position of the fragment in which it starts."""
    pieces: list[str] = []
    offsets: list[int] = []
    length = 0
    for _, fragment in run:
        gap = _gap(pieces[-1], fragment.text) if pieces else ""
        offsets.append(length + len(gap))
        pieces.append(gap + fragment.text)
        length += len(pieces[-1])
    text = "".join(pieces)

    def time_at(offset: int, index: int) -> float | None:
        fragment = run[index][1]
        return time_within(fragment.start, fragment.end, (offset - offsets[index]) / len(fragment.text))

    if not text:
        yield run[0]
    for first, last in sentence_spans(text, language):
        opening, closing = bisect_right(offsets, first) - 1, bisect_right(offsets, last - 1) - 1
        position, fragment = run[opening]
        start, end = time_at(first, opening), time_at(last, closing)
        yield position, replace(fragment, text=text[first:last], start=start, end=end)
