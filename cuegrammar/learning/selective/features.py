"""Features: phrases with conditions, and the rows that they match.

All combinations would be far too many. A longer phrase or one more condition is tried only where it makes some act
clearly likelier than the simpler feature does.
"""

from collections.abc import Sequence

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, entries_at, keep_columns, stacked
from cuegrammar.learning.matrix.candidates import Candidates
from cuegrammar.learning.matrix.conditions import where_holds
from cuegrammar.learning.matrix.counting import act_counts, tally
from cuegrammar.learning.matrix.phrases import Phrases
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.model.rule import Condition, Conditions, Rule, in_canonical_order

_BROAD = 1000  # rows
_COMMON_SHARE = 0.001  # of rows


@attrs.frozen
class Screen:
    """What a feature must show for some act in order to be tried."""

    min_count: int
    min_share: float  # of its rows
    min_lift: float  # in that share, over the simpler feature's
    min_evidence: float  # the log-likelihood ratio of the two shares
    most: int  # features from one step
    broad_factor: float = 1  # up to this many times the lift is asked of a feature with very many rows

    def passing(self, keys: Integers, count: Integers, total: Integers, expected: Floats) -> Integers:
        """The distinct keys, in order, of the entries with the most evidence."""
        share, expected = count / total, np.clip(expected, 1e-4, 1 - 1e-4)
        lift = self.min_lift * np.clip(total / _BROAD, 1, self.broad_factor)
        at = np.flatnonzero((count >= self.min_count) & (share >= self.min_share) & (share > expected + lift))
        rest = np.maximum(1 - share[at], 1e-9)
        evidence = total[at] * (share[at] * np.log(share[at] / expected[at]) + rest * np.log(rest / (1 - expected[at])))
        strongest = at[np.argsort(-evidence, kind="stable")[: np.count_nonzero(evidence >= self.min_evidence)]]
        distinct, first = np.unique(keys[strongest], return_index=True)
        return np.sort(distinct[np.argsort(first)[: self.most]])


@attrs.frozen(eq=False, repr=False)
class Features:
    phrases: Phrases
    phrase: Integers  # one element a feature
    conditions: Sequence[Conditions]
    matrix: Sparse  # features by rows

    def __len__(self) -> int:
        return len(self.phrase)

    @classmethod
    def plain(cls, phrases: Phrases, numbers: Integers) -> "Features":
        return cls(phrases, numbers, [()] * len(numbers), phrases.matrix[numbers])

    def where(self, chosen: Mask | Integers) -> "Features":
        at = np.arange(len(self))[chosen]
        return Features(self.phrases, self.phrase[at], [self.conditions[each] for each in at.tolist()], self.matrix[at])

    def distinct(self) -> "Features":
        """Without repeats, which arise where conditions were added in different orders."""
        last = {feature: at for at, feature in enumerate(zip(self.phrase.tolist(), self.conditions, strict=True))}
        return self if len(last) == len(self) else self.where(np.sort(list(last.values())))

    def candidates(
        self, acts: Sequence[str], feature: Integers, act: Integers, count: Integers, total: Integers
    ) -> Candidates:
        """Rules that give these acts to these features."""
        sets = sorted(set(self.conditions))
        numbers = {each: number for number, each in enumerate(sets)}
        conditions = np.array([numbers[each] for each in self.conditions], int)
        return Candidates(self.phrases, sets, acts, self.phrase[feature], conditions[feature], act, count, total)

    def rules(
        self, sample: Sample, feature: Integers, act: Integers, weights: Sequence[int] | None = None
    ) -> list[Rule]:
        counts, totals = act_counts(self.matrix, sample.data, sample.counted)
        count = entries_at(counts, feature, act)
        return self.candidates(sample.data.acts, feature, act, count, totals[feature]).rules(weights)


def joined(parts: Sequence[Features]) -> Features:
    conditions = [each for part in parts for each in part.conditions]
    phrase = np.concatenate([part.phrase for part in parts])
    return Features(parts[0].phrases, phrase, conditions, stacked([part.matrix for part in parts]))


def telling_phrases(phrases: Phrases, sample: Sample, screen: Screen) -> Features:
    """`any`, the common words, and the phrases that tell more than the shorter ones in them."""
    counts, totals = act_counts(phrases.matrix, sample.data, sample.counted)
    entries = counts.tocoo()
    often = entries.data >= screen.min_count
    phrase, act, count = entries.row[often], entries.col[often], entries.data[often]
    shorter = (phrases.head[phrase], phrases.tail[phrase])
    expected = np.maximum(*(entries_at(counts, each, act) / totals[each] for each in shorter))
    telling = screen.passing(phrase, count, totals[phrase], expected)
    common = np.flatnonzero((phrases.tokens <= 1) & (totals >= max(screen.min_count, totals[0] * _COMMON_SHARE)))
    return Features.plain(phrases, np.union1d(np.union1d(telling, common), [0]))


def narrowed(
    features: Features, conditions: Sequence[Condition], sample: Sample, screen: Screen, after: Integers | None = None
) -> Features:
    """The features that one more of these conditions makes of them, where it tells more."""
    data, counted = sample.data, sample.counted
    if not conditions or not len(features):
        return features.where(np.zeros(0, int))
    holds = [where_holds(data, condition, after) for condition in conditions]
    counts, totals = act_counts(features.matrix, data, counted)
    found = tally(features.matrix, holds, data, counted, screen.min_count)
    expected = entries_at(counts, found.cue, found.act) / totals[found.cue]
    # A phrase must also add to what the condition says alone.
    alone = np.array([data.act_counts(rows & counted) / max(1, (rows & counted).sum()) for rows in holds])
    expected = np.maximum(expected, alone[found.group, found.act] * (features.phrase[found.cue] > 0))
    keys = found.group.astype(np.int64) * len(features) + found.cue
    groups, parents = np.divmod(screen.passing(keys, found.count, found.total, expected), len(features))
    seen: set[tuple[int, Conditions]] = set()
    parts = [features.where(np.zeros(0, int))]
    for group, condition in enumerate(conditions):
        children = {}
        for parent in parents[groups == group].tolist():
            before = features.conditions[parent]
            child = (int(features.phrase[parent]), in_canonical_order((*before, condition)))
            if child not in seen and all(each.key != condition.key for each in before):
                seen.add(child)
                children[parent] = child[1]
        if children:
            at = np.array(list(children))
            matrix = keep_columns(features.matrix[at], holds[group])
            parts.append(Features(features.phrases, features.phrase[at], list(children.values()), matrix))
    return joined(parts)
