"""What the situation of an utterance says of its act, before any word of it is read."""

from typing import NamedTuple

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, ones_at
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.learning.selective import tuning


class Situations(NamedTuple):
    """Rows are in one situation if they agree in all that was asked of them, and are about equally long."""

    members: Sparse  # counted rows by situations
    shares: Floats  # situations by acts

    @classmethod
    def of(cls, data: Dataset, counted: Mask, columns: list[Integers]) -> Situations:
        """Each column divides the situations further, and a rare one leans on the broader one that it came from."""
        rows, act_count = np.flatnonzero(counted), len(data.acts)
        acts, situation = data.act[rows], np.zeros(len(rows), int)
        shares = data.act_counts(counted)[None] / len(rows)
        for column in columns:
            width = int(column.max()) + 1 - UNKNOWN
            keys = situation * width + column[rows] - UNKNOWN
            occurs = np.bincount(keys) > 0
            situation, broader = (np.cumsum(occurs) - 1)[keys], np.flatnonzero(occurs) // width
            counts = np.bincount(situation * act_count + acts, minlength=len(broader) * act_count)
            shares = counts.reshape(-1, act_count) + tuning.SITUATION_PRIOR * shares[broader]
            shares /= shares.sum(axis=1, keepdims=True)
        return cls(ones_at(rows, situation, (len(data), len(shares))), shares.astype(np.float32))

    def expected(self, matrix: Sparse) -> Floats:
        """Features by acts: the counts that the features would have if their words made no difference."""
        return (matrix @ self.members) @ self.shares  # type: ignore[no-any-return]
