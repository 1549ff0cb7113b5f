"""The vote strategy. All acts' sums are lanes of one integer, so a phrase casts its votes in one addition."""

from __future__ import annotations

import struct
from math import exp, fsum

from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.context import ContextCode
from cuegrammar.runtime.ranked import Ranked
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import Tables


class Vote:
    def __init__(self, tables: Tables, code: ContextCode, min_confidence: float) -> None:
        self._rows = rows = tables.rows
        self._forbidden = code.forbidden
        self._min_confidence = min_confidence
        self._unscored = Ranked(
            tables, code, min_confidence, (at for at, row in enumerate(rows) if row.source != "rule")
        )
        self._has_pins = rows[0].source == "pinned"
        voters = [index for index, row in enumerate(rows) if row.source == "rule" and row.weight]
        self._acts = sorted({rows[index].act for index in voters})  # so the first highest sum is the last resort's
        lane = "I" if sum(rows[index].weight for index in voters) < 1 << 32 else "Q"
        lanes = struct.Struct(f"<{len(self._acts)}{lane}")
        self._unpack, self._size = lanes.unpack, lanes.size
        self._shifts = {act: at * 8 * struct.calcsize(f"<{lane}") for at, act in enumerate(self._acts)}
        automaton = Automaton((index, rows[index].phrase) for index in voters)
        self._root, self._start = automaton.root, automaton.start
        for state in automaton.states:
            for index in state.entries:
                state.mask |= code.forbidden[rows[index].conditions]

    def decide(self, tokens: list[str], context: int) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens end with END."""
        if self._has_pins:
            outcome = self._unscored.decide(tokens, context)
            if outcome[0].source == "pinned":
                return outcome
        state, root = self._start, self._root
        phrases = set(state.found)
        for token in tokens:
            state = state.next.get(token) or state.fallback(token, root)
            phrases.update(state.found)
        packed = 0
        for phrase in phrases:
            try:
                packed += phrase.memo[context & phrase.mask]
            except KeyError:
                packed += self._votes_of(phrase, context)
        if not packed:
            return self._unscored.decide(tokens, context)
        sums = self._unpack(packed.to_bytes(self._size, "little"))
        act = self._acts[sums.index(max(sums))]
        result = VoteResult(act, sums, phrases, context, self)
        return result.at_least(self._min_confidence) if self._min_confidence else result, act

    def _votes_of(self, phrase: State, context: int) -> int:
        rows = (self._rows[index] for index in phrase.entries)
        votes = (row.weight << self._shifts[row.act] for row in rows if not context & self._forbidden[row.conditions])
        return phrase.remember(context, sum(votes))

    def heaviest_line(self, act: str | None, phrases: set[State], context: int) -> int | None:
        rows, forbidden = self._rows, self._forbidden
        index = min(
            index
            for phrase in phrases
            for index in phrase.entries
            if rows[index].act == act and not context & forbidden[rows[index].conditions]
        )
        return rows[index].line


class VoteResult(Result):
    """Works out confidence and line only when they are read."""

    __slots__ = ("_context", "_phrases", "_sums", "_vote")

    def __init__(self, act: str, sums: tuple[int, ...], phrases: set[State], context: int, vote: Vote) -> None:
        self._act = act
        self._source = "rule"
        self._sums = sums
        self._phrases = phrases
        self._context = context
        self._vote = vote

    @property
    def confidence(self) -> float:
        top = max(self._sums)
        return 1 / fsum([exp(-top / 100), *[exp((each - top) / 100) for each in self._sums if each]])

    @property
    def line(self) -> int | None:
        return self._vote.heaviest_line(self._act, self._phrases, self._context)
