"""Runs a selective learner: chooses its settings on held-out rows, then learns from all."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Mask
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.measuring import count_right, held_out_scores
from cuegrammar.learning.matrix.splits import validation_sets
from cuegrammar.learning.outcome import HeldOut, Outcome
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace
from cuegrammar.learning.selective.selection import Selection
from cuegrammar.learning.selective.weighting import Weighting
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import STRATEGIES, RuleSet

_DOUBLING_COST = 0.001  # the accuracy that a file twice as long must gain
_SHORT_FILE = 100  # rules; well below this, length hardly matters
_NEARLY_BEST = 0.005  # in accuracy


class Method(Protocol):
    """A way to choose rules. The higher the price of a rule, the fewer it keeps."""

    @property
    def prices(self) -> Sequence[float]: ...
    @property
    def bare_weights(self) -> Sequence[float]: ...
    @property
    def most_rules(self) -> int: ...
    def gather(self, sample: Sample) -> Any: ...
    def path(self, pool: Any, sample: Sample, prices: Sequence[float], most: int, /) -> Iterator[list[Rule]]: ...


class _Trial(NamedTuple):
    price: float
    right: int
    models: list[RuleSet]  # one for each held-out part


class _Choice(NamedTuple):
    price: float
    bare_weight: float
    models: list[RuleSet]
    held_out: HeldOut | None


class SelectiveLearner:
    def __init__(self, data: Dataset, training: Mask, settings: Settings, use_roles: bool) -> None:
        self._data, self._training, self._settings = data, training, settings
        self._space = SearchSpace(data, training, settings, use_roles)
        self._method: Method = (Weighting if settings.strategy == "vote" else Selection)(self._space)
        self._bare_weights = [settings.bare_weight] if settings.bare_weight else self._method.bare_weights
        self._most = settings.max_rules or self._method.most_rules

    def learn(self) -> Outcome:
        method, training = self._method, self._training
        parts = validation_sets(self._data, training, self._settings.seed)
        pools = [method.gather(self._sample(training & ~part)) for part in parts]
        choice = self._choose(parts, pools) if parts else _Choice(method.prices[-1], self._bare_weights[0], [], None)
        if self._data.is_dev.any():
            ruleset = choice.models[0]
        else:
            sample = self._sample(training, choice.bare_weight)
            # With one part the corpus is large, and nine tenths of it have shown which features are worth trying.
            pool = pools[0] if len(pools) == 1 else method.gather(sample)
            ruleset = self._model(next(method.path(pool, sample, [choice.price], self._most)), sample)
        meta = {"rule-price": f"{choice.price:g}"}
        if self._space.sample.bare.any():
            meta["bare-weight"] = f"{choice.bare_weight:g}"
        return Outcome(attrs.evolve(ruleset, meta=meta), choice.held_out)

    def _choose(self, parts: list[Mask], pools: list[Any]) -> _Choice:
        """The best choice that tags text without punctuation at least as well as the commonest act would.

        Such text weighs more and more until there is one. If there never is, the best of the last weight stands.
        """
        for bare_weight in self._bare_weights:
            failed = []
            for price, right, models in self._by_merit(parts, pools, bare_weight):
                bare = self._right(models, parts, bare=True) if self._space.sample.bare.any() else None
                scores = held_out_scores(self._data, self._training, parts, right, bare)
                choice = _Choice(price, bare_weight, models, scores)
                if bare is None or bare / scores.utterances >= min(scores.majority, scores.accuracy):
                    return choice
                failed.append(choice)
        return failed[0]

    def _by_merit(self, parts: list[Mask], pools: list[Any], bare_weight: float) -> list[_Trial]:
        """The good prices, best first: by held-out accuracy, less a little for the length of the file."""
        method = self._method
        samples = [self._sample(self._training & ~part, bare_weight) for part in parts]
        paths = [method.path(*pair, method.prices, self._most) for pair in zip(pools, samples, strict=True)]
        total = sum((part & self._data.scored).sum() for part in parts)
        doubling_cost = 0 if self._settings.max_rules else _DOUBLING_COST
        merits: list[float] = []
        trials = []
        for price, *rules in zip(method.prices, *paths, strict=False):
            models = list(map(self._model, rules, samples))
            trials.append(_Trial(price, self._right(models, parts), models))
            merits.append(
                trials[-1].right / total - doubling_cost * np.log2(_SHORT_FILE + np.mean(list(map(len, rules))))
            )
        # The true curve is smooth, so a price's neighbours help to tell merit from luck.
        smoothed = np.convolve(np.pad(merits, 1, "edge"), [1, 4, 1], "valid") / 6
        return [
            trials[at] for at in np.argsort(-smoothed, kind="stable") if smoothed[at] >= smoothed.max() - _NEARLY_BEST
        ]

    def _right(self, models: list[RuleSet], parts: list[Mask], bare: bool = False) -> int:
        return sum(count_right(model, self._data, part, bare) for model, part in zip(models, parts, strict=True))

    def _sample(self, rows: Mask, bare_weight: float | None = None) -> Sample:
        return self._space.sample.weighted(rows, bare_weight or self._bare_weights[0])

    def _model(self, rules: list[Rule], sample: Sample) -> RuleSet:
        acts = sample.data.acts_by_frequency(sample.counted)
        strategy = self._settings.strategy or STRATEGIES[0]
        return RuleSet(strategy=strategy, defaults={None: acts[0]}, declared=tuple(sorted(acts)), rules=tuple(rules))
