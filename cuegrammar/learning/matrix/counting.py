"""Counts acts for many cues at once, in one sparse product."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask, Sparse, ones_at
from cuegrammar.learning.matrix.dataset import Dataset


class Tally(NamedTuple):
    """Of the `total` counted rows that have a cue and are in a group, `count` have this act."""

    cue: Integers
    group: Integers
    act: Integers
    count: Integers  # type: ignore[assignment]
    total: Integers

    def where(self, chosen: Mask | Integers) -> "Tally":
        return Tally(*(column[chosen] for column in self))


def tally(cues: Sparse, groups: Sequence[Mask], data: Dataset, counted: Mask, min_count: int = 1) -> Tally:
    """`cues` is cues by rows, and groups of rows may overlap."""
    members = [np.flatnonzero(group & counted) for group in groups]
    rows = np.concatenate(members)
    act_count = len(data.acts)
    columns = np.repeat(np.arange(len(groups)) * act_count, [len(each) for each in members]) + data.act[rows]
    product = cues @ ones_at(rows, columns, (len(data), len(groups) * act_count))
    cue = np.repeat(np.arange(cues.shape[0]), np.diff(product.indptr))
    group, act = np.divmod(product.indices, act_count)
    cell = cue * len(groups) + group
    kept = np.flatnonzero(product.data >= min_count)
    totals = np.bincount(cell, product.data)[cell[kept]]
    return Tally(cue[kept], group[kept], act[kept], product.data[kept].astype(np.int64), totals.astype(np.int64))


def act_counts(cues: Sparse, data: Dataset, counted: Mask) -> tuple[Sparse, Integers]:
    """Cues by acts, and each cue's total."""
    rows = np.flatnonzero(counted)
    counts = cues @ ones_at(rows, data.act[rows], (len(data), len(data.acts)))
    counts.sort_indices()
    return counts.astype(np.int64), counts.sum(axis=1, dtype=np.int64)
