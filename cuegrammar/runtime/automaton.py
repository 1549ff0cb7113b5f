"""An Aho-Corasick automaton over tokens: one step a token finds every phrase that ends there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cuegrammar.runtime.candidate import Candidate
from cuegrammar.runtime.tables import END, START


class State:
    """The longest phrase prefix that the tokens so far end with."""

    __slots__ = (
        "all_forbid",
        "best_rank",
        "candidates",
        "entries",
        "fallback",
        "found",
        "next",
        "shortlists",
        "watched",
    )

    def __init__(self) -> None:
        self.next: dict[str, State] = {}
        self.fallback: State | None = None  # where to try a token that `next` lacks; None at the root
        self.entries: list[Any] = []  # what was filed under exactly this phrase
        self.found: tuple[State, ...] = ()  # this state and its suffixes, where they have entries
        # What `Ranked` knows of the rules in `found`. It is kept here since it is read for every token.
        self.best_rank = 0  # whatever their conditions
        self.all_forbid = 0  # the basic bits under which none of them holds
        self.candidates: list[Candidate] = []  # all of them, best first, unless the state has shortlists
        self.watched = 0  # if it has, the bits of a context on which they depend
        self.shortlists: dict[int, list[Candidate]] = {}  # by those bits


class Automaton:
    """Built from (entry, phrase) pairs; a phrase may hold the START and END anchors."""

    def __init__(self, phrases: Iterable[tuple[Any, Sequence[str]]]) -> None:
        self.root = State()
        self.start = State()
        self.root.next[START] = self.start
        shared: dict[str, str] = {}  # one copy of each token, which then stays in the processor's cache
        for entry, phrase in phrases:
            state = self.root
            for token in phrase:
                following = state.next.get(token)
                if following is None:
                    following = state.next[shared.setdefault(token, token)] = State()
                state = following
            state.entries.append(entry)
        self.states = _linked(self.root)

    def occurrences(self, tokens: Iterable[str]) -> Iterator[tuple[int, State]]:
        """Each phrase that occurs, with the number of tokens (END included) read at its end."""
        state = self.start
        for phrase in state.found:
            yield 0, phrase
        for read, token in enumerate((*tokens, END), 1):
            state = _step(state, token)
            for phrase in state.found:
                yield read, phrase

    def phrases_in(self, tokens: list[str]) -> set[State]:
        """The phrases that occur. Those anchored at the end are found only if the tokens close with END."""
        state = self.start
        phrases = set(state.found)
        for token in tokens:
            following = state.next.get(token)
            while following is None and state.fallback is not None:  # `_step`, written out
                state = state.fallback
                following = state.next.get(token)
            if following is not None:
                state = following
                for phrase in state.found:
                    phrases.add(phrase)
        return phrases


def _step(state: State, token: str) -> State:
    """Tagging writes this loop out, as a call for each token would halve its speed where it is not compiled."""
    while token not in state.next:
        if state.fallback is None:
            return state
        state = state.fallback
    return state.next[token]


def _linked(root: State) -> list[State]:
    """Ties each state to its longest proper suffix, and lists the states with suffixes first."""
    states, parents = [root], [root]
    for parent in parents:
        for token, state in parent.next.items():
            suffix = root if parent.fallback is None else _step(parent.fallback, token)
            state.found = (state, *suffix.found) if state.entries else suffix.found
            states.append(state)
            if state.next:
                state.fallback = suffix
                parents.append(state)
            else:  # a leaf steps just as its suffix does
                state.next, state.fallback = suffix.next, suffix.fallback
    return states
