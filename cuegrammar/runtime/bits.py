"""Encodes all that a file's conditions ask about an utterance as one integer, its *context*.

Each question (who speaks? how many words?) has a bit for each answer, and a context has exactly one of them set.
A rule's conditions are then the bits of the answers that they forbid, and hold when `not context & forbidden`.

The *basic* questions (`turn=`, `end=`, `words=`) have few answers. They take the lowest bits, since small integers are
quicker. The *named* ones (`speaker=`, `after=`) may have any number.

`echo=`, `with=` and `without=` are *slow* to answer, so they stay open, with no bit set, until a strategy needs them.
Until then every such condition holds.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from cuegrammar.runtime.automaton import Automaton
from cuegrammar.runtime.context import echo_between
from cuegrammar.runtime.tables import Tables


def _bits_from(first: int, end: int) -> int:
    """The bits numbered from `first` up to, but not including, `end`."""
    return (1 << end) - (1 << first)


class Choice:
    """A question with a bit for each answer that rules name, and one for all others. None is the answer "unknown".

    If they name no answer it takes no bits, since small integers are quicker.
    """

    def __init__(self, named: Iterable[str | None], first_bit: int) -> None:
        answers = list(dict.fromkeys(named))
        self.bits = {answer: 1 << bit for bit, answer in enumerate(answers, first_bit + 1)}
        self.other = 1 << first_bit if answers else 0
        self.end_bit = first_bit + len(answers) + 1 if answers else first_bit
        self.all = _bits_from(first_bit, self.end_bit)

    def bit(self, answer: str | None) -> int:
        return self.bits.get(answer, self.other)

    def allowed(self, negated: bool, answers: Iterable[str]) -> int:
        named = sum(self.bits[answer] for answer in answers)
        return self.all & ~named & ~self.bits[None] if negated else named


class Lengths:
    """The question of `words=`, with a bit for each band of lengths that no rule tells apart."""

    def __init__(self, ranges: Iterable[tuple[int, int]], first_bit: int) -> None:
        self._band_starts = sorted({start for low, high in ranges for start in (low, high + 1) if start})
        self._first_bit = first_bit
        self.end_bit = first_bit + len(self._band_starts) + 1
        self.all = _bits_from(first_bit, self.end_bit)

    def bit(self, length: int) -> int:
        return self.allowed(length, length)

    def allowed(self, low: int, high: int) -> int:
        first_band, last_band = bisect_right(self._band_starts, low), bisect_right(self._band_starts, high)
        return _bits_from(self._first_bit + first_band, self._first_bit + last_band + 1)


class PhraseLists:
    """The questions of `with=` and `without=`. Each list has a bit for "none occurs" and one for "one occurs"."""

    def __init__(self, lists: Iterable[tuple[tuple[str, ...], ...]], first_bit: int) -> None:
        self.numbers = {phrases: number for number, phrases in enumerate(dict.fromkeys(lists))}
        self.absent = [1 << (first_bit + 2 * number) for number in range(len(self.numbers))]
        self.present = [1 << (first_bit + 2 * number + 1) for number in range(len(self.numbers))]
        self._all_absent = sum(self.absent)
        self.all = _bits_from(first_bit, first_bit + 2 * len(self.numbers))
        flips: defaultdict[tuple[str, ...], int] = defaultdict(int)  # both bits of each list that has the phrase
        for phrases, number in self.numbers.items():
            for phrase in phrases:
                flips[phrase] |= self.absent[number] | self.present[number]
        self._automaton = Automaton([(bits, phrase) for phrase, bits in flips.items()])

    def bits(self, tokens: list[str]) -> int:
        flipped = 0
        for phrase in self._automaton.phrases_in(tokens):
            flipped |= phrase.entries[0]
        return self._all_absent ^ flipped


class ContextCode:
    """The bits of each question, and of each set of conditions in `Tables.conditions`."""

    def __init__(self, tables: Tables) -> None:
        named: defaultdict[str, list[Any]] = defaultdict(list)
        for conditions in tables.conditions:
            for key, negated, values in conditions:
                named[key] += [values] if key in ("words", "with", "without") else values
                named[key] += [None] if negated else []  # `!=` holds for other answers, but not for an unknown one
        self.turn = Choice(named["turn"], 0)
        self.end = Choice(named["end"], self.turn.end_bit)
        self.words = Lengths(named["words"], self.end.end_bit)
        self.echo = Choice(named["echo"], self.words.end_bit)
        self.speaker = Choice([role for role in tables.orders if role] + named["speaker"], self.echo.end_bit)
        self.after = Choice(named["after"], self.speaker.end_bit)
        self.phrase_lists = PhraseLists(named["with"] + named["without"], self.after.end_bit)
        self.basic = self.turn.all | self.end.all | self.words.all
        self.named = self.speaker.all | self.after.all
        self.slow = self.echo.all | self.phrase_lists.all
        self._choices: dict[str, Choice] = {
            key: getattr(self, key) for key in ("turn", "end", "echo", "speaker", "after")
        }

        self.forbidden: list[int] = []
        self.required_phrases: list[tuple[tuple[str, ...], ...]] = []  # those of a `with=`, if there is one
        for conditions in tables.conditions:
            forbidden = 0
            required: tuple[tuple[str, ...], ...] = ()
            for key, negated, values in conditions:
                forbidden |= self._forbidden_by(key, negated, values)
                if key == "with":
                    required = values
            self.forbidden.append(forbidden)
            self.required_phrases.append(required)

    def named_in(self, bits: int) -> int:
        """The named bits among these, moved down so that they too are a small integer in most files."""
        return (bits & self.named) >> self.echo.end_bit

    def answered(self, context: int, wanted: int, tokens: list[str], previous_tokens: list[str] | None) -> int:
        """The context, with an answer to each slow question that has a bit in `wanted`. The tokens close with END."""
        echo, lists = self.echo, self.phrase_lists
        if wanted & echo.all and not context & echo.all:
            context |= echo.bits.get(echo_between(previous_tokens, tokens[:-1]), echo.other)
        if wanted > echo.all and not context & lists.all:  # the lists have the highest bits
            context |= lists.bits(tokens)
        return context

    def _forbidden_by(self, key: str, negated: bool, values: tuple[Any, ...]) -> int:
        """The answers to its question under which a condition fails."""
        if key in ("with", "without"):
            lists = self.phrase_lists
            return (lists.absent if key == "with" else lists.present)[lists.numbers[values]]
        if key == "words":
            return self.words.all & ~self.words.allowed(values[0], values[1])
        choice = self._choices[key]
        return choice.all & ~choice.allowed(negated, values)
