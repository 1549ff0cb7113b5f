"""Array types and small array operations that the learners share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Mask = NDArray[np.bool_]
Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Sparse = Any  # a SciPy CSR array


def spans(starts: Integers, lengths: Integers) -> Integers:
    """The ranges that have these starts and lengths, end to end."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(ends[-1] if len(ends) else 0)  # type: ignore[no-any-return]


def ones_at(rows: Integers, columns: Integers, shape: tuple[int, int]) -> Sparse:
    """A matrix with a 1 at each (row, column), however often it is named."""
    matrix = sparse.csr_array((np.ones(len(rows), bool), (rows.astype(np.int32), columns.astype(np.int32))), shape)
    return matrix.astype(np.float32)


def numbered(keys: Integers) -> tuple[Integers, Integers]:
    """The distinct keys, none of which is negative, and each key's index among them."""
    place_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + place_bits > 63:
        return np.unique(keys, return_inverse=True)
    packed = np.sort(keys << place_bits | np.arange(len(keys)))  # sorting numbers is far quicker than sorting places
    ordered = packed >> place_bits
    is_new = np.diff(ordered, prepend=-1) != 0
    inverse = np.empty(len(keys), np.int32)
    inverse[packed & (1 << place_bits) - 1] = np.cumsum(is_new, dtype=np.int32) - 1
    return ordered[is_new], inverse


def first_of_each(groups: Integers, *keys: Any) -> Integers:
    """The index of each group's lowest element by these keys, the first key counting most."""
    order = np.lexsort((*keys[::-1], groups))
    return order[np.flatnonzero(np.diff(groups[order], prepend=-1))]


def keep_columns(matrix: Sparse, columns: Mask) -> Sparse:
    """The matrix with the ones in all other columns removed."""
    return keep_entries(matrix, np.take(columns, matrix.indices))


def rows_within(matrix: Sparse, rows: Integers, columns: Sequence[Mask]) -> Sparse:
    """These rows, each with only the ones in its own `columns`."""
    bounds = zip(matrix.indptr[rows].tolist(), matrix.indptr[rows + 1].tolist(), strict=True)
    whole = (matrix.indices[start:end] for start, end in bounds)
    kept = [matrix.indices[:0], *(each.compress(mask.take(each)) for each, mask in zip(whole, columns, strict=True))]
    indices, ends = np.concatenate(kept), np.cumsum(list(map(len, kept)), dtype=matrix.indptr.dtype)
    return sparse.csr_array((np.ones(len(indices), np.float32), indices, ends), (len(rows), matrix.shape[1]))


def keep_entries(matrix: Sparse, entries: Mask) -> Sparse:
    kept = np.flatnonzero(entries)
    bounds = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return sparse.csr_array((np.ones(len(kept), np.float32), matrix.indices[kept], bounds), matrix.shape)


def stacked(matrices: Sequence[Sparse]) -> Sparse:
    return sparse.vstack(matrices, format="csr")


def entries_at(matrix: Sparse, rows: Integers, columns: Integers) -> Integers:
    return matrix[rows, columns] if len(rows) else np.zeros(0, int)


def best_entries(worth: Floats, most: int) -> Mask:
    """Where the `most` highest positive entries are."""
    positive = np.flatnonzero(worth > 0)
    best = np.zeros(worth.size, bool)
    best[positive[np.argsort(-worth.ravel()[positive], kind="stable")[:most]]] = True
    return best.reshape(worth.shape)
