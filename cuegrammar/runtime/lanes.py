"""Packs a sum for each act into one integer, so that many votes are cast in one addition."""

from __future__ import annotations

from collections.abc import Mapping


class Lanes:
    """From its low end a lane holds a tie-break that favours earlier names, the sum, and a bit to carry into."""

    def __init__(self, ceilings: Mapping[str, int]) -> None:
        """`ceilings` is the highest sum that each act can reach."""
        acts = sorted(ceilings, reverse=True)
        self._tie_bits = len(acts).bit_length()
        self._width = width = self._tie_bits + max(ceilings.values(), default=0).bit_length() + 1
        self.size = width * len(acts)
        self.starts = {act: lane * width for lane, act in enumerate(acts)}
        self._acts = {start: act for act, start in self.starts.items()}
        self.no_votes = sum(lane << lane * width for lane in range(len(acts)))
        self._ones = sum(1 << start for start in self._acts)
        self._carries = self._ones << width - 1
        self._full = (1 << width - 1) - 1

    def vote(self, act: str, weight: int) -> int:
        return weight << self.starts[act] + self._tie_bits

    def highest(self, packed: int, guess: str) -> str:
        """Adding to every lane what one lacks of being full makes just the higher ones carry."""
        start, full, higher = self.starts[guess], self._full, self._carries
        while higher := higher & packed + (full - (packed >> start & full)) * self._ones:
            start = higher.bit_length() - self._width
        return self._acts[start]

    def sums(self, packed: int) -> list[int]:
        packed >>= self._tie_bits
        mask = self._full >> self._tie_bits
        return [packed >> start & mask for start in self._acts]
