"""The vote strategy.

Hundreds of rules vote on a usual utterance. So that a phrase casts all of its votes in one addition, they are *packed*:
the sums of all acts stand side by side in one integer, two bytes each.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import exp
from struct import Struct
from typing import Final

from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.bits import MOST_REMEMBERED_CONTEXTS, ContextCode
from cuegrammar.runtime.ranked import Ranked
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import Tables

_BITS_A_SUM: Final = 16
_MOST_SUMS_TO_PACK_AT_ONCE: Final = 1 << 22  # in a larger file, each phrase is packed when it is first met
_TABULATED_ODDS: Final = 2000
_ODDS: Final = [exp(-behind / 100) for behind in range(_TABULATED_ODDS)]  # of a sum so far behind the winner's
_NO_ROW: Final = 1 << 29  # past any row
_new_tuple: Final = tuple.__new__  # twice as quick as calling Result


def confidence_of(sums: Sequence[int]) -> float:
    """The confidence of the winner among these sums of weights, which are in hundredths."""
    return _winner_and_confidence(tuple(sums))[1]


def _winner_and_confidence(sums: tuple[int, ...]) -> tuple[int | None, float]:
    """Of equal sums the first wins. Compiled, these loops are several times quicker than `max` and `fsum`."""
    winner = top = 0
    for at, each in enumerate(sums):
        if each > top:
            winner, top = at, each
    if not top:
        return None, 0.0
    total = 1.0 + exp(-top / 100)
    lost = exp(-top / 100) - (total - 1.0)  # what rounding loses is kept (Kahan), so the order of acts does not matter
    for at, each in enumerate(sums):
        if each and at != winner:
            behind = top - each
            odds = _ODDS[behind] if behind < _TABULATED_ODDS else exp(-behind / 100)
            rounded = total + odds
            lost += odds - (rounded - total)
            total = rounded
    return winner, 1 / (total + lost)


class _Ballot:
    """The votes of one phrase. Acts are numbers here, and rows are their indexes, the heaviest first."""

    __slots__ = (
        "always",
        "always_rows",
        "by_context",
        "ceiling",
        "conditional",
        "conditional_rows",
        "first_row",
        "possible_after",
        "rows",
        "watched",
    )

    def __init__(self, rows: list[int], acts: int) -> None:
        self.rows = rows
        self.first_row = rows[0]
        self.ceiling = 0  # the most that it can give to one act
        # Of its rules that have no condition: their packed votes, and the row of each act.
        self.always = 0
        self.always_rows = array("I", [_NO_ROW]) * acts
        # Of the others: the context bits that they depend on, their votes by what they forbid, each act's rows.
        self.watched = 0
        self.conditional: dict[int, int] = {}
        self.conditional_rows: dict[int, list[int]] = {}
        # What has been worked out: the conditional votes that can follow an act, and all its votes in a context.
        self.possible_after: dict[int, list[tuple[int, int]]] = {}
        self.by_context: dict[int, int] = {}

    def remember_votes(self, context: int, after: int) -> int:
        possible = self.possible_after.get(after)
        if possible is None:  # `any` has hundreds of conditions, but few for one preceding act
            possible = self.possible_after[after] = [each for each in self.conditional.items() if not after & each[0]]
        votes = self.always
        for forbidden, more in possible:
            if not context & forbidden:
                votes += more
        if len(self.by_context) >= MOST_REMEMBERED_CONTEXTS:
            self.by_context.clear()
        self.by_context[context & self.watched] = votes
        return votes


class Vote:
    """Sums the weights of the rules that match. Pins come before that, and defaults after."""

    def __init__(self, tables: Tables, code: ContextCode, min_confidence: float) -> None:
        self._code = code
        self._min_confidence = min_confidence
        self._unscored = Ranked([row for row in tables.rows if row.source != "rule"], {}, code, min_confidence)
        self._has_pins = tables.rows[0].source == "pinned"
        rows = [row for row in tables.rows if row.source == "rule" and row.weight]
        self._rows = rows
        self._lines = [row.line for row in rows]
        self._forbidden = [code.forbidden[row.conditions] for row in rows]

        self._acts = sorted({row.act for row in rows})
        self._act_numbers = {act: number for number, act in enumerate(self._acts)}
        layout = Struct(f"<{len(self._acts)}H")
        self._packed_bytes = layout.size
        self._unpack = layout.unpack

        self._automaton = Automaton([(index, row.phrase) for index, row in enumerate(rows)])
        if len(rows) * len(self._acts) <= _MOST_SUMS_TO_PACK_AT_ONCE:
            for state in self._automaton.states:
                if state.entries:
                    self._pack(state)

    def decide(self, tokens: list[str], context: int, previous_tokens: list[str] | None) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens close with END."""
        if self._code.echo.all and not context & self._code.echo.all:
            context |= self._code.echo_bit(previous_tokens, tokens)
        if self._has_pins:
            result, act = self._unscored.decide(tokens, context, None)
            if result.source == "pinned":
                return result, act
        ballots = self._ballots(tokens)
        winner, confidence = _winner_and_confidence(self._sums(ballots, context))
        if winner is None:
            return self._unscored.decide(tokens, context, None)
        act, line = self._acts[winner], self._lines[self._heaviest_row(winner, ballots, context)]
        result = _new_tuple(Result, (act, confidence, "rule", line))
        return result.at_least(self._min_confidence) if self._min_confidence else result, act

    def sums_by_act(self, tokens: list[str], context: int) -> dict[str, int]:
        return dict(zip(self._acts, self._sums(self._ballots(tokens), context)))

    def _ballots(self, tokens: list[str]) -> list[_Ballot]:
        phrases = self._automaton.phrases_in(tokens)
        return [self._pack(phrase) if phrase.ballot is None else phrase.ballot for phrase in phrases]

    def _sums(self, ballots: list[_Ballot], context: int) -> tuple[int, ...]:
        packed = ceiling = 0
        for ballot in ballots:
            ceiling += ballot.ceiling
            if ballot.watched:
                votes = ballot.by_context.get(context & ballot.watched)
                if votes is None:
                    votes = ballot.remember_votes(context, context & self._code.after.all)
                packed += votes
            else:
                packed += ballot.always
        if ceiling < 1 << _BITS_A_SUM:
            return self._unpack(packed.to_bytes(self._packed_bytes, "little"))
        sums = [0] * len(self._acts)  # one of them may not have fitted, so count rule by rule
        for ballot in ballots:
            for index in ballot.rows:
                if not context & self._forbidden[index]:
                    sums[self._act_numbers[self._rows[index].act]] += self._rows[index].weight
        return tuple(sums)

    def _heaviest_row(self, act: int, ballots: list[_Ballot], context: int) -> int:
        heaviest = _NO_ROW
        for ballot in ballots:
            if ballot.first_row < heaviest:
                index = ballot.always_rows[act]
                if index < heaviest:
                    heaviest = index
                if ballot.watched and act in ballot.conditional_rows:
                    for index in ballot.conditional_rows[act]:
                        if index >= heaviest:
                            break
                        if not context & self._forbidden[index]:
                            heaviest = index
        return heaviest

    def _pack(self, phrase: State) -> _Ballot:
        ballot = _Ballot(phrase.entries, len(self._acts))
        totals: dict[int, int] = {}
        for index in phrase.entries:
            row, forbidden = self._rows[index], self._forbidden[index]
            act = self._act_numbers[row.act]
            vote = row.weight << (act * _BITS_A_SUM)
            totals[act] = totals.get(act, 0) + row.weight
            if forbidden:
                ballot.watched |= self._code.watched[row.conditions]
                ballot.conditional[forbidden] = ballot.conditional.get(forbidden, 0) + vote
                ballot.conditional_rows.setdefault(act, []).append(index)
            else:
                ballot.always += vote
                ballot.always_rows[act] = min(ballot.always_rows[act], index)
        ballot.ceiling = max(totals.values())
        phrase.ballot = ballot
        return ballot
