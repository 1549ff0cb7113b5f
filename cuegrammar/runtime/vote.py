"""The vote strategy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import exp, fsum

from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.context import ContextCode
from cuegrammar.runtime.lanes import Lanes
from cuegrammar.runtime.ranked import Ranked
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import Tables

_FEW_BALLOTS = 32
_MOST_BITS_TO_PACK_AT_ONCE = 1 << 28  # a larger file is packed as its phrases are met


def confidence_of(sums: list[int]) -> float:
    """The confidence of the winner among these sums of weights, which are in hundredths."""
    top = max(sums)
    return 1 / fsum([exp(-top / 100), *[exp((each - top) / 100) for each in sums if each]])


class Vote:
    """A state's answer is the packed votes of all phrases that end there; its `top` is that, if no context matters."""

    def __init__(self, tables: Tables, code: ContextCode, min_confidence: float) -> None:
        self._min_confidence = min_confidence
        self._unscored = Ranked((row for row in tables.rows if row.source != "rule"), {}, code, min_confidence)
        self._has_pins = tables.rows[0].source == "pinned"
        self._rows = rows = [row for row in tables.rows if row.source == "rule" and row.weight]
        ceilings: Counter[str] = Counter()
        for row in rows:
            ceilings[row.act] += row.weight
        self.lanes = Lanes(ceilings)
        self._automaton = Automaton(((code.forbidden[row.conditions], at), row.phrase) for at, row in enumerate(rows))
        self._automaton.gather_masks(code.deciding)
        self._ballots: dict[State, tuple[int, list[tuple[int, int]]]] = {}
        self._by_act: dict[State, dict[str | None, list[tuple[int, int]]]] = {}
        self._after_bits = code.after.all
        self._shortlist = lru_cache(maxsize=1024)(self._ballots_after)
        self._guesses = dict.fromkeys(self._automaton.states, max(ceilings, key=ceilings.__getitem__, default=""))
        entries = sum(len(phrase.entries) for state in self._automaton.states for phrase in state.found)
        if entries * max(self.lanes.size, 256) <= _MOST_BITS_TO_PACK_AT_ONCE:
            for state in self._automaton.states:
                self._ballots_at(state)

    def decide(self, tokens: list[str], context: int) -> tuple[Result, str]:
        """The result, and the act that `after=` sees next. The tokens end with END."""
        if self._has_pins:
            outcome = self._unscored.decide(tokens, context)
            if outcome[0].source == "pinned":
                return outcome
        state, lanes = self._automaton.start, self.lanes
        packed = state.memo.get(context & state.mask) or self._votes_at(state, context)
        latest: dict[str, State] = {}  # only a token that stands twice can end the same phrase twice
        counted: set[State] = set()
        for token in tokens:
            while token not in state.next:
                if state.fallback is None:
                    break
                state = state.fallback
            else:
                state = state.next[token]
                if token in latest:
                    if state is latest[token]:
                        continue
                    counted.update(latest[token].found)
                    for phrase in state.found:
                        if phrase in counted:  # and so are all its suffixes
                            packed -= phrase.top or self._votes_at(phrase, context)
                            break
                latest[token] = state
                if state.top:
                    packed += state.top
                elif state.found:
                    votes = state.memo.get(context & state.mask)
                    packed += self._votes_at(state, context) if votes is None else votes
        if not packed:
            return self._unscored.decide(tokens, context)
        # Utterances that end alike often have one winner. A right guess saves time; a wrong one changes nothing.
        act = self._guesses[state] = lanes.highest(packed + lanes.no_votes, self._guesses[state])
        result = VoteResult(act, (self, packed, latest, counted, context))
        return result.at_least(self._min_confidence) if self._min_confidence else result, act

    def _votes_at(self, state: State, context: int) -> int:
        votes = state.memo.get(context & state.mask)
        if votes is None:
            votes, conditional = self._ballots.get(state) or self._ballots_at(state)
            if len(conditional) > _FEW_BALLOTS:
                conditional = self._shortlist(state, context & self._after_bits)
            for forbidden, ballot in conditional:
                if not context & forbidden:
                    votes += ballot
            state.remember(context, votes)
        return votes

    def _ballots_after(self, state: State, after: int) -> list[tuple[int, int]]:
        """`any` has hundreds of conditional ballots, but few for one preceding act."""
        return [each for each in self._ballots[state][1] if not after & each[0]]

    def _ballots_at(self, state: State) -> tuple[int, list[tuple[int, int]]]:
        """The votes that need no condition, and the others by what their conditions forbid."""
        ballots: dict[int, int] = {}
        for phrase in state.found:
            for forbidden, at in phrase.entries:
                row = self._rows[at]
                ballots[forbidden] = ballots.get(forbidden, 0) + self.lanes.vote(row.act, row.weight)
        plain = ballots.pop(0, 0)
        if not ballots:
            state.top = plain
        return self._ballots.setdefault(state, (plain, list(ballots.items())))

    def heaviest_line(self, act: str | None, states: Iterable[State], context: int) -> int | None:
        """Of this act's rules whose phrases end at the start or at one of these states."""
        heaviest = len(self._rows)  # the rows are heaviest first
        for state in (*states, self._automaton.start):
            for phrase in state.found:
                for forbidden, at in (self._by_act.get(phrase) or self._sort_by_act(phrase)).get(act, ()):
                    if at >= heaviest:
                        break
                    if not context & forbidden:
                        heaviest = at
        return self._rows[heaviest].line

    def _sort_by_act(self, phrase: State) -> dict[str | None, list[tuple[int, int]]]:
        entries: dict[str | None, list[tuple[int, int]]] = {}
        for entry in phrase.entries:
            entries.setdefault(self._rows[entry[1]].act, []).append(entry)
        return self._by_act.setdefault(phrase, entries)


class VoteResult(Result):
    """Works out confidence and line only when they are read."""

    __slots__ = ("_ballot",)
    _source = "rule"

    def __init__(self, act: str, ballot: tuple[Vote, int, dict[str, State], set[State], int]) -> None:
        self._act = act
        self._ballot = ballot

    @property
    def confidence(self) -> float:
        vote, packed = self._ballot[:2]
        return confidence_of(vote.lanes.sums(packed))

    @property
    def line(self) -> int | None:
        vote, _, latest, earlier, context = self._ballot
        return vote.heaviest_line(self._act, (*latest.values(), *earlier), context)
