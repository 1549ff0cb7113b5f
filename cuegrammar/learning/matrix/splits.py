"""Divides rows for validation: by whole dialogues where there are enough, and by content, never by position."""

import numpy as np

from cuegrammar.evaluation.intervals import FEWEST_DIALOGUES
from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.dataset import Dataset

_FOLDS = 10
_ENOUGH_HELD_OUT = 1_500  # rows; their accuracy is then known to about a point
_LARGE = 12_000  # rows, of which a tenth is nearly enough
_FEW_FOLDS = 5  # for a smaller corpus; with fewer, each model would learn from much less than the final one


def shuffled_units(data: Dataset, rows: Mask, random: np.random.Generator, at_least: int) -> Integers:
    """Each row's place in a random order of dialogues, or of stretches of them if they are too few; else -1."""
    members = np.flatnonzero(rows)
    opens = np.diff(data.dialogue[members], prepend=-1) != 0
    labelled: Integers = np.cumsum(data.scored[members]) - data.scored[members]
    if data.count_dialogues(rows) < at_least:
        opens |= np.diff(labelled * 4 * at_least // max(1, labelled[-1] + 1), prepend=-1) != 0
    units = np.full(len(data), -1)
    units[members] = random.permutation(opens.sum())[np.cumsum(opens) - 1]
    return units


def folds(data: Dataset, rows: Mask, count: int, random: np.random.Generator) -> list[Mask]:
    """Parts of `rows` with about equally many labelled rows. A part that would have none is left out."""
    units = shuffled_units(data, rows, random, count)
    sizes = np.bincount(units[rows], data.scored[rows])
    middles = np.cumsum(sizes) - sizes / 2
    fold_of_unit = np.minimum(middles * count // sizes.sum(), count - 1).astype(int)
    if len(np.unique(fold_of_unit[sizes > 0])) < count:  # dialogues of very unequal length: deal them out instead
        fold_of_unit = (np.cumsum(sizes > 0) - 1) % count
    parts = [rows & (fold_of_unit[units] == fold) for fold in range(count)]
    return [part for part in parts if (part & data.scored).any()]


def sample(data: Dataset, rows: Mask, size: int, random: np.random.Generator) -> Mask:
    """Dialogues drawn at random until they have at least `size` labelled rows, but never all of them."""
    units = shuffled_units(data, rows, random, _FOLDS)
    sizes = np.cumsum(np.bincount(units[rows], data.scored[rows]))
    last = min(np.searchsorted(sizes, size), np.searchsorted(sizes, sizes[-1]) - 1)
    return rows & (units <= last)


def validation_sets(data: Dataset, rows: Mask, seed: int, several: bool = True) -> list[Mask]:
    """Where settings are chosen: the dev corpus, else a tenth of `rows`.

    A tenth of a small corpus says too little, so with `several` there are more parts, and larger ones. There are
    always parts enough to hold the dialogues that an interval needs.
    """
    if data.is_dev.any():
        return [data.is_dev]
    size = int((rows & data.scored).sum())
    if size < 2:
        return []
    count = _FOLDS if not several or size >= _LARGE else _FEW_FOLDS
    dialogues = data.count_dialogues(rows)
    count = min(count, dialogues if dialogues >= FEWEST_DIALOGUES else size)  # no dialogue is cut, if it can be helped
    parts = folds(data, rows, count, np.random.default_rng(seed))
    enough_rows = _ENOUGH_HELD_OUT if several and size < _LARGE else 1
    held = np.zeros(len(data), bool)
    for taken, part in enumerate(parts, 1):
        held |= part
        if (held & data.scored).sum() >= enough_rows and data.count_dialogues(held) >= min(dialogues, FEWEST_DIALOGUES):
            return parts[:taken]
    return parts
