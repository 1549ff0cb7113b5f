"""The rows that the selective learners train on."""

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.runtime.context import ENDINGS

OPEN = ENDINGS.index("open")
_ENOUGH_COPIES = 20_000
_LONE_WEIGHT = 0.1


@attrs.frozen(eq=False, repr=False)
class Sample:
    """Training rows, then copies of some as users will also give them.

    *Bare* copies have lost their punctuation. *Lone* copies have lost their speaker and context.
    Copies weigh in the choice of rules, but are never counted.
    """

    data: Dataset
    source: Integers  # each row's number in the dataset that it was drawn from
    original: Integers  # the row that it copies, or itself
    bare: Mask
    lone: Mask
    counted: Mask
    weight: Floats  # in the choice of rules

    @classmethod
    def draw(cls, data: Dataset, training: Mask, bare_weight: float, with_lone: bool) -> "Sample":
        """There are enough copies for each to weigh about as much as an original, or less."""
        rows = np.flatnonzero(training)
        # Dialogues stand in the order of their digests, so the first ones are a fair sample.
        own = np.arange(len(rows))
        shares = (bare_weight, _LONE_WEIGHT * with_lone)
        blocks = [own, *(own[: max(_ENOUGH_COPIES, round(share * len(own))) if share else 0] for share in shares)]
        original, block = np.concatenate(blocks), np.repeat([0, 1, 2], list(map(len, blocks)))
        bare, lone = block == 1, block == 2
        drawn = data.select(rows[original])
        drawn = attrs.evolve(
            drawn,
            end=np.where(bare, OPEN, drawn.end),
            role=np.where(lone, UNKNOWN, drawn.role),
            turn=np.where(lone, UNKNOWN, drawn.turn),
            dialogue=np.cumsum(lone | ~drawn.follows) - 1,
        )
        counted = drawn.scored & (block == 0)
        return cls(drawn, rows[original], original, bare, lone, counted, counted.astype(np.float32))

    def weighted(self, training: Mask, bare_weight: float, with_lone: bool = True) -> "Sample":
        """Only these rows of the dataset count, and the bare copies together weigh `bare_weight` of them."""
        weight = (self.data.scored & training[self.source]).astype(np.float32)
        counted = (weight > 0) & ~self.bare & ~self.lone
        sample = attrs.evolve(self, counted=counted, weight=weight)
        return sample._with_share(self.lone, _LONE_WEIGHT * with_lone)._with_share(self.bare, bare_weight)

    def with_bare_weight_of_at_least(self, share: float) -> "Sample":
        return self._with_share(self.bare, max(share, self.weight[self.bare].sum() / max(1, self.counted.sum())))

    def _with_share(self, copies: Mask, share: float) -> "Sample":
        weight = self.weight.copy()
        weight[copies] *= share * self.counted.sum() / max(1e-9, weight[copies].sum())
        return attrs.evolve(self, weight=weight)
