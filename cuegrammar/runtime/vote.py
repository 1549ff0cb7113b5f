"""The vote strategy.

Hundreds of rules vote on a usual utterance. So that a phrase casts all of its votes in one addition, they are *packed*:
the sums of all acts stand side by side in one integer, two bytes each.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import exp
from struct import Struct
from typing import Final

from cuegrammar.runtime.automaton import Automaton
from cuegrammar.runtime.bits import ContextCode
from cuegrammar.runtime.ranked import Ranked
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import START, Tables

MOST_REMEMBERED_CONTEXTS: Final = 1 << 14
_BYTES_A_SUM: Final = 2
_LARGEST_PACKED_SUM: Final = 0xFFFF
_MOST_PACKED_SUMS: Final = 1 << 26  # rules times acts; past that, packing would take too much memory
_TABULATED_ODDS: Final = 2000
_ODDS: Final = [exp(-behind / 100) for behind in range(_TABULATED_ODDS)]  # of a sum so far behind the winner's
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
    """The rules that have one phrase and one set of conditions, and so vote together. Acts are numbers here."""

    __slots__ = ("first_row", "forbidden", "most", "packed", "row_of_act")

    def __init__(self, forbidden: int, first_row: int, most: int) -> None:
        self.forbidden = forbidden
        self.first_row = first_row  # its heaviest
        self.most = most  # that row's weight
        self.packed = 0
        self.row_of_act: dict[int, int] = {}


class Vote:
    """Sums the weights of the rules that match. Pins come before that, and defaults after."""

    def __init__(self, tables: Tables, code: ContextCode, min_confidence: float) -> None:
        self._code = code
        self._min_confidence = min_confidence
        self._unscored = Ranked([row for row in tables.rows if row.source != "rule"], {}, code, min_confidence)
        self._has_pins = tables.rows[0].source == "pinned"
        rows = [row for row in tables.rows if row.source == "rule" and row.weight]  # heaviest first
        self._weights = [row.weight for row in rows]
        self._lines = [row.line for row in rows]
        self._acts = sorted({row.act for row in rows})
        self._is_packed = len(rows) * len(self._acts) <= _MOST_PACKED_SUMS
        self._unpack = Struct(f"<{len(self._acts)}H").unpack

        numbers = {act: number for number, act in enumerate(self._acts)}
        self._slow = 0  # the slow answers that any ballot forbids
        ballots: dict[tuple[tuple[str, ...], int], _Ballot] = {}
        for index, row in enumerate(rows):
            key = tuple(row.phrase), row.conditions
            if key not in ballots:
                ballots[key] = _Ballot(code.forbidden[row.conditions], index, row.weight)
                self._slow |= ballots[key].forbidden & code.slow
            ballots[key].row_of_act[numbers[row.act]] = index
            if self._is_packed:
                ballots[key].packed += row.weight << (numbers[row.act] * 8 * _BYTES_A_SUM)

        # `any` has hundreds of ballots, so each context's count opens with theirs, remembered.
        self._any = [ballot for (phrase, _), ballot in ballots.items() if phrase == (START,)]
        self._opening_by_context: dict[int, tuple[list[_Ballot], int, int]] = {}
        self._automaton = Automaton([(each, phrase) for (phrase, _), each in ballots.items() if phrase != (START,)])

    def decide(self, tokens: list[str], context: int, previous_tokens: list[str] | None) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens close with END."""
        if self._has_pins:
            result, act = self._unscored.decide(tokens, context, previous_tokens)
            if result.source == "pinned":
                return result, act
        if self._slow:
            context = self._code.answered(context, self._slow, tokens, previous_tokens)
        ballots, sums = self._count(tokens, context)
        winner, confidence = _winner_and_confidence(sums)
        if winner is None:
            return self._unscored.decide(tokens, context, previous_tokens)
        heaviest = len(self._lines)
        for ballot in ballots:
            if ballot.first_row < heaviest:
                index = ballot.row_of_act.get(winner)
                if index is not None and index < heaviest:
                    heaviest = index
        act = self._acts[winner]
        result = _new_tuple(Result, (act, confidence, "rule", self._lines[heaviest]))
        return result.at_least(self._min_confidence) if self._min_confidence else result, act

    def sums_by_act(self, tokens: list[str], context: int) -> dict[str, int]:
        return dict(zip(self._acts, self._count(tokens, context)[1]))

    def _count(self, tokens: list[str], context: int) -> tuple[list[_Ballot], tuple[int, ...]]:
        """The ballots whose phrases occur and whose conditions hold, and each act's sum."""
        opening = self._opening_by_context.get(context)
        ballots, packed, ceiling = self._remember_opening(context) if opening is None else opening
        ballots = ballots.copy()
        for phrase in self._automaton.phrases_in(tokens):
            filed: list[_Ballot] = phrase.entries
            for ballot in filed:
                if not context & ballot.forbidden:
                    ballots.append(ballot)
                    packed += ballot.packed
                    ceiling += ballot.most
        if self._is_packed and ceiling <= _LARGEST_PACKED_SUM:
            return ballots, self._unpack(packed.to_bytes(len(self._acts) * _BYTES_A_SUM, "little"))
        sums = [0] * len(self._acts)  # a sum may not have fitted its bytes, so count rule by rule
        for ballot in ballots:
            for act, index in ballot.row_of_act.items():
                sums[act] += self._weights[index]
        return ballots, tuple(sums)

    def _remember_opening(self, context: int) -> tuple[list[_Ballot], int, int]:
        """The ballots of `any` that hold, their packed votes, and the most that these can give to one act."""
        if len(self._opening_by_context) >= MOST_REMEMBERED_CONTEXTS:
            self._opening_by_context.clear()
        ballots = [ballot for ballot in self._any if not context & ballot.forbidden]
        opening = ballots, sum(ballot.packed for ballot in ballots), sum(ballot.most for ballot in ballots)
        self._opening_by_context[context] = opening
        return opening
