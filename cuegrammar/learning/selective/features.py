"""Features: phrases with conditions, and the rows that they match."""

from collections.abc import Sequence

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask, Sparse, entries_at, stacked
from cuegrammar.learning.matrix.candidates import Candidates
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.matrix.phrases import Phrases
from cuegrammar.learning.selective.menu import Menu
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.model.rule import Rule


@attrs.frozen(eq=False, repr=False)
class Features:
    phrases: Phrases
    menu: Menu
    smoothing: int  # of the rules that are made of them
    phrase: Integers  # from here on, one element a feature
    conditions: Integers  # as the menu's codes
    matrix: Sparse  # features by rows

    def __len__(self) -> int:
        return len(self.phrase)

    def where(self, chosen: Mask | Integers) -> "Features":
        at = np.arange(len(self))[chosen]
        return attrs.evolve(self, phrase=self.phrase[at], conditions=self.conditions[at], matrix=self.matrix[at])

    @property
    def keys(self) -> Integers:
        """Numbers that are equal for equal features."""
        return self.phrase * self.menu.code_count + self.conditions

    def distinct(self) -> "Features":
        """Without repeats, which arise where conditions were added in different orders."""
        first = np.unique(self.keys, return_index=True)[1]
        return self if len(first) == len(self) else self.where(np.sort(first))

    def have(self, *keys: str) -> Mask:
        """Which have a condition with one of these keys."""
        return self.menu.has(self.conditions, *keys)

    def candidates(
        self, acts: Sequence[str], feature: Integers, act: Integers, count: Integers, total: Integers
    ) -> Candidates:
        """Rules that give these acts to these features."""
        codes, conditions = np.unique(self.conditions[feature], return_inverse=True)
        sets = list(map(self.menu.conditions, codes.tolist()))
        return Candidates(self.phrases, sets, acts, self.phrase[feature], conditions, act, count, total, self.smoothing)

    def rules(
        self, sample: Sample, feature: Integers, act: Integers, weights: Sequence[int] | None = None
    ) -> list[Rule]:
        counts, totals = act_counts(self.matrix, sample.data, sample.counted)
        count = entries_at(counts, feature, act)
        return self.candidates(sample.data.acts, feature, act, count, totals[feature]).rules(weights)


def joined(parts: Sequence[Features]) -> Features:
    return attrs.evolve(
        parts[0],
        phrase=np.concatenate([part.phrase for part in parts]),
        conditions=np.concatenate([part.conditions for part in parts]),
        matrix=stacked([part.matrix for part in parts]),
    )
