"""The vote strategy.

Hundreds of rules vote on a usual utterance. So that a phrase casts all of its votes in one addition, they are *packed*:
the sums of all acts stand side by side in the bytes of one integer, each with room for the most that it can reach.
"""

from __future__ import annotations

from collections import Counter
from math import exp, fsum
from struct import Struct, calcsize
from typing import Final

from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.bits import MOST_REMEMBERED_CONTEXTS, ContextCode
from cuegrammar.runtime.ranked import Ranked
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import Row, Tables

_MOST_BYTES_TO_PACK_AT_ONCE: Final = 1 << 24  # in a larger file, each phrase is packed when it is first met
_ODDS: Final = [exp(-behind / 100) for behind in range(2000)]  # of a sum so many hundredths behind the winner's


def confidence_of(sums: list[int] | tuple[int, ...]) -> float:
    """The confidence of the winner among these sums of weights, which are in hundredths."""
    return _confidence(tuple(sums), max(sums))


def _confidence(sums: tuple[int, ...], top: int) -> float:
    if top < len(_ODDS):
        odds = [_ODDS[top - each] for each in sums if each]
    else:
        odds = [exp((each - top) / 100) for each in sums if each]
    odds.append(exp(-top / 100))
    return 1 / fsum(odds)


class _Ballot:
    """The votes of one phrase."""

    __slots__ = ("always", "by_context", "conditional", "rows_by_act", "watched")

    def __init__(self) -> None:
        self.always = 0  # the packed votes of its rules that have no condition
        self.conditional: dict[int, int] = {}  # those of the others, by what their conditions forbid
        self.watched = 0  # the bits of a context on which these depend
        self.by_context: dict[int, int] = {}  # all its votes, by those bits
        self.rows_by_act: dict[str, list[int]] = {}

    def remember_votes(self, context: int) -> int:
        votes = self.always
        for forbidden, more in self.conditional.items():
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
        self._rows: list[Row] = rows  # heaviest first
        self._forbidden = [code.forbidden[row.conditions] for row in rows]

        ceilings: Counter[str] = Counter()
        for row in rows:
            ceilings[row.act] += row.weight
        self._acts = sorted(ceilings)  # of equal sums, the first wins
        field = "I" if max(ceilings.values(), default=0) < 1 << 32 else "Q"
        self._layout = Struct(f"<{len(self._acts)}{field}")
        self._shifts = {act: 8 * calcsize(f"<{at}{field}") for at, act in enumerate(self._acts)}

        self._automaton = Automaton([(index, row.phrase) for index, row in enumerate(rows)])
        self._ballots: dict[State, _Ballot] = {}
        if len(rows) * self._layout.size <= _MOST_BYTES_TO_PACK_AT_ONCE:
            for state in self._automaton.states:
                if state.entries:
                    self._pack(state)

    def decide(self, tokens: list[str], context: int) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens close with END."""
        if self._has_pins:
            result, act = self._unscored.decide(tokens, context)
            if result.source == "pinned":
                return result, act
        ballots = [self._ballots.get(phrase) or self._pack(phrase) for phrase in self._automaton.phrases_in(tokens)]
        packed = 0
        for ballot in ballots:
            votes = ballot.by_context.get(context & ballot.watched) if ballot.watched else ballot.always
            packed += ballot.remember_votes(context) if votes is None else votes
        if not packed:
            return self._unscored.decide(tokens, context)
        sums: tuple[int, ...] = self._layout.unpack(packed.to_bytes(self._layout.size, "little"))
        top = max(sums)
        act = self._acts[sums.index(top)]
        result = Result(act, _confidence(sums, top), "rule", self._heaviest_row(act, ballots, context).line)
        return result.at_least(self._min_confidence) if self._min_confidence else result, act

    def _heaviest_row(self, act: str, ballots: list[_Ballot], context: int) -> Row:
        heaviest = len(self._rows)
        for ballot in ballots:
            if act in ballot.rows_by_act:
                for index in ballot.rows_by_act[act]:
                    if index >= heaviest:
                        break
                    if not context & self._forbidden[index]:
                        heaviest = index
        return self._rows[heaviest]

    def _pack(self, phrase: State) -> _Ballot:
        ballot = _Ballot()
        for index in phrase.entries:
            row, forbidden = self._rows[index], self._forbidden[index]
            vote = row.weight << self._shifts[row.act]
            ballot.conditional[forbidden] = ballot.conditional.get(forbidden, 0) + vote
            ballot.watched |= self._code.watched[row.conditions]
            ballot.rows_by_act.setdefault(row.act, []).append(index)
        ballot.always = ballot.conditional.pop(0, 0)
        self._ballots[phrase] = ballot
        return ballot
