"""Runs a selective learner: first on part of the corpus, to see how it does on the rest, and then on all."""

from collections.abc import Iterator
from typing import Any, Protocol

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Mask
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.measuring import held_out_scores, where_right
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
    bare_weights: tuple[float, ...]

    def gather(self, sample: Sample) -> Any:
        """A *pool*: whatever is worth trying on this sample."""

    def choose(self, pool: Any, sample: Sample, price: float, most: int, /) -> list[Rule]: ...


class SelectiveLearner:
    def __init__(
        self, data: Dataset, training: Mask, settings: Settings, use_roles: bool, smoothing: int = tuning.SMOOTHING
    ) -> None:
        self._data, self._training, self._settings = data, training, settings
        self._space = SearchSpace(data, training, settings, use_roles, smoothing)
        self._method: Method = (Weighting if settings.strategy == "vote" else Selection)(self._space)
        self._has_marks = bool(self._space.sample.bare.any())
        self._bare_weights = (settings.bare_weight,) if settings.bare_weight else self._method.bare_weights
        self._most = settings.max_rules or self._method.most_rules

    def fit(self) -> RuleSet:
        """The rules alone, with no held-out score."""
        return self._fit(self._gather(self._training), self._training, self._method.price)

    def learn(self) -> Outcome:
        data, training = self._data, self._training
        parts = validation_sets(data, training, self._settings.seed)
        if not parts:
            return Outcome(self.fit(), None)
        pools = [self._gather(training & ~part) for part in parts]
        for price in self._prices():
            models = [self._fit(pool, training & ~part, price) for pool, part in zip(pools, parts, strict=True)]
            held_out = held_out_scores(data, training, parts, models, self._has_marks)
            if not self._is_below_baseline(held_out):
                break
        if data.is_dev.any():
            return Outcome(models[0], held_out)
        # Most of a large corpus has shown what is worth trying on all of it.
        is_large = self._space.size >= tuning.ROWS_FOR_ONE_POOL
        return Outcome(self._fit(pools[0] if is_large else self._gather(training), training, price), held_out)

    def _prices(self) -> Iterator[float]:
        """The usual price, and then those to fall back on. At the last, no rule is worth it."""
        yield from (self._method.price * factor for factor in tuning.PRICE_FACTORS)

    def _is_below_baseline(self, held_out: HeldOut) -> bool:
        can_tell = held_out.utterances >= tuning.ROWS_TO_JUDGE and not self._settings.balance
        return can_tell and held_out.accuracy < held_out.majority

    def _gather(self, rows: Mask) -> Any:
        return self._method.gather(self._space.sample.weighted(rows, self._bare_weights[0]))

    def _fit(self, pool: Any, rows: Mask, price: float) -> RuleSet:
        """Text without punctuation weighs more and more, until it is tagged better than by the commonest act.

        If it never is, the weight that came nearest stands.
        """
        tried = []
        for bare_weight in self._bare_weights:
            sample = self._space.sample.weighted(rows, bare_weight)
            rules = self._method.choose(pool, sample, price, self._most) if price < np.inf else []
            meta = {"rule-price": f"{price:.2g}"} | ({"bare-weight": f"{bare_weight:g}"} if self._has_marks else {})
            model = attrs.evolve(self._space.model(rules, sample), meta=meta)
            shortfall = (
                self._shortfall_without_marks(model, rows) if self._has_marks and len(self._bare_weights) > 1 else 0
            )
            if shortfall <= 0:
                return model
            tried.append((shortfall, model))
        return min(tried, key=lambda pair: pair[0])[1]

    def _shortfall_without_marks(self, model: RuleSet, rows: Mask) -> float:
        """How far the accuracy on such text is below what it must be."""
        data = self._data
        rows = rows & (np.cumsum(rows & data.scored) <= tuning.ROWS_TO_CHECK)
        counts = data.act_counts(rows)
        wanted = counts.max() / counts.sum() + tuning.BARE_MARGIN
        bare = where_right(model, data, rows, bare=True).sum() / counts.sum()
        if bare < wanted:  # rules that do no better with the marks are not to blame
            wanted = min(wanted, where_right(model, data, rows).sum() / counts.sum() - tuning.BARE_MARGIN)
        return float(wanted - bare)
