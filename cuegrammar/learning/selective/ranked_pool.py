"""The ranked rules that are worth trying."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, entries_at, first_of_each
from cuegrammar.learning.matrix.candidates import Candidates
from cuegrammar.learning.matrix.conditions import where_all_hold
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.cues import Cues
from cuegrammar.learning.selective.features import Features
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace
from cuegrammar.model.rule import Condition, Conditions


class Pool(NamedTuple):
    features: Features
    feature: Integers  # these four have one element a rule
    act: Integers
    right: Integers
    total: Integers
    rows: Mask  # on which `right` and `total` were counted
    after: Integers  # the preceding act that the features saw on each row

    @classmethod
    def of(cls, space: SearchSpace, sample: Sample, cues: Cues, features: Features, after: Integers) -> Pool:
        """Each feature with its likeliest act, and with the act that is worth most there, if a reviewer would allow."""
        feature, act, count, total = space.permitted(features, sample, tuning.MIN_SHARE)
        scale, shift = worth_of_tags(space, sample)
        chosen = np.zeros(len(count), bool)
        chosen[first_of_each(feature, -count, act)] = True
        chosen[first_of_each(feature, shift[act] - scale[act] * count / total, act)] = True
        chosen &= count >= space.min_count
        chosen &= (features.phrase[feature] == 0) | (count >= tuning.MIN_PHRASE_SHARE * total)
        if displaced := space.displaced_acts(sample):  # a guess by `any` must not take the place of an author's default
            is_no_guess = (count >= tuning.STRONG_CONTEXT * total) & ~np.isin(act, displaced)
            chosen &= (features.phrase[feature] > 0) | is_no_guess
        feature, act, count, total = (each[chosen] for each in (feature, act, count, total))
        kept = cues.bear_out(features, feature, act, count, total)
        kept &= ~_traps(features.candidates(sample.data.acts, feature, act, count, total), sample)
        return cls(features, feature[kept], act[kept], count[kept], total[kept], sample.counted, after)

    def counted(self, space: SearchSpace, sample: Sample) -> tuple[Candidates, Sparse]:
        """The rules with this sample's counts, best rank first, and the rows that they match.

        The sample has all the pool's rows, and perhaps more.
        """
        count, total = self.right, self.total
        if (more := sample.counted & ~self.rows).any():
            counts, totals = act_counts(self.features.matrix, sample.data, more)
            count, total = count + entries_at(counts, self.feature, self.act), total + totals[self.feature]
        found = self.features.candidates(sample.data.acts, self.feature, self.act, count, total)
        order = found.best_first(space.strategy)
        order = order[found.reaching(space.min_count, space.settings.min_predictivity or 0)[order]]
        return found.where(order), self.features.matrix[self.feature[order]]


def worth_of_tags(space: SearchSpace, sample: Sample) -> tuple[Floats, Floats]:
    """A tag that is right with probability p is worth `scale * p - shift` of its act.

    To accuracy it is worth p. To macro-F it is worth (p - F/2) over its act's size. Learning aims at a mixture.
    """
    counts = sample.data.act_counts(sample.counted) + tuning.ACT_PRIOR
    care = tuning.BALANCED_CARE
    if not space.settings.balance:
        care, counts = tuning.CARE, np.minimum(counts, tuning.CARED_FOR_BELOW * counts.sum())
    for_macro_f = (care * counts.mean() / counts).astype(np.float32)
    return 1 - care + for_macro_f, tuning.F_THRESHOLD * for_macro_f


def _traps(candidates: Candidates, sample: Sample) -> Mask:
    """Strong rules that repeat the preceding act whatever is said. One wrong tag would spoil the rest of a dialogue."""

    @cache
    def coverage(conditions: Conditions) -> float:
        return float(where_all_hold(sample.data, conditions)[sample.counted].mean())

    traps: Mask = (candidates.phrase == 0) & (candidates.thousandths >= 1000 * tuning.STRONG_CONTEXT)
    for at in np.flatnonzero(traps).tolist():
        conditions = candidates.condition_sets[candidates.conditions[at]]
        others = tuple(each for each in conditions if each.key != "after")
        repeats = Condition.among("after", [candidates.acts[candidates.act[at]]]) in conditions
        traps[at] = repeats and coverage(others) >= tuning.TRAP_COVERAGE
    return traps
