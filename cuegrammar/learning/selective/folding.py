"""Folds lines that differ only in one condition's value into one line with a list, where nothing is lost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.model.ranking import rank_key
from cuegrammar.model.rule import Condition, Rule

_LISTABLE = ("after", "speaker", "turn", "end")
_NEGLIGIBLE_LOSS = 0.05  # in summed log loss


def _foldable(rules: list[Rule | None]) -> Iterator[tuple[int, int, str]]:
    """Pairs of rules that differ only in one key's values. It sees the folds that the caller makes on the way."""
    for key in _LISTABLE:
        groups = defaultdict(list)
        for at, rule in enumerate(rules):
            if rule and (condition := rule.condition(key)) and not condition.negated:
                groups[rule.act, rule.pattern, tuple(each for each in rule.conditions if each.key != key)].append(at)
        for group in groups.values():
            for place, first in enumerate(group):
                yield from ((first, second, key) for second in group[place + 1 :] if rules[first] and rules[second])


def _union(first: Rule, second: Rule, key: str, weight: int | None = None) -> Rule:
    """The two match different rows, so their counts add up."""
    values = [value for rule in (first, second) for each in rule.conditions if each.key == key for value in each.values]
    conditions = tuple(Condition.among(key, values) if each.key == key else each for each in first.conditions)
    count, total = (first.count or 0) + (second.count or 0), (first.total or 0) + (second.total or 0)
    return Rule.counted(first.act, first.pattern, conditions, count, total, weight, first.smoothing)


def fold_ranked(rules: Sequence[Rule], matrix: Sparse, sample: Sample, strategy: str) -> list[Rule]:
    """A fold changes a predictivity, and so a rank; it stands if no fewer training rows are tagged right."""
    if not rules:
        return []
    key, data = rank_key(strategy), sample.data
    folded: list[Rule | None] = list(rules)
    keys = list(map(key, rules))
    line_of = np.arange(len(rules))  # the line that each rule has become part of
    acts = np.array([data.acts.index(act) for act in (rule.act for rule in rules)])
    labelled = sample.weight * ~sample.guessed
    by_row = matrix.T.tocsr()

    def ranks() -> Integers:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        return np.argsort(order)[line_of]

    def winners(matches: Sparse, rank: Integers) -> Integers:
        """Each of these rows matches some rule."""
        coded = rank[matches.indices] * len(acts) + matches.indices
        return np.asarray(np.minimum.reduceat(coded, matches.indptr[:-1]) % len(acts))

    rank = ranks()
    for first, second, differing in _foldable(folded):
        members = np.flatnonzero(np.isin(line_of, (first, second)))
        rows = matrix[members].indices
        matches, old_key, old_lines = by_row[rows], keys[first], line_of.copy()
        union = _union(folded[first], folded[second], differing)  # type: ignore[arg-type]
        keys[first], line_of[members] = key(union), first
        new_rank = ranks()
        before, after = (labelled[rows] @ (acts[winners(matches, each)] == data.act[rows]) for each in (rank, new_rank))
        if after >= before:
            folded[first], folded[second], rank = union, None, new_rank
        else:
            keys[first], line_of[:] = old_key, old_lines
    wins: Mask = np.zeros(len(acts), bool)
    wins[line_of[winners(by_row[np.flatnonzero(np.diff(by_row.indptr))], rank)]] = True
    return [rule for rule, won in zip(folded, wins, strict=False) if rule and won]


def fold_weighted(rules: Sequence[Rule], curvature: Floats) -> list[Rule]:
    """Two weights become their mean where they are too close for the loss to notice."""
    folded: list[Rule | None] = list(rules)
    firmness = curvature.tolist()
    for first, second, differing in _foldable(folded):
        one, other = folded[first], folded[second]
        assert one and other and one.weight and other.weight
        both = firmness[first] + firmness[second] + 1e-9
        if firmness[first] * firmness[second] / both * ((one.weight - other.weight) / 100) ** 2 / 2 < _NEGLIGIBLE_LOSS:
            weight = one.weight + round((other.weight - one.weight) * firmness[second] / both)
            folded[first], folded[second], firmness[first] = _union(one, other, differing, weight), None, both
    return [rule for rule in folded if rule]
