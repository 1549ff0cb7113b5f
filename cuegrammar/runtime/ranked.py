"""Finds the best-ranked row that matches: all of max-predictivity and cascade, and the pins and defaults of vote."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.bits import MOST_REMEMBERED_CONTEXTS, ContextCode
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import Row

_EVERY_BIT: Final = -1


class Ranked:
    """A row's rank is one integer whose digits are its tier, its act's place in the speaker's order, and its index.

    The lowest wins.
    """

    def __init__(
        self, rows: list[Row], orders: Mapping[str | None, Sequence[str]], code: ContextCode, min_confidence: float
    ) -> None:
        """The rows are best first, and the last is the plain default."""
        self._rows = rows
        self._code = code
        self._results = [Result(row.act, row.confidence, row.source, row.line).at_least(min_confidence) for row in rows]
        self._acts = [row.act for row in rows]
        self._forbidden = [code.forbidden[row.conditions] for row in rows]
        self._is_slow = [bool(forbidden & code.slow) for forbidden in self._forbidden]

        places = {role: {act: place for place, act in enumerate(acts)} for role, acts in orders.items()}
        self._plain_places = places.pop(None, {})
        self._places_by_speaker = {code.speaker.bit(role): each for role, each in places.items()}
        self._speaker_bits = code.speaker.all if places else 0
        self._last_place = max([len(acts) for acts in orders.values()], default=0)  # of an act that is not listed
        tier_size = (self._last_place + 1) * len(rows)
        self._first_place_ranks = [row.tier * tier_size + index for index, row in enumerate(rows)]
        self._no_rank = (rows[-1].tier + 1) * tier_size

        automaton = Automaton([(index, row.phrase) for index, row in enumerate(rows)])
        self._start = automaton.start
        for state in automaton.states:
            for index in state.entries:
                state.watched |= code.watched[rows[index].conditions] | self._speaker_bits
            for suffix in state.found[:2]:  # its longest suffix is one of these, and already covers the shorter
                state.watched |= suffix.watched
            self._note_leaders(state)

    def _note_leaders(self, state: State) -> None:
        leaders: list[int] = sorted([index for phrase in state.found for index in phrase.entries[:2]])
        state.best_rank = self._first_place_ranks[leaders[0]] if leaders else self._no_rank
        if not self._last_place:
            state.best_forbids = self._forbidden[leaders[0]] if leaders else 0
            state.runner_up = self._first_place_ranks[leaders[1]] if len(leaders) > 1 else self._no_rank
        elif state.watched:  # which rule leads depends on the order, so the ranks are only bounds
            state.best_forbids, state.runner_up = _EVERY_BIT, state.best_rank
        else:
            state.best_rank = self._rank_at(state, 0)

    def decide(self, tokens: list[str], context: int, previous_tokens: list[str] | None) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens close with END."""
        state = self._start
        best = state.rank_by_context.get(context & state.watched)
        if best is None:
            best = self._remember_rank(state, context)
        for token in tokens:
            following = state.next.get(token)
            while following is None and state.fallback is not None:  # one step of the automaton
                state = state.fallback
                following = state.next.get(token)
            if following is not None:
                state = following
                if state.best_rank < best:
                    if not context & state.best_forbids:
                        best = state.best_rank
                    elif state.runner_up < best:
                        rank = state.rank_by_context.get(context & state.watched)
                        if rank is None:
                            rank = self._remember_rank(state, context)
                        if rank < best:
                            best = rank
        index = best % len(self._rows)
        if self._is_slow[index]:  # it wins if its slow conditions hold, so only now are they worth answering
            answers = self._code.slow_answers(self._forbidden[index], context, tokens, previous_tokens)
            if answers:
                return self.decide(tokens, context | answers, previous_tokens)
        return self._results[index], self._acts[index]

    def _remember_rank(self, state: State, context: int) -> int:
        if len(state.rank_by_context) >= MOST_REMEMBERED_CONTEXTS:
            state.rank_by_context.clear()
        rank = state.rank_by_context[context & state.watched] = self._rank_at(state, context)
        return rank

    def _rank_at(self, state: State, context: int) -> int:
        """The best rank among the rows whose phrases end at this state and whose conditions hold."""
        best = self._no_rank
        for phrase in state.found:
            indexes: list[int] = phrase.entries
            for index in indexes:
                rank = self._first_place_ranks[index]
                if rank >= best:
                    break
                if not context & self._forbidden[index]:
                    if self._last_place and self._rows[index].source == "rule":
                        places = self._places_by_speaker.get(context & self._speaker_bits, self._plain_places)
                        rank += places.get(self._acts[index], self._last_place) * len(self._rows)
                    if rank < best:
                        best = rank
        return best
