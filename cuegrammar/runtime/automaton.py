"""An Aho-Corasick automaton over tokens: one step a token finds every phrase that ends there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from cuegrammar.runtime.tables import END, START

_MOST_REMEMBERED_CONTEXTS = 1 << 14


class State:
    """The longest phrase prefix that the tokens so far end with."""

    __slots__ = ("entries", "fallback", "found", "mask", "memo", "next", "top")

    fallback: Callable[[str, State], State]  # the step to take when `next` lacks the token

    def __init__(self) -> None:
        self.next: dict[str, State] = {}
        self.entries: Sequence[int] = ()  # what was filed under exactly this phrase
        self.found: tuple[State, ...] = ()  # this state and its suffixes, where they have entries
        # For the strategy: the context bits that matter here, its answer for each, and a bound on that answer.
        self.mask = 0
        self.memo: dict[int, int] = {}
        self.top = 0

    def step(self, token: str, root: State) -> State:
        return self.next.get(token) or self.fallback(token, root)

    def remember(self, context: int, answer: int) -> int:
        if len(self.memo) >= _MOST_REMEMBERED_CONTEXTS:
            self.memo = {}
        self.memo[context & self.mask] = answer
        return answer


class Automaton:
    """Built from (entry, phrase) pairs; a phrase may hold the START and END anchors."""

    def __init__(self, phrases: Iterable[tuple[int, Sequence[str]]]) -> None:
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
        root = self.root
        from_root = root.fallback = root.next.get
        states = [root]
        nothing: dict[str, State] = {}
        parents = [root]
        for parent in parents:
            for token, state in parent.next.items():
                suffix = root if parent is root else parent.fallback(token, root)
                state.found = (state, *suffix.found) if state.entries else suffix.found
                states.append(state)
                if state.next:
                    parents.append(state)
                    state.fallback = from_root if suffix is root or suffix.next is nothing else suffix.step
                else:  # a leaf steps just as its suffix does
                    state.next = nothing if suffix is root else suffix.next
                    state.fallback = suffix.fallback
        return states

    def occurrences(self, tokens: Iterable[str]) -> Iterator[tuple[int, State]]:
        """Each phrase that occurs, with the number of tokens (END included) read at its end."""
        state = self.start
        for phrase in state.found:
            yield 0, phrase
        for read, token in enumerate((*tokens, END), 1):
            state = state.step(token, self.root)
            for phrase in state.found:
                yield read, phrase
