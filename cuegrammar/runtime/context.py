"""What conditions see of an utterance, and its encoding as the bits of one integer."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from cuegrammar.runtime.automaton import Automaton
from cuegrammar.runtime.tables import Tables

TURNS = ("first", "new", "same")
ENDINGS = ("question", "exclamation", "stop", "open")
ECHOES = ("all", "most", "some", "none")
NOBODY = "\0"  # the preceding speaker of a dialogue's first utterance
UNNAMED = (None, "")  # unlike 0, which is how a diariser names its first speaker


def fold_name(name: object) -> str:
    """A speaker or role as it is compared."""
    return normalize("NFC", normalize("NFD", str(name)).casefold())


def turn_between(previous: str | None, speaker: str | None) -> str | None:
    """The value of `turn=`; unknown unless the dialogue has just begun or both speakers are known."""
    if previous == NOBODY:
        return "first"
    if previous in UNNAMED or speaker in UNNAMED:
        return None
    return "same" if fold_name(previous) == fold_name(speaker) else "new"


def echo_between(previous_tokens: Iterable[str] | None, tokens: Sequence[str]) -> str | None:
    """The value of `echo=`; unknown if there is no preceding text, or this utterance has no token."""
    if previous_tokens is None or not tokens:
        return None
    said = set(previous_tokens)
    echoed = len([token for token in tokens if token in said])
    if echoed == len(tokens):
        return "all"
    if 2 * echoed >= len(tokens):
        return "most"
    return "some" if echoed else "none"


class Roles:
    """Gives speakers their roles; `*` stands for everyone not named."""

    def __init__(self, roles: Mapping[str, str] | None = None) -> None:
        self._roles = {fold_name(name): role for name, role in (roles or {}).items()}

    def of(self, speaker: str | None) -> str | None:
        if speaker in UNNAMED:
            return None
        return self._roles.get(fold_name(speaker), self._roles.get("*", speaker))


class Choice:
    """One bit for each value that rules name, one for any other value and one for unknown."""

    def __init__(self, values: Iterable[Any], first_bit: int) -> None:
        self.bits = {value: 1 << bit for bit, value in enumerate(dict.fromkeys((None, *values)), first_bit + 1)}
        self.other = 1 << first_bit
        self.next_bit = first_bit + len(self.bits) + 1
        self.all = (1 << self.next_bit) - self.other

    def bit(self, value: Any) -> int:
        return self.bits.get(value, self.other)

    def forbidden(self, negated: bool, values: Iterable[Any]) -> int:
        named = sum(self.bits[value] for value in values)
        return named | self.bits[None] if negated else self.all - named


class ContextCode:
    """A context is an integer with one bit set for each thing that conditions ask about.

    A set of conditions is the mask of the bits that it forbids, so it holds when `not context & mask`.
    """

    def __init__(self, tables: Tables) -> None:
        asked: dict[str, list[Any]] = {key: [] for key in ("speaker", "after", "echo", "words", "with", "without")}
        for conditions in tables.conditions:
            for key, _, values in conditions:
                if key in asked:
                    asked[key].append(values)
        self._length_bounds = sorted({bound for low, high in asked["words"] for bound in (low, high + 1)})
        self._companies = list(dict.fromkeys(asked["with"] + asked["without"]))
        self.turn = Choice(TURNS, 0)
        self.end = Choice(ENDINGS, self.turn.next_bit)
        self.echo = Choice(ECHOES, self.end.next_bit)
        self.asks_echo = bool(asked["echo"])
        self.speaker = Choice(
            [*tables.orders, *(role for each in asked["speaker"] for role in each)], self.echo.next_bit
        )
        self.after = Choice((act for each in asked["after"] for act in each), self.speaker.next_bit)
        self._first_length_bit = self.after.next_bit
        first_company_bit = self._first_length_bit + len(self._length_bounds) + 1
        # Two bits for each list of `with=` or `without=` phrases: none of them occurs, one occurs.
        self._absent = {phrases: 1 << (first_company_bit + 2 * at) for at, phrases in enumerate(self._companies)}
        self._all_absent = sum(self._absent.values())
        self._company = Automaton((at, phrase) for at, phrases in enumerate(self._companies) for phrase in phrases)
        self.asks_company = bool(self._companies)
        self.forbidden: list[int] = []
        self.deciding: dict[int, int] = {}  # for each such mask, as few bits as tell whether it holds
        for conditions in tables.conditions:
            halves = [self._allowed_and_forbidden(*each) for each in conditions]
            self.forbidden.append(sum(forbidden for _, forbidden in halves))
            self.deciding[self.forbidden[-1]] = sum(min(each, key=lambda bits: bin(bits).count("1")) for each in halves)

    def _allowed_and_forbidden(self, key: str, negated: bool, values: tuple[Any, ...]) -> tuple[int, int]:
        """A context has exactly one of all these bits."""
        if key == "words":
            allowed = 2 * self.length(values[1]) - self.length(values[0])
            return allowed, ((2 << len(self._length_bounds)) - 1 << self._first_length_bit) - allowed
        if key in ("with", "without"):
            absent = self._absent[values]
            return (2 * absent, absent) if key == "with" else (absent, 2 * absent)
        choice: Choice = getattr(self, key)
        forbidden = choice.forbidden(negated, values)
        return choice.all - forbidden, forbidden

    def situation(self, role: str | None, turn: str | None) -> int:
        """The bits for who speaks."""
        if turn is not None and turn not in TURNS:
            raise ValueError(f"turn must be one of {', '.join(TURNS)}, not {turn!r}")
        return self.speaker.bit(None if role in UNNAMED else fold_name(role)) | self.turn.bit(turn)

    def length(self, token_count: int) -> int:
        return 1 << (self._first_length_bit + bisect_right(self._length_bounds, token_count))

    def company(self, tokens: Sequence[str]) -> int:
        """The bits for `with=` and `without=`."""
        phrases = {phrase for _, phrase in self._company.occurrences(tokens)}
        present = {at for phrase in phrases for at in phrase.entries}
        return self._all_absent + sum(self._absent[self._companies[at]] for at in present)
