"""Decides whether a longer phrase, or one more condition, tells enough to be tried."""

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers
from cuegrammar.learning.matrix.counting import evidence
from cuegrammar.learning.selective.tuning import Screen


def passing(
    screen: Screen, size: int, feature: Integers, count: Integers, total: Integers, expected: Floats
) -> Integers:
    """Of these entries, each a feature with an act, the best one of each feature that passes.

    `expected` is the act's share under simpler features, and `size` the corpus's.
    """
    share = count / total
    at = np.flatnonzero((share >= screen.min_share) & (share > np.clip(expected, 1e-4, 1 - 1e-4) + screen.min_lift))
    strength = evidence(count[at], total[at], expected[at])
    enough = screen.min_evidence * min(1, size / screen.full_from)
    strongest = at[np.argsort(-strength, kind="stable")[: np.count_nonzero(strength >= enough)]]
    first = np.unique(feature[strongest], return_index=True)[1]
    return np.sort(strongest[np.sort(first)[: screen.most]])
