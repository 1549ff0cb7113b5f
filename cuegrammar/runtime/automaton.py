"""An Aho-Corasick automaton over tokens: one step a token finds every phrase that ends there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from cuegrammar.runtime.tables import END, START

_MOST_REMEMBERED_CONTEXTS = 1 << 14


class State:
    """The longest phrase prefix that the tokens so far end with."""

    __slots__ = ("entries", "fallback", "found", "mask", "memo", "next", "top")

    def __init__(self) -> None:
        self.next: dict[str, State] = {}
        self.fallback: State | None = None  # where to try a token that `next` lacks; None at the root
        self.entries: Sequence[Any] = ()  # what was filed under exactly this phrase
        self.found: tuple[State, ...] = ()  # this state and its suffixes, where they have entries
        # For the strategy: the context bits that matter here, its answer for each, and a bound on that answer.
        self.mask = 0
        self.memo: dict[int, int] = {}
        self.top = 0

    def remember(self, context: int, answer: int) -> int:
        if len(self.memo) >= _MOST_REMEMBERED_CONTEXTS:
            self.memo = {}
        self.memo[context & self.mask] = answer
        return answer


class Automaton:
    """Built from (entry, phrase) pairs; a phrase may hold the START and END anchors."""

    def __init__(self, phrases: Iterable[tuple[Any, Sequence[str]]]) -> None:
        self.root = root = State()
        self.start = root.next[START] = State()
        for entry, phrase in phrases:
            state = root
            for token in phrase:
                following = state.next.get(token)
                if following is None:
                    following = state.next[token] = State()
                state = following
            if isinstance(state.entries, list):
                state.entries.append(entry)
            else:
                state.entries = [entry]
        self.states = self._link()

    def _link(self) -> list[State]:
        """Tie each state to its longest proper suffix, breadth first."""
        states, parents = [self.root], [self.root]
        for parent in parents:
            for token, state in parent.next.items():
                suffix = self._step(parent.fallback, token)
                state.found = (state, *suffix.found) if state.entries else suffix.found
                states.append(state)
                if state.next:
                    state.fallback = suffix
                    parents.append(state)
                else:  # a leaf steps just as its suffix does
                    state.next, state.fallback = suffix.next, suffix.fallback
        return states

    def gather_masks(self, deciding: Mapping[int, int]) -> None:
        """Where each entry starts with the bits that its conditions forbid, note the bits that matter at each state."""
        for state in self.states:  # suffixes come first
            for entry in state.entries:
                state.mask |= deciding[entry[0]]
            for suffix in state.found[:2]:
                state.mask |= suffix.mask

    def _step(self, state: State | None, token: str) -> State:
        """The strategies write this loop out, as a call for each token would halve their speed."""
        while state:
            if token in state.next:
                return state.next[token]
            state = state.fallback
        return self.root

    def occurrences(self, tokens: Iterable[str]) -> Iterator[tuple[int, State]]:
        """Each phrase that occurs, with the number of tokens (END included) read at its end."""
        state = self.start
        for phrase in state.found:
            yield 0, phrase
        for read, token in enumerate((*tokens, END), 1):
            state = self._step(state, token)
            for phrase in state.found:
                yield read, phrase
