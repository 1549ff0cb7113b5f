"""Finds the best-ranked row that matches: all of max-predictivity and cascade, and the pins and defaults of vote."""

from __future__ import annotations

from collections.abc import Iterable

from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.context import ContextCode
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import Row


class Ranked:
    """A row's rank is the integer (tier, place in the speaker's order, index); the lowest wins.

    A state's answer is the best rank among the phrases that end there, and its `top` the best that it can be.
    """

    def __init__(
        self, rows: Iterable[Row], orders: dict[str | None, tuple[str, ...]], code: ContextCode, min_confidence: float
    ) -> None:
        """The rows are best first, and the last is the plain default."""
        rows = list(rows)
        self._count = count = len(rows)
        self._speaker_bits = code.speaker.all if orders else 0
        self._places = {
            code.speaker.bit(role): {act: place * count for place, act in enumerate(acts)}
            for role, acts in orders.items()
        }
        self._plain_places = self._places.get(code.speaker.bit(None), {})
        self._unlisted = max(map(len, orders.values()), default=0) * count
        tier_size = self._unlisted + count
        self._no_match = (rows[-1].tier + 2) * tier_size
        self._outcomes = [
            (Result(act, confidence, source, line).at_least(min_confidence), act)
            for _, _, act, confidence, source, line, _, _ in rows
        ]
        # An entry is what its conditions forbid, its rank before `order` lines, and the act that they place.
        automaton = Automaton(
            ((code.forbidden[conditions], (tier + 1) * tier_size + index, orders and source == "rule" and act), phrase)
            for index, (phrase, conditions, act, _, source, _, tier, _) in enumerate(rows)
        )
        self._start = automaton.start
        for state in automaton.states:  # suffixes come first
            state.top = state.entries[0][1] if state.entries else self._no_match
            state.mask |= self._speaker_bits
            for suffix in state.found[:2]:
                state.top = min(state.top, suffix.top)
        automaton.gather_masks(code.deciding)

    def decide(self, tokens: list[str], context: int) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens end with END."""
        state = self._start
        best = state.memo.get(context & state.mask) or self._best_at(state, context)
        for token in tokens:
            while token not in state.next:
                if state.fallback is None:
                    break
                state = state.fallback
            else:
                state = state.next[token]
                if state.top < best:
                    if not state.mask:
                        best = state.top
                    elif (rank := state.memo.get(context & state.mask) or self._best_at(state, context)) < best:
                        best = rank
        return self._outcomes[best % self._count]

    def _best_at(self, state: State, context: int) -> int:
        best = self._no_match
        for phrase in state.found:
            for forbidden, rank, act in phrase.entries:
                if rank >= best:
                    break
                if not context & forbidden:
                    if act:
                        places = self._places.get(context & self._speaker_bits, self._plain_places)
                        rank += places.get(act, self._unlisted)
                    if rank < best:
                        best = rank
        return state.remember(context, best)
