"""The act that each row gets under a changing choice of rules, so that one change can be judged in an instant.

Each row's preceding act is held still, which makes this an estimate. The engine has the last word.
"""

from collections.abc import Callable, Sequence

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Sparse, ones_at, stacked
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.model.ranking import RankKey, rank_key
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet

_PIN = 1_000_000  # in a vote, a pin counts as a weight that no others add up to


def ranking(ruleset: RuleSet) -> Callable[[Rule], RankKey]:
    """The rank key. A rule that names no speaker is ranked by the `order` line that names none."""
    keys = {role: rank_key(ruleset.strategy, ruleset.order_for(role)) for role in (None, *ruleset.orders)}

    def key(rule: Rule) -> RankKey:
        speakers = rule.condition("speaker") if ruleset.orders else None
        role = speakers.values[0] if speakers and not speakers.negated else None
        return keys.get(role, keys[None])(rule)

    return key


def act_numbers(rules: Sequence[Rule], data: Dataset) -> Integers:
    numbers = {act: number for number, act in enumerate(data.acts)}
    return np.array([numbers[rule.act] for rule in rules], int)


class Standings:
    """Rules are known by their place in `rules`. The first `standing` of them are in force at the start.

    A rule is given a weight: 0 takes it out, and under the ranked strategies any other puts it in.
    """

    def __init__(
        self, ruleset: RuleSet, rules: Sequence[Rule], standing: int, matrix: Sparse, data: Dataset, worth: Floats
    ) -> None:
        """`matrix` is rules by rows, and `worth` says how much each row matters."""
        self._matrix, self._labels, self._worth = matrix, data.act, worth
        defaults = np.array([data.acts.index(ruleset.default_for(role)) for role in (*data.roles, None)])[data.role]
        self._count: _Ranked | _Vote
        if ruleset.strategy == "vote":
            self._count = _Vote(rules, standing, matrix, data, defaults)
        else:
            self._count = _Ranked(ruleset, rules, standing, matrix, data, defaults)

    def outcomes(self, at: int, weight: int) -> Floats:
        """For each row that the change could turn: its worth if it is put right, less that if it is put wrong."""
        rows, before, after = self._count.trial(at, weight, self._rows_of(at))
        labels = self._labels[rows]
        return self._worth[rows] * ((after == labels).astype(np.int8) - (before == labels))  # type: ignore[no-any-return]

    def apply(self, at: int, weight: int) -> None:
        self._count.apply(at, weight, self._rows_of(at))

    def _rows_of(self, at: int) -> Integers:
        return self._matrix.indices[self._matrix.indptr[at] : self._matrix.indptr[at + 1]]  # type: ignore[no-any-return]


class _Ranked:
    def __init__(
        self, ruleset: RuleSet, rules: Sequence[Rule], standing: int, matrix: Sparse, data: Dataset, defaults: Integers
    ) -> None:
        keys = list(map(ranking(ruleset), rules))
        order = np.array(sorted(range(len(rules)), key=keys.__getitem__), int)
        self._rank = np.argsort(order)
        # The defaults are rules too, one for each act, ranked last. So every row has a winner.
        acts, rows = np.arange(len(data.acts)), np.arange(len(data))
        self._by_row = stacked([matrix[order], ones_at(defaults, rows, (len(acts), len(rows)))]).T.tocsr()
        self._act = np.concatenate([act_numbers(rules, data)[order], acts])
        self._in_force = np.concatenate([order < standing, np.ones(len(acts), bool)])
        self._winner = self._winners(rows)

    def trial(self, at: int, weight: int, rows: Integers) -> tuple[Integers, Integers, Integers]:
        rows, winners = self._retaken(at, weight, rows)
        return rows, self._act[self._winner[rows]], self._act[winners]

    def apply(self, at: int, weight: int, rows: Integers) -> None:
        rows, winners = self._retaken(at, weight, rows)
        self._winner[rows], self._in_force[self._rank[at]] = winners, weight > 0

    def _retaken(self, at: int, weight: int, rows: Integers) -> tuple[Integers, Integers]:
        rank = self._rank[at]
        if weight:
            return rows[self._winner[rows] > rank], rank
        rows = rows[self._winner[rows] == rank]
        return rows, self._winners(rows, without=rank) if len(rows) else rows

    def _winners(self, rows: Integers, without: int = -1) -> Integers:
        matches = self._by_row[rows]
        runs = self._in_force[matches.indices] & (matches.indices != without)
        return np.asarray(np.minimum.reduceat(np.where(runs, matches.indices, len(self._act)), matches.indptr[:-1]))


class _Vote:
    def __init__(self, rules: Sequence[Rule], standing: int, matrix: Sparse, data: Dataset, defaults: Integers) -> None:
        self._act, self._defaults = act_numbers(rules, data), defaults
        self._weights = np.array([_PIN if rule.pinned else rule.weight or 0 for rule in rules], int)
        self._weights[standing:] = 0
        votes = np.zeros((standing, len(data.acts)), np.float32)
        votes[np.arange(standing), self._act[:standing]] = self._weights[:standing]
        self._sums = matrix[:standing].T @ votes
        self._tags = np.where(self._sums.any(axis=1), self._sums.argmax(axis=1), defaults)

    def trial(self, at: int, weight: int, rows: Integers) -> tuple[Integers, Integers, Integers]:
        act, change = self._act[at], weight - self._weights[at]
        rows = rows[(self._tags[rows] == act) == (change < 0)]  # more weight can only win rows, and less lose them
        sums = self._sums[rows]
        sums[:, act] += change
        return rows, self._tags[rows], np.where(sums.any(axis=1), sums.argmax(axis=1), self._defaults[rows])

    def apply(self, at: int, weight: int, rows: Integers) -> None:
        turned, _, tags = self.trial(at, weight, rows)
        self._tags[turned] = tags
        self._sums[rows, self._act[at]] += weight - self._weights[at]
        self._weights[at] = weight
