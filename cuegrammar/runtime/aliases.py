"""Reads the spellings of `alias` lines as the line's first spelling."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

_LONGEST_REMEMBERED_TOKEN = 64


def runs_of(spelling: str) -> tuple[str, list[tuple[int, bool]]]:
    """A spelling without its repeats, and for each character how often it stands and whether `+` allows more."""
    letters: list[str] = []
    runs: list[tuple[int, bool]] = []
    for character, repeats in groupby(spelling):
        count = len(list(repeats))
        if character == "+":
            runs[-1] = (runs[-1][0], True)
        elif letters and letters[-1] == character:
            runs[-1] = (runs[-1][0] + count, True)
        else:
            letters.append(character)
            runs.append((count, False))
    return "".join(letters), runs


def runs_overlap(first: list[tuple[int, bool]], second: list[tuple[int, bool]]) -> bool:
    """Whether some token fits both of two spellings that have the same letters."""
    return all(a == b or (a_grows if a < b else b_grows) for (a, a_grows), (b, b_grows) in zip(first, second))


class Aliases:
    """Maps tokens through alias lines, each a sequence of folded spellings, in time linear in the token."""

    def __init__(self, lines: Iterable[tuple[str, ...]]) -> None:
        self._exact: dict[str, str] = {}
        self._growing: dict[str, list[tuple[list[tuple[int, bool]], str]]] = {}
        for spellings in lines:
            for spelling in spellings:
                if "+" in spelling:
                    letters, runs = runs_of(spelling)
                    self._growing.setdefault(letters, []).append((runs, spellings[0]))
                else:
                    self._exact[spelling] = spellings[0]
        self._remembered = lru_cache(maxsize=1 << 16)(self._read)

    def apply(self, tokens: list[str]) -> list[str]:
        if not self._growing:
            return list(map(self._exact.get, tokens, tokens))
        return [self._remembered(t) if len(t) <= _LONGEST_REMEMBERED_TOKEN else self._read(t) for t in tokens]

    def _read(self, token: str) -> str:
        letters, runs = runs_of(token)
        for allowed, first in self._growing.get(letters, ()):
            if runs_overlap(runs, allowed):
                return first
        return self._exact.get(token, token)
