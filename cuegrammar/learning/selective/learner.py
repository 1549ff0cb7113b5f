"""Runs a selective learner: first on part of the corpus, to see how it does on the rest, and then on all."""

from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Mask
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.matching import recounted
from cuegrammar.learning.matrix.measuring import engine_tags, held_out_scores, where_right
from cuegrammar.learning.matrix.splits import validation_sets
from cuegrammar.learning.outcome import HeldOut, Outcome
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace
from cuegrammar.learning.selective.selection import Selection
from cuegrammar.learning.selective.weighting import Weighting
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet


class Method(Protocol):
    """A way to choose rules. The higher the price of a rule, the fewer it keeps."""

    price: float
    most_rules: int

    @property
    def bare_weights(self) -> tuple[float, ...]: ...

    def gather(self, sample: Sample) -> Any:
        """A *pool*: whatever is worth trying on this sample."""

    def choose(self, pool: Any, sample: Sample, price: float, most: int, /) -> list[Rule]: ...


class SelectiveLearner:
    def __init__(
        self, data: Dataset, training: Mask, settings: Settings, use_roles: bool, file: RuleSet | None = None
    ) -> None:
        self._data, self._all_rows, self._settings = data, training, settings
        # Dialogues stand in the order of their digests, so the first ones are a fair sample.
        self._training = training & (np.cumsum(training & data.scored) <= tuning.MOST_ROWS)
        self._space = SearchSpace(data, self._training, settings, use_roles, file)
        self._method: Method = (Weighting if settings.strategy == "vote" else Selection)(self._space)
        self._has_marks = bool(self._space.sample.bare.any())
        self._bare_weights = (settings.bare_weight,) if settings.bare_weight else self._method.bare_weights
        self._most = settings.max_rules or self._method.most_rules

    def fit(self) -> RuleSet:
        """The rules alone, with no held-out score."""
        return self._counted_on_all(self._fit(self._gather(self._training), self._training, self._method.price))

    def learn(self) -> Outcome:
        data, training, price = self._data, self._training, self._method.price
        parts = validation_sets(data, training, self._settings.seed)
        if not parts:
            return Outcome(self.fit(), None)
        pools = [self._gather(training & ~part) for part in parts]
        if data.is_dev.any() or self._space.size >= tuning.ROWS_FOR_ONE_POOL:
            whole_pool = pools[0]
        else:
            whole_pool = self._gather(training)
        for factor in (1, *tuning.PRICE_FACTORS):
            with ThreadPoolExecutor(1) as other_core:
                whole = other_core.submit(self._fit, whole_pool, training, price * factor)
                models = [
                    self._fit(pool, training & ~part, price * factor) if (training & part).any() else whole.result()
                    for pool, part in zip(pools, parts, strict=True)
                ]
                held_out = held_out_scores(data, training, parts, models, self._has_marks)
            if not self._is_below_baseline(held_out):
                break
        return Outcome(self._counted_on_all(whole.result()), held_out)

    def _counted_on_all(self, model: RuleSet) -> RuleSet:
        """In a huge corpus, only some of the rows have chosen the rules."""
        data, counted = self._data, self._all_rows & self._data.scored
        if not (counted & ~self._training).any():
            return model
        after = data.preceding(engine_tags(model, data, self._all_rows))
        rules = recounted(model.rules, data, counted, after)
        rules = [rule for rule in rules if (rule.predictivity or 0) >= (self._settings.min_predictivity or 0)]
        return attrs.evolve(model, rules=tuple(rules))

    def _is_below_baseline(self, held_out: HeldOut) -> bool:
        can_tell = held_out.utterances >= tuning.ROWS_TO_JUDGE and not self._settings.balance
        return can_tell and held_out.accuracy < held_out.majority

    def _gather(self, rows: Mask) -> Any:
        return self._method.gather(self._space.sample.weighted(rows, self._bare_weights[0]))

    def _fit(self, pool: Any, rows: Mask, price: float) -> RuleSet:
        """Text without punctuation gets the least weight with which it is tagged better than by the commonest act.

        If it never is, the weight that came nearest stands.
        """
        lightest, *heavier = self._bare_weights
        if not self._has_marks or not heavier:
            return self._fit_with(lightest, pool, rows, price)
        models: dict[float, RuleSet] = {}
        shortfalls: dict[float, float] = {}

        def is_safe(weight: float) -> bool:
            models[weight] = self._fit_with(weight, pool, rows, price)
            shortfalls[weight] = max(0, self._shortfall_without_marks(models[weight], rows))
            return shortfalls[weight] == 0

        if not is_safe(lightest):
            bisect_left(heavier, True, key=is_safe)
        return models[min(models, key=lambda weight: (shortfalls[weight], weight))]

    def _fit_with(self, bare_weight: float, pool: Any, rows: Mask, price: float) -> RuleSet:
        sample = self._space.sample.weighted(rows, bare_weight)
        rules = self._method.choose(pool, sample, price, self._most) if price < np.inf else []
        meta = {"rule-price": f"{price:.2g}"} | ({"bare-weight": f"{bare_weight:g}"} if self._has_marks else {})
        return attrs.evolve(self._space.model(rules, sample), meta=meta)

    def _shortfall_without_marks(self, model: RuleSet, rows: Mask) -> float:
        """How far the accuracy on such text is below what it must be."""
        data = self._data
        stretch = (np.cumsum(rows & data.scored) - 1) // tuning.STRETCH_TO_CHECK
        rows = rows & (stretch % max(1, self._space.size // tuning.ROWS_TO_CHECK) == 0)
        counts = data.act_counts(rows)
        wanted = counts.max() / counts.sum() + tuning.BARE_MARGIN
        bare = where_right(model, data, rows, bare=True).sum() / counts.sum()
        if bare < wanted:  # rules that do no better with the marks are not to blame
            wanted = min(wanted, where_right(model, data, rows).sum() / counts.sum() - tuning.BARE_MARGIN)
        return float(wanted - bare)
