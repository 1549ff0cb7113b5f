"""Softmax regression whose weights are never negative, fitted by projected Adam with an L1 penalty."""

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, best_entries
from cuegrammar.learning.selective import tuning

LIGHTEST_WEIGHT = 0.025
_LEAST_BATCHES, _LARGEST_BATCH = 16, 8192
_MOMENTUM, _DAMPING = 0.9, 0.6


class Regression:
    """`weights` is features by acts. It stays 0 wherever `allowed` is false."""

    def __init__(
        self, features: Sparse, act: Integers, row_weight: Floats, allowed: Mask, offset: Floats | None = None
    ) -> None:
        """`features` is features by rows; `offset` holds each row's sums from rules that are not being fitted."""
        self._features, self._row_weight, self._offset = features, row_weight, offset
        self._rows = features.T.tocsr()
        self.allowed = allowed
        self.weights: Floats = np.zeros(allowed.shape, np.float32)
        used = np.flatnonzero(row_weight)
        count = max(_LEAST_BATCHES, len(used) // _LARGEST_BATCH)
        batches = [used[first::count] for first in range(min(count, len(used)))]
        self._batches = [(rows, self._rows[rows], act[rows]) for rows in batches]

    @property
    def size(self) -> int:
        """How many weights are heavy enough to keep."""
        return int(np.count_nonzero(self.weights >= LIGHTEST_WEIGHT))

    def fit(self, epochs: int, penalty: Floats, rate: float) -> None:
        """Minimise the summed log loss plus `penalty` times each weight, from the present weights."""
        weights, batch_count = self.weights, len(self._batches)
        if not batch_count:
            return
        penalty = (penalty / batch_count).astype(np.float32)
        # New arrays of this size at each step would cost more than the arithmetic, so the work is done in place.
        mean, squares, scratch = np.zeros_like(weights), np.zeros_like(weights), np.empty_like(weights)
        random = np.random.default_rng(0)
        order = np.concatenate([random.permutation(batch_count) for _ in range(epochs)]).tolist()
        for step, (rows, batch, act) in enumerate((self._batches[each] for each in order), 1):
            errors = self._softmax(batch, rows)
            errors[np.arange(len(rows)), act] -= 1
            errors *= self._row_weight[rows, None]
            gradient = batch.T @ errors

            ridge = np.multiply(weights, tuning.RIDGE, out=scratch)
            ridge += 1
            gradient += np.multiply(ridge, penalty, out=scratch)
            change = np.subtract(gradient, mean, out=scratch)
            mean += np.multiply(change, 1 - _MOMENTUM, out=scratch)
            squares += np.square(gradient, out=gradient)

            spread = np.sqrt(np.divide(squares, step, out=scratch), out=scratch)
            spread += _DAMPING
            size = rate * (1 - step / (len(order) + 1)) / (1 - _MOMENTUM**step)
            move = np.multiply(mean, size, out=gradient)
            weights -= np.divide(move, spread, out=move)
            np.maximum(weights, 0, out=weights)
            weights *= self.allowed

    def probabilities(self) -> Floats:
        """Rows by acts."""
        return self._softmax(self._rows, slice(None))

    def curvature(self) -> Floats:
        """How sharply the loss rises as each weight leaves its optimum."""
        spread = self.probabilities()
        spread *= 1 - spread
        return self._features @ (spread * self._row_weight[:, None])  # type: ignore[no-any-return]

    def worth(self) -> Floats:
        """About how much the loss would rise without each weight; 0 for one too light to keep."""
        return (self.curvature() + 1e-6) * self.weights**2 / 2 * (self.weights >= LIGHTEST_WEIGHT)

    def keep(self, worth: Floats, most: int) -> None:
        """Allow only the `most` weights that are worth most."""
        self.allowed = best_entries(worth, most)
        self.weights *= self.allowed

    def _softmax(self, batch: Sparse, rows: Integers | slice) -> Floats:
        sums: Floats = batch @ self.weights
        if self._offset is not None:
            sums += self._offset[rows]
        sums -= sums.max(axis=1, keepdims=True)
        np.exp(sums, out=sums)
        sums /= sums.sum(axis=1, keepdims=True)
        return sums
