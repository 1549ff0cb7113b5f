"""A row as the ranked strategies test it."""

from __future__ import annotations

from cuegrammar.runtime.result import Result


class Candidate:
    """The bits that its conditions forbid are in three parts, so that most tests are of one small integer."""

    __slots__ = ("forbids_basic", "forbids_named", "forbids_slow", "outcome", "rank")

    def __init__(self, rank: int, basic: int, named: int, slow: int, outcome: tuple[Result, str]) -> None:
        self.rank = rank
        self.forbids_basic = basic
        self.forbids_named = named
        self.forbids_slow = slow
        self.outcome = outcome  # its result, and the act that `after=` sees next

    def ranked(self, rank: int) -> Candidate:
        return Candidate(rank, self.forbids_basic, self.forbids_named, self.forbids_slow, self.outcome)
