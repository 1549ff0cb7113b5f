"""Rules that a learner weighs, as arrays."""

from collections.abc import Sequence

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.phrases import Phrases
from cuegrammar.model.ranking import RankKey
from cuegrammar.model.rule import Conditions, Rule, rounded_thousandths


@attrs.frozen(eq=False, repr=False)
class Candidates:
    phrases: Phrases
    condition_sets: Sequence[Conditions]
    acts: Sequence[str]
    phrase: Integers  # from here on, one element a candidate
    conditions: Integers
    act: Integers
    count: Integers
    total: Integers
    smoothing: int = 0

    def __len__(self) -> int:
        return len(self.phrase)

    def where(self, chosen: Mask | Integers) -> Candidates:
        columns = ("phrase", "conditions", "act", "count", "total")
        return attrs.evolve(self, **{name: getattr(self, name)[chosen] for name in columns})

    @property
    def thousandths(self) -> Integers:
        """Predictivity as the file will have it, times 1,000."""
        return rounded_thousandths(self.count, self.total + self.smoothing)  # type: ignore[no-any-return]

    @property
    def condition_counts(self) -> Integers:
        return np.asarray(np.array(list(map(len, self.condition_sets)), int)[self.conditions])

    def reaching(self, min_count: int, min_predictivity: float) -> Mask:
        return (self.count >= min_count) & (self.thousandths / 1000 >= min_predictivity)

    def best_first(self, strategy: str, place: Integers | None = None) -> Integers:
        """The order of the rank key, down to the act's name; below that, no tag can change."""
        nothing = np.zeros(len(self), np.int8)
        tokens = self.phrases.tokens[self.phrase]
        lacks_after = np.array([all(each.key != "after" for each in one) for one in self.condition_sets], bool)
        cascades = strategy == "cascade"
        fields = {
            "cascade_tokens": -tokens if cascades else nothing,
            "lacks_after": lacks_after[self.conditions] if cascades else nothing,
            "place": place if cascades and place is not None else nothing,
            "predictivity": -self.thousandths,
            "support": -self.count,
            "tokens": -tokens,
            "anchors": -self.phrases.anchors[self.phrase],
            "condition_count": -self.condition_counts,
            "act": self.act,
            "pattern": self.phrase,
            "conditions": self.conditions,
        }
        return np.lexsort([fields[name] for name in reversed(RankKey._fields) if name in fields])

    def rules(self, weights: Sequence[int | None] | None = None) -> list[Rule]:
        distinct, inverse = np.unique(self.phrase, return_inverse=True)
        patterns = self.phrases.patterns(distinct)
        columns = (each.tolist() for each in (self.act, inverse, self.conditions, self.count, self.total))
        return [
            Rule.counted(
                self.acts[act], patterns[pattern], self.condition_sets[conditions], count, total, weight, self.smoothing
            )
            for act, pattern, conditions, count, total, weight in zip(
                *columns, weights or [None] * len(self), strict=True
            )
        ]
