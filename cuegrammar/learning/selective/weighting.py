"""The learner for vote: a sparse regression whose weights are the file's."""

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, best_entries
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features
from cuegrammar.learning.selective.folding import fold_weighted
from cuegrammar.learning.selective.growing import Grower
from cuegrammar.learning.selective.plain_cues import raise_plain_cues
from cuegrammar.learning.selective.regression import LIGHTEST_WEIGHT, Regression
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace, frequent_acts
from cuegrammar.model.rule import Rule

_OVERFULL = 1.5  # with this many times as many weights as may stay, pruning moves the others far
_MOST_REBATES = 6  # each cuts an act's price to a third


class Weighting:
    """A price is the L1 penalty on a single word's weights."""

    bare_weights = tuning.VOTE_BARE_WEIGHTS

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self.most_rules = tuning.most_weights(space.size, len(space.sample.data.acts))
        self.price = tuning.vote_price(space.size)

    def gather(self, sample: Sample) -> Features:
        """`after=` is counted on the tags of a draft."""
        grower = Grower(self._space, sample)
        features = base = grower.additive()
        for _ in range(tuning.DRAFTS if self._space.has_dialogues else 0):
            features = grower.with_after(base, sample.data.preceding(self._draft_tags(features, sample)))
        return features

    def _draft_tags(self, features: Features, sample: Sample) -> Integers:
        draft = Regression(features.matrix, sample.data.act, sample.weight, self.allowed(features, sample))
        draft.fit(tuning.EPOCHS, features.penalties, tuning.RATE)
        return draft.probabilities().argmax(axis=1)

    def allowed(self, features: Features, sample: Sample) -> Mask:
        """Features by acts: the pairs that may have a weight."""
        allowed = np.zeros((len(features), len(sample.data.acts)), bool)
        allowed[self._space.permitted(features, sample)[:2]] = True
        return allowed

    def choose(self, features: Features, sample: Sample, price: float, most: int) -> list[Rule]:
        if self._space.settings.balance:
            sample = _balanced(sample)
        final_weight, sample = sample.weight, sample.with_bare_weight_of_at_least(tuning.BARE_WEIGHT_FOR_PHRASES)
        regression = Regression(features.matrix, sample.data.act, sample.weight, self.allowed(features, sample))
        needed = frequent_acts(sample, most)
        penalty = np.repeat(price * features.penalties, len(sample.data.acts), axis=1)
        regression.fit(3 * tuning.EPOCHS, penalty, tuning.RATE)
        for _ in range(_MOST_REBATES):  # an act that has no rule pays less, until it has one
            if not len(lacking := needed[regression.weights[:, needed].max(axis=0) < 2 * LIGHTEST_WEIGHT]):
                break
            penalty[:, lacking] /= 3
            regression.fit(tuning.EPOCHS, penalty, tuning.RATE)
        chosen, settled, used_penalty = _pruned(features, regression, penalty, sample, needed, most)
        if sample.bare.any():
            _trust_punctuation(settled, chosen, sample.data.act, final_weight, used_penalty)
        raise_plain_cues(chosen, settled.weights, sample)
        return _weighted_rules(chosen, settled, sample)


def _balanced(sample: Sample) -> Sample:
    """The rows of rare acts weigh more, and all together as much as before."""
    counts = sample.data.act_counts(sample.counted) + tuning.ACT_PRIOR
    by_act = counts**-tuning.BALANCE_POWER
    by_act /= np.average(by_act, weights=counts)
    return attrs.evolve(sample, weight=(sample.weight * by_act[sample.data.act]).astype(np.float32))


def _pruned(
    features: Features, regression: Regression, penalty: Floats, sample: Sample, needed_acts: Integers, most: int
) -> tuple[Features, Regression, Floats]:
    """A copy with at most `most` weights. They go a half at a time, and the others are refitted to stand in."""
    while True:
        size = max(most, regression.size // 2)
        kept = _most_helpful(regression, needed_acts, size)
        used = np.flatnonzero(kept.any(axis=1))
        features, penalty, weights = features.where(used), penalty[used], (regression.weights * kept)[used]
        rate = tuning.RATE if regression.size > _OVERFULL * size else tuning.SETTLING_RATE
        regression = Regression(features.matrix, sample.data.act, sample.weight, kept[used])
        regression.weights = weights
        regression.fit(tuning.SETTLING_EPOCHS, penalty, rate)
        if size == most:
            return features, regression, penalty


def _trust_punctuation(
    regression: Regression, features: Features, act: Integers, weight: Floats, penalty: Floats
) -> None:
    """Refit the weights of `any` and `end=` with the bare copies at their own, lower weight.

    The copies have taught the phrases to do without punctuation. But where a missing mark itself signals an act, no
    rule can tell it from careless typing, and vote then sides with the corpus.
    """
    free = (features.phrase == 0) | features.have("end")
    fixed = features.matrix[~free].T @ regression.weights[~free]
    refit = Regression(features.matrix[free], act, weight, regression.allowed[free], fixed)
    refit.weights = regression.weights[free]
    refit.fit(tuning.EPOCHS, penalty[free] * 0.25, tuning.RATE)
    regression.weights[free] = refit.weights


def _most_helpful(regression: Regression, needed_acts: Integers, most: int) -> Mask:
    """The weights, at most `most`, whose loss would be felt most; each needed act keeps its best."""
    worth = regression.worth()
    if not len(worth):
        return worth > 0
    best = worth[:, needed_acts].argmax(axis=0), needed_acts
    worth[best] = np.where(worth[best] > 0, np.inf, 0)
    return best_entries(worth, most)


def _weighted_rules(features: Features, regression: Regression, sample: Sample) -> list[Rule]:
    hundredths = np.rint(100 * regression.weights).astype(int)
    feature, act = np.nonzero(hundredths)
    rules = features.rules(sample, feature, act, hundredths[feature, act].tolist())
    return fold_weighted(rules, regression.curvature()[feature, act])
