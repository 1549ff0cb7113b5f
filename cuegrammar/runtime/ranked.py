"""Finds the best-ranked row that matches: all of max-predictivity and cascade, and the pins and defaults of vote."""

from __future__ import annotations

from collections.abc import Iterable

from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.context import ContextCode
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import Tables


class Ranked:
    """A row's rank is the integer (tier, place in the speaker's order, index); the lowest wins."""

    def __init__(self, tables: Tables, code: ContextCode, min_confidence: float, indexes: Iterable[int]) -> None:
        self._rows = rows = tables.rows
        self._code = code
        self._min_confidence = min_confidence
        self._places = {
            code.speaker.bit(role): {act: place for place, act in enumerate(acts)}
            for role, acts in tables.orders.items()
        }
        self._plain_places = self._places.get(code.speaker.bit(None), {})
        self._unlisted = max(map(len, tables.orders.values()), default=0)
        self._tier_size = (self._unlisted + 1) * len(rows)
        self._no_match = (rows[-1].tier + 2) * self._tier_size
        self._outcomes: dict[int, tuple[Result, str]] = {}
        automaton = Automaton((index, rows[index].phrase) for index in indexes)
        self._root, self._start = automaton.root, automaton.start
        order_bits = code.speaker.all if tables.orders else 0
        for state in automaton.states:  # suffixes come first
            state.top, state.mask = self._no_match, order_bits
            for index in state.entries:
                state.mask |= code.forbidden[rows[index].conditions]
            if state.entries:
                state.top = self._rank(state.entries[0], 0)
            for suffix in state.found[:2]:
                state.top = min(state.top, suffix.top)
                state.mask |= suffix.mask

    def decide(self, tokens: list[str], context: int) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens end with END."""
        state, root = self._start, self._root
        best = state.memo.get(context & state.mask) or self._best_at(state, context)
        for token in tokens:
            state = state.next.get(token) or state.fallback(token, root)
            if state.top < best:
                rank = state.memo.get(context & state.mask) or self._best_at(state, context)
                if rank < best:
                    best = rank
        return self._outcomes.get(best) or self._outcome(best)

    def _rank(self, index: int, place: int) -> int:
        return (self._rows[index].tier + 1) * self._tier_size + place * len(self._rows) + index

    def _best_at(self, state: State, context: int) -> int:
        places = self._places.get(context & self._code.speaker.all, self._plain_places)
        forbidden = self._code.forbidden
        best = self._no_match
        for phrase in state.found:
            for index in phrase.entries:
                row = self._rows[index]
                if not context & forbidden[row.conditions]:
                    place = places.get(row.act, self._unlisted) if row.source == "rule" else 0
                    best = min(best, self._rank(index, place))
                    if not place:
                        break
        return state.remember(context, best)

    def _outcome(self, rank: int) -> tuple[Result, str]:
        row = self._rows[rank % len(self._rows)]
        result = Result(row.act, row.confidence, row.source, row.line).at_least(self._min_confidence)
        self._outcomes[rank] = result, row.act
        return result, row.act
