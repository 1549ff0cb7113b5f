"""The learner for vote: a sparse regression whose weights are the file's."""

from collections.abc import Iterator, Sequence

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, best_entries
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.selective.features import Features, joined
from cuegrammar.learning.selective.folding import fold_weighted
from cuegrammar.learning.selective.regression import LIGHTEST_WEIGHT, Regression
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace, frequent_acts, penalties
from cuegrammar.model.rule import Rule, rounded_thousandths

RATE, _SETTLING_RATE = 0.1, 0.04
EPOCHS, _SETTLING_EPOCHS = 6, 3
_OVERFULL = 1.5  # times as many weights as may be kept
_ROUNDS = 2
_MOST_REBATES = 6
_BARE_WEIGHT_FOR_PHRASES = 0.2


class Weighting:
    """A price is the L1 penalty on a single word's weights."""

    prices = (4.0, 2.0, 1.0, 0.5, 0.25, 0.12)
    bare_weights = (0.03,)

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self.most_rules = min(12_000, 300 + round(30 * space.size**0.5))

    def gather(self, sample: Sample, after: Integers | None = None) -> Features:
        """`after` is each row's preceding act; by default drafts of the rules supply their own."""
        space = self._space
        features = base = space.additive(sample)
        for _ in range(0 if not space.has_dialogues else _ROUNDS if after is None else 1):
            seen = sample.data.preceding(self._draft_tags(features, sample)) if after is None else after
            features = joined([base, space.additive_after(base, sample, seen)])
        return features

    def _draft_tags(self, features: Features, sample: Sample) -> Integers:
        draft = Regression(features.matrix, sample.data.act, sample.weight, self.allowed(features, sample))
        draft.fit(EPOCHS, penalties(features), RATE)
        return draft.probabilities().argmax(axis=1)  # type: ignore[no-any-return]

    def allowed(self, features: Features, sample: Sample) -> Mask:
        """Features by acts: the pairs that pass the user's thresholds."""
        settings = self._space.settings
        sparse_counts, totals = act_counts(features.matrix, sample.data, sample.counted)
        counts = sparse_counts.toarray()
        predictivity = rounded_thousandths(counts, np.maximum(totals, 1)[:, None]) / 1000
        return (counts >= (settings.min_count or 1)) & (predictivity >= (settings.min_predictivity or 0))  # type: ignore[no-any-return]

    def path(self, features: Features, sample: Sample, prices: Sequence[float], most: int) -> Iterator[list[Rule]]:
        """The rules at each of these falling prices. It ends early once there are `most`."""
        final_weight, sample = sample.weight, sample.with_bare_weight_of_at_least(_BARE_WEIGHT_FOR_PHRASES)
        regression = Regression(features.matrix, sample.data.act, sample.weight, self.allowed(features, sample))
        needed = frequent_acts(sample, most)
        for step, price in enumerate(prices):
            penalty = np.repeat(price * penalties(features), len(sample.data.acts), axis=1)
            regression.fit(EPOCHS if step else 3 * EPOCHS, penalty, RATE)
            for _ in range(_MOST_REBATES):  # an act that has no rule pays less, until it has one
                if not len(lacking := needed[regression.weights[:, needed].max(axis=0) < 2 * LIGHTEST_WEIGHT]):
                    break
                penalty[:, lacking] /= 3
                regression.fit(EPOCHS, penalty, RATE)
            chosen, settled, used_penalty = _pruned(features, regression, penalty, sample, needed, most)
            if sample.bare.any():
                _trust_punctuation(settled, chosen, sample.data.act, final_weight, used_penalty)
            yield _weighted_rules(chosen, settled, sample)
            if regression.size > _OVERFULL * most:
                return


def _pruned(
    features: Features, regression: Regression, penalty: Floats, sample: Sample, needed_acts: Integers, most: int
) -> tuple[Features, Regression, Floats]:
    """A copy with at most `most` weights. They go a half at a time, and the others are refitted to stand in."""
    while True:
        size = max(most, regression.size // 2)
        kept = _most_helpful(regression, needed_acts, size)
        used = np.flatnonzero(kept.any(axis=1))
        features, penalty, weights = features.where(used), penalty[used], (regression.weights * kept)[used]
        rate = RATE if regression.size > _OVERFULL * size else _SETTLING_RATE
        regression = Regression(features.matrix, sample.data.act, sample.weight, kept[used])
        regression.weights = weights
        regression.fit(_SETTLING_EPOCHS, penalty, rate)
        if size == most:
            return features, regression, penalty


def _trust_punctuation(
    regression: Regression, features: Features, act: Integers, weight: Floats, penalty: Floats
) -> None:
    """Refit the weights of `any` and `end=` with the bare copies at their own, lower weight.

    The copies have taught the phrases to do without punctuation. But where a missing mark itself signals an act, no
    rule can tell it from careless typing, and vote then sides with the corpus.
    """
    free = (features.phrase == 0) | np.array(
        [any(each.key == "end" for each in one) for one in features.conditions], bool
    )
    fixed = features.matrix[~free].T @ regression.weights[~free]
    refit = Regression(features.matrix[free], act, weight, regression.allowed[free], fixed)
    refit.weights = regression.weights[free]
    refit.fit(EPOCHS, penalty[free] * 0.25, RATE)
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
