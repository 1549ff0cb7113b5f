"""The rows that the selective learners train on."""

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, spans
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.runtime.context import ENDINGS

OPEN = ENDINGS.index("open")
_ENOUGH_COPIES = 20_000
_MOST_SPLICES, _MOST_SPLICED_ROWS = 3, 50_000  # of each row; in all
_LONE_WEIGHT, _SPLICED_WEIGHT = 0.1, 0.7


@attrs.frozen(eq=False, repr=False)
class Sample:
    """Training rows, then altered copies of them, which weigh in the choice of rules but are never counted.

    *Bare* copies have lost their punctuation and *lone* ones their speaker and context, as users' input often has.
    *Spliced* copies end as another utterance does. They show what a rule would do to text that a small corpus lacks.
    """

    data: Dataset
    source: Integers  # each row's number in the dataset that it was drawn from
    original: Integers  # the row that it copies, or itself
    bare: Mask
    lone: Mask
    spliced: Mask
    counted: Mask
    weight: Floats  # in the choice of rules

    @classmethod
    def draw(cls, data: Dataset, training: Mask, bare_weight: float, with_lone: bool, with_splices: bool) -> "Sample":
        """There are enough copies for each to weigh about as much as an original, or less."""
        rows = np.flatnonzero(training)
        # Dialogues stand in the order of their digests, so the first ones are a fair sample.
        own = np.arange(len(rows))
        shares = (bare_weight, _LONE_WEIGHT * with_lone)
        blocks = [own, *(own[: max(_ENOUGH_COPIES, round(share * len(own))) if share else 0] for share in shares)]
        blocks.append(np.tile(own, min(_MOST_SPLICES, _MOST_SPLICED_ROWS // len(own)) * with_splices))
        original, block = np.concatenate(blocks), np.repeat(range(4), list(map(len, blocks)))
        bare, lone, spliced = block == 1, block == 2, block == 3
        drawn = data.select(rows[original])
        drawn = attrs.evolve(
            _splice(drawn, spliced, len(own)) if spliced.any() else drawn,
            end=np.where(bare, OPEN, drawn.end),
            role=np.where(lone, UNKNOWN, drawn.role),
            turn=np.where(lone, UNKNOWN, drawn.turn),
            dialogue=np.cumsum(lone | ~drawn.follows) - 1,
        )
        counted = drawn.scored & (block == 0)
        return cls(drawn, rows[original], original, bare, lone, spliced, counted, counted.astype(np.float32))

    def weighted(self, training: Mask, bare_weight: float) -> "Sample":
        """Only these rows of the dataset count, and the bare copies together weigh `bare_weight` of them."""
        weight = (self.data.scored & training[self.source]).astype(np.float32)
        sample = attrs.evolve(self, counted=self.counted & (weight > 0), weight=weight)
        for copies, share in ((self.bare, bare_weight), (self.lone, _LONE_WEIGHT), (self.spliced, _SPLICED_WEIGHT)):
            sample = sample._with_share(copies, share)
        return sample

    def with_bare_weight_of_at_least(self, share: float) -> "Sample":
        return self._with_share(self.bare, max(share, self.weight[self.bare].sum() / max(1, self.counted.sum())))

    def _with_share(self, copies: Mask, share: float) -> "Sample":
        weight = self.weight.copy()
        weight[copies] *= share * self.counted.sum() / max(1e-9, weight[copies].sum())
        return attrs.evolve(self, weight=weight)


def _splice(data: Dataset, rows: Mask, originals: int) -> Dataset:
    """Cut these rows at a random point, and give each the rest of an original, cut in the same proportion."""
    random, length = np.random.default_rng(0), data.length
    starts = np.cumsum(length + 2) - length - 2
    other, share = random.integers(originals, size=len(data)), np.where(rows, random.random(len(data)), 1)
    head = np.maximum(np.minimum(length, 1), np.rint(share * length)).astype(int)
    tail = np.rint((1 - share) * length[other]).astype(int)
    pieces = np.column_stack([starts, starts[other] + length[other] + 1 - tail]), np.column_stack([head, tail]) + 1
    return attrs.evolve(data, tokens=data.tokens[spans(*(each.ravel() for each in pieces))], length=head + tail)
