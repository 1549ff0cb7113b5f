"""Counts acts for many cues at once, in one sparse product."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, entries_at, ones_at
from cuegrammar.learning.matrix.dataset import Dataset

_GROUPS_A_NUMBER = 32  # as bits, beside an index, in 64


class Tally(NamedTuple):
    """Of the `total` counted rows that have a cue and are in a group, `count` have this act."""

    cue: Integers
    group: Integers
    act: Integers
    count: Integers  # type: ignore[assignment]
    total: Integers

    def where(self, chosen: Mask | Integers) -> Tally:
        return Tally(*(column[chosen] for column in self))


class Groups:
    """Groups of rows, which may overlap, ready to be counted in."""

    def __init__(self, groups: Sequence[Mask], data: Dataset, counted: Mask) -> None:
        self._act_count, self._group_count, rows = len(data.acts), len(groups), np.flatnonzero(counted)
        membership = np.array([group[rows] for group in groups])
        # Rows with the same act and the same groups are counted together, and then dealt to each of their groups.
        kind = data.act[rows].astype(np.int64)
        for first in range(0, len(groups), _GROUPS_A_NUMBER):
            for member in membership[first : first + _GROUPS_A_NUMBER]:
                kind = 2 * kind + member
            kind = np.unique(kind, return_inverse=True)[1]
        example = np.zeros(kind.max(initial=-1) + 1, int)
        example[kind] = np.arange(len(rows))
        group, dealt = np.nonzero(membership[:, example])
        columns = group * self._act_count + data.act[rows[example[dealt]]]
        self._kinds = ones_at(rows, kind, (len(data), len(example)))
        self._dealing = ones_at(dealt, columns, (len(example), len(groups) * self._act_count))

    def act_counts(self) -> Integers:
        """Groups by acts."""
        return (self._kinds.sum(axis=0) @ self._dealing).reshape(self._group_count, -1).astype(np.int64)  # type: ignore[no-any-return]

    def tally(self, cues: Sparse, min_count: int = 1) -> Tally:
        """`cues` is cues by rows."""
        product = (cues @ self._kinds) @ self._dealing
        cue = np.repeat(np.arange(cues.shape[0]), np.diff(product.indptr))
        group, act = np.divmod(product.indices, self._act_count)
        cell = cue * self._group_count + group
        kept = np.flatnonzero(product.data >= min_count)
        totals = np.bincount(cell, product.data)[cell[kept]]
        return Tally(cue[kept], group[kept], act[kept], product.data[kept].astype(np.int64), totals.astype(np.int64))


def tally(cues: Sparse, groups: Sequence[Mask], data: Dataset, counted: Mask, min_count: int = 1) -> Tally:
    return Groups(groups, data, counted).tally(cues, min_count)


def act_counts(cues: Sparse, data: Dataset, counted: Mask) -> tuple[Sparse, Integers]:
    """Cues by acts, and each cue's total."""
    rows = np.flatnonzero(counted)
    counts = cues @ ones_at(rows, data.act[rows], (len(data), len(data.acts)))
    counts.sort_indices()
    return counts.astype(np.int64), counts.sum(axis=1, dtype=np.int64)


def evidence(count: Integers, total: Integers, expected: Floats) -> Floats:
    """The log-likelihood ratio of a share against the `expected` one; 0 unless it is higher."""
    share, expected = count / total, np.clip(expected, 1e-4, 1 - 1e-4)
    rest = np.maximum(1 - share, 1e-9)
    divergence = share * np.log(share / expected) + rest * np.log(rest / (1 - expected))
    return np.asarray(np.where(share > expected, total * divergence, 0))


def in_enough_dialogues(
    cues: Sparse, cue: Integers, act: Integers, count: Integers, data: Dataset, counted: Mask, fewest: int
) -> Mask:
    """For each cue and act, which occur together `count` times: whether they do so in `fewest` dialogues or more."""
    rows, act_count = np.flatnonzero(counted), len(data.acts)
    pairs, pair, sizes = np.unique(
        data.dialogue[rows].astype(np.int64) * act_count + data.act[rows], return_inverse=True, return_counts=True
    )
    most_in_a_dialogue = np.zeros(act_count, int)
    np.maximum.at(most_in_a_dialogue, pairs % act_count, sizes)
    enough: Mask = count > (fewest - 1) * most_in_a_dialogue[act]
    in_doubt = np.flatnonzero(~enough & (count >= fewest))
    doubtful, place = np.unique(cue[in_doubt], return_inverse=True)
    by_pair = cues[doubtful] @ ones_at(rows, pair, (len(data), len(pairs)))
    by_pair.data[:] = 1
    dialogues = by_pair @ ones_at(np.arange(len(pairs)), pairs % act_count, (len(pairs), act_count))
    enough[in_doubt] = entries_at(dialogues, place, act[in_doubt]) >= fewest
    return enough
