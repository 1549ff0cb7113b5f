"""Finds the best-ranked row that matches: all of max-predictivity and cascade, and the pins and defaults of vote.

A *shortlist* has the candidates that can win in one context, best first. All but its last wait on slow conditions.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Final

from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.bits import ContextCode
from cuegrammar.runtime.candidate import Candidate
from cuegrammar.runtime.ranks import Ranks
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import START, Row

MOST_SHORTLISTED: Final = 1 << 16  # candidates, over all the shortlists that are remembered
_MOST_TRIED_IN_TURN: Final = 32  # a state with more candidates has shortlists
_rank_of: Final = attrgetter("rank")


class _Opening:
    """What a context gives before any token is read."""

    __slots__ = ("basic", "best_rank", "named", "shortlist")

    def __init__(self, basic: int, named: int, shortlist: list[Candidate]) -> None:
        self.basic = basic
        self.named = named
        self.shortlist = shortlist  # of `any` and the defaults
        self.best_rank = shortlist[0].rank


class Ranked:
    """The rows are best first, and the last is the plain default."""

    def __init__(
        self, rows: list[Row], orders: Mapping[str | None, Sequence[str]], code: ContextCode, min_confidence: float
    ) -> None:
        self._code = code
        self._ranks = Ranks(rows, orders, code.speaker)
        candidates = [self._candidate_for(row, index, min_confidence) for index, row in enumerate(rows)]
        filed: list[tuple[Candidate, Sequence[str]]] = []
        for candidate, row in zip(candidates, rows):
            cues = code.required_phrases[row.conditions]
            if cues and tuple(row.phrase) == (START,):  # `any with=` is found just as its phrases are
                candidate.forbids_slow &= ~code.phrase_lists.absent[code.phrase_lists.numbers[cues]]
                filed += [(candidate, phrase) for phrase in cues]
            else:
                filed.append((candidate, row.phrase))
        if orders:
            filed.sort(key=lambda each: each[0].rank)
        automaton = Automaton(filed)
        self._start = automaton.start
        self._crowded: list[State] = []
        for state in automaton.states:
            self._summarise(state)
        self._openings: dict[int, _Opening] = {}  # by context
        self._sifted_any: dict[int, list[Candidate]] = {}  # those of the start that hold, by the named bits alone
        self._shortlisted = 0

    def _candidate_for(self, row: Row, index: int, min_confidence: float) -> Candidate:
        code = self._code
        forbidden = code.forbidden[row.conditions]
        outcome = Result(row.act, row.confidence, row.source, row.line).at_least(min_confidence), row.act
        rank = self._ranks.bound(index)
        return Candidate(rank, forbidden & code.basic, code.named_in(forbidden), forbidden & code.slow, outcome)

    def _summarise(self, state: State) -> None:
        """Notes what `decide` reads at a state. Those of its suffixes are already noted."""
        own: list[Candidate] = state.entries
        state.best_rank = own[0].rank if own else self._ranks.worst
        state.all_forbid = self._code.basic
        state.watched = self._ranks.watched if own else 0
        for candidate in own:
            state.all_forbid &= candidate.forbids_basic
        state.candidates = own
        shorter = state.found[1:2] if own else state.found[:1]  # its longest suffix covers the others
        for suffix in shorter:
            state.best_rank = min(state.best_rank, suffix.best_rank)
            state.all_forbid &= suffix.all_forbid
            state.watched |= suffix.watched
            state.candidates = sorted(own + suffix.candidates, key=_rank_of) if own else suffix.candidates
        if state.watched or len(state.candidates) > _MOST_TRIED_IN_TURN:
            state.watched |= self._code.words.all  # never empty, so it marks the state
            for candidate in state.candidates:
                state.watched |= candidate.forbids_basic | (self._code.named if candidate.forbids_named else 0)
            state.candidates = []
            self._crowded.append(state)

    def decide(self, tokens: list[str], context: int, previous_tokens: list[str] | None) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens close with END."""
        opening = self._openings.get(context)
        if opening is None:
            opening = self._remember_opening(context)
        basic, named = opening.basic, opening.named
        winner = opening.shortlist[-1]
        best = winner.rank
        answered = context
        state = self._start
        for token in tokens:
            following = state.next.get(token)
            while following is None and state.fallback is not None:  # one step of the automaton
                state = state.fallback
                following = state.next.get(token)
            if following is None:
                continue
            state = following
            if state.best_rank >= best or basic & state.all_forbid:
                continue
            for candidate in state.candidates or self._shortlist_at(state, context):
                if candidate.rank >= best:
                    break
                if basic & candidate.forbids_basic or (candidate.forbids_named and named & candidate.forbids_named):
                    continue
                if candidate.forbids_slow:
                    answered = self._code.answered(answered, candidate.forbids_slow, tokens, previous_tokens)
                    if answered & candidate.forbids_slow:
                        continue
                winner, best = candidate, candidate.rank
                break
        if opening.best_rank < best:  # these were left till last, as a phrase often saves answering them
            for candidate in opening.shortlist:
                if candidate.rank >= best:
                    break
                answered = self._code.answered(answered, candidate.forbids_slow, tokens, previous_tokens)
                if not answered & candidate.forbids_slow:
                    return candidate.outcome
        return winner.outcome

    def _remember_opening(self, context: int) -> _Opening:
        named = self._code.named_in(context)
        sifted = self._sifted_any.get(named)
        if sifted is None:
            every: list[Candidate] = self._start.entries
            sifted = [candidate for candidate in every if not named & candidate.forbids_named]
            self._sifted_any[named] = self._with_room_for(sifted)
        shortlist = self._with_room_for(self._shortlist([sifted], context))
        opening = self._openings[context] = _Opening(context & self._code.basic, named, shortlist)
        return opening

    def _shortlist_at(self, state: State, context: int) -> list[Candidate]:
        key = context & state.watched
        shortlist = state.shortlists.get(key)
        if shortlist is None:
            groups = [phrase.entries for phrase in state.found]
            shortlist = state.shortlists[key] = self._with_room_for(self._shortlist(groups, context))
        return shortlist

    def _shortlist(self, groups: list[list[Candidate]], context: int) -> list[Candidate]:
        """Each group is best first."""
        basic, named = context & self._code.basic, self._code.named_in(context)
        holding: list[Candidate] = []
        for group in groups:
            for candidate in group:
                if basic & candidate.forbids_basic or named & candidate.forbids_named:
                    continue
                if self._ranks.watched:
                    holding.append(candidate.ranked(self._ranks.in_context(candidate.rank, context)))
                else:
                    holding.append(candidate)
                    if not candidate.forbids_slow:
                        break
        if len(holding) > 1:
            holding.sort(key=_rank_of)
            for at, candidate in enumerate(holding):
                if not candidate.forbids_slow:
                    return holding[: at + 1]
        return holding

    def _with_room_for(self, candidates: list[Candidate]) -> list[Candidate]:
        """Counts a list that is to be remembered, and forgets all the others if there are too many."""
        self._shortlisted += len(candidates) or 1
        if self._shortlisted > MOST_SHORTLISTED:
            self._openings, self._sifted_any, self._shortlisted = {}, {}, 0
            for state in self._crowded:
                state.shortlists = {}
        return candidates
