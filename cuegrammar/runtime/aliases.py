"""Reads the spellings of an `alias` line as its first, and drops those of `ignore` lines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

_LONGEST_REMEMBERED: Final = 64  # characters
_MOST_REMEMBERED: Final = 1 << 16


def runs_of(spelling: str) -> tuple[str, list[tuple[int, bool]]]:
    """A spelling without its repeats, and for each character how often it stands and whether `+` allows more."""
    runs: list[tuple[int, bool]] = []
    previous = ""
    for character in spelling:
        if character == "+":
            runs[-1] = (runs[-1][0], True)
        elif character == previous:
            runs[-1] = (runs[-1][0] + 1, runs[-1][1])
        else:
            runs.append((1, False))
            previous = character
    return _letters_of(spelling.replace("+", "")), runs


def _letters_of(words: str) -> str:
    return "".join([words[at] for at in range(len(words)) if not at or words[at] != words[at - 1]])


def runs_overlap(first: list[tuple[int, bool]], second: list[tuple[int, bool]]) -> bool:
    """Whether some token fits both of two spellings that have the same letters."""
    return all(a == b or (a_grows if a < b else b_grows) for (a, a_grows), (b, b_grows) in zip(first, second))


class Aliases:
    """Rewrites tokens by `alias` and `ignore` lines. A spelling is its folded tokens, joined by one space."""

    def __init__(self, lines: Iterable[Sequence[str]], ignored: Iterable[str] = ()) -> None:
        replacements = [(spelling, spellings[0].split(" ")) for spellings in lines for spelling in spellings]
        replacements += [(spelling, []) for spelling in ignored]
        self._exact = {spelling: tokens for spelling, tokens in replacements if "+" not in spelling}
        self._growing: dict[str, list[tuple[list[tuple[int, bool]], list[str]]]] = {}  # by letters
        self._openings: set[str] = set()  # the letters of a spelling's first token, first two, and so on
        for spelling, tokens in replacements:
            letters, runs = runs_of(spelling)
            if "+" in spelling:
                self._growing.setdefault(letters, []).append((runs, tokens))
            self._openings.update(letters[:at] for at, letter in enumerate(letters) if letter == " ")
        self._looked_up: dict[str, tuple[list[str] | None, bool]] = {}
        self._ordinary: set[str] = set()  # tokens that were found to begin no spelling

    def apply(self, tokens: list[str]) -> list[str]:
        """Rewrites the leftmost, then the longest, in one pass. If all would be dropped, all are kept."""
        if self._ordinary.issuperset(tokens):
            return tokens
        rewritten: list[str] = []
        at = 0
        while at < len(tokens):
            if tokens[at] in self._ordinary:
                rewritten.append(tokens[at])
                at += 1
            else:
                replacement, at = self._longest_at(tokens, at)
                rewritten += replacement
        return rewritten or tokens

    def origins(self, tokens: list[str]) -> list[tuple[int, int]]:
        """For each token that `apply` gives, the start and end of those that it stands for."""
        spans: list[tuple[int, int]] = []
        start = 0
        while start < len(tokens):
            replacement, end = self._longest_at(tokens, start)
            spans += [(start, end)] * len(replacement)
            start = end
        return spans or [(at, at + 1) for at in range(len(tokens))]

    def _longest_at(self, tokens: list[str], start: int) -> tuple[list[str], int]:
        """What replaces the longest spelling that starts here, and where that ends; else the token itself."""
        words, end = tokens[start], start + 1
        longest = [words], end
        while True:
            replacement, may_go_on = self._looked_up.get(words) or self._look_up(words)
            if replacement is not None:
                longest = replacement, end
            if not may_go_on or end == len(tokens):
                return longest
            words, end = f"{words} {tokens[end]}", end + 1

    def _look_up(self, words: str) -> tuple[list[str] | None, bool]:
        """What replaces exactly these words, if anything, and whether a longer spelling may start with them."""
        letters = _letters_of(words)
        replacement = self._exact.get(words)
        if letters in self._growing:
            runs = runs_of(words)[1]
            for allowed, tokens in self._growing[letters]:
                if runs_overlap(runs, allowed):
                    replacement = tokens
        may_go_on = letters in self._openings
        if len(words) <= _LONGEST_REMEMBERED:
            if len(self._looked_up) >= _MOST_REMEMBERED:
                self._looked_up, self._ordinary = {}, set()
            self._looked_up[words] = replacement, may_go_on
            if replacement is None and not may_go_on:
                self._ordinary.add(words)
        return replacement, may_go_on
