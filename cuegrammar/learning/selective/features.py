"""Features: phrases with conditions, and the rows that they match."""

from collections.abc import Sequence

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, entries_at, stacked
from cuegrammar.learning.matrix.candidates import Candidates
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.matrix.phrases import Phrases
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.menu import Menu
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.model.rule import Rule


@attrs.frozen(eq=False, repr=False)
class Features:
    phrases: Phrases
    menu: Menu
    phrase: Integers  # from here on, one element a feature
    conditions: Integers  # as the menu's codes
    matrix: Sparse  # features by rows

    def __len__(self) -> int:
        return len(self.phrase)

    def where(self, chosen: Mask | Integers) -> Features:
        at = np.arange(len(self))[chosen]
        return attrs.evolve(self, phrase=self.phrase[at], conditions=self.conditions[at], matrix=self.matrix[at])

    def have(self, *keys: str) -> Mask:
        """Which have a condition with one of these keys."""
        return self.menu.has(self.conditions, *keys)

    @property
    def penalties(self) -> Floats:
        """As a column: how much more than a plain phrase's each one's weights are held back in a regression."""
        conditions = self.menu.sizes(self.conditions) * (self.phrase > 0)
        return (1 + tuning.PAIR_PENALTY * conditions)[:, None]

    def candidates(
        self, acts: Sequence[str], feature: Integers, act: Integers, count: Integers, total: Integers
    ) -> Candidates:
        """Rules that give these acts to these features."""
        codes, conditions = np.unique(self.conditions[feature], return_inverse=True)
        sets = list(map(self.menu.conditions, codes.tolist()))
        return Candidates(
            self.phrases, sets, acts, self.phrase[feature], conditions, act, count, total, tuning.SMOOTHING
        )

    def rules(
        self, sample: Sample, feature: Integers, act: Integers, weights: Sequence[int] | None = None
    ) -> list[Rule]:
        counts, totals = act_counts(self.matrix, sample.data, sample.counted)
        count = entries_at(counts, feature, act)
        return self.candidates(sample.data.acts, feature, act, count, totals[feature]).rules(weights)


def joined(parts: Sequence[Features]) -> Features:
    """Without repeats, which arise where conditions were added in different orders."""
    phrase, conditions = (np.concatenate([getattr(part, name) for part in parts]) for name in ("phrase", "conditions"))
    is_first = np.zeros(len(phrase), bool)
    is_first[np.unique(phrase * parts[0].menu.code_count + conditions, return_index=True)[1]] = True
    kept = np.split(is_first, np.cumsum(list(map(len, parts)))[:-1])
    matrices = [part.matrix if each.all() else part.matrix[each] for part, each in zip(parts, kept, strict=True)]
    return attrs.evolve(parts[0], phrase=phrase[is_first], conditions=conditions[is_first], matrix=stacked(matrices))
