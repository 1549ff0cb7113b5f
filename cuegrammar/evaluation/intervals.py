"""How far the accuracy on other dialogues of the same kind may lie from that on a few."""

from collections.abc import Iterable
from math import sqrt

FEWEST_DIALOGUES = 3  # two may agree by chance, and no interval that allows for it says anything

_NORMAL = 1.96
_STUDENT = (4.30, 3.18, 2.78, 2.57)  # the 97.5th percentile of t, from two degrees of freedom up


def accuracy_interval(dialogues: Iterable[tuple[int, int]]) -> tuple[float, float] | None:
    """A 95% interval from each dialogue's (right, scored) counts, or None if they are too few to tell.

    The errors of one dialogue go together, so its rows are worth fewer independent ones. The jackknife over dialogues
    says how many, and Wilson's interval for that many takes Student's t for the number of dialogues.
    """
    counts = [(right, scored) for right, scored in dialogues if scored]
    if len(counts) < FEWEST_DIALOGUES:
        return None
    all_right, rows = map(sum, zip(*counts, strict=True))
    accuracy = all_right / rows
    without_each = [(all_right - right) / (rows - scored) for right, scored in counts]
    variance = (1 - 1 / len(counts)) * sum((each - accuracy) ** 2 for each in without_each)
    # A few long dialogues drown the short ones, and may agree by chance; the short ones show how dialogues differ.
    of_equal_length = rows**2 / sum(scored**2 for _, scored in counts)
    by_chance = accuracy * (1 - accuracy)
    spread = sum((right / scored - accuracy) ** 2 - by_chance / scored for right, scored in counts) / (len(counts) - 1)
    variance = max(variance, spread / of_equal_length + by_chance / rows)
    worth = min(rows, by_chance / variance) if variance else rows
    return _wilson(accuracy, worth, _student(max(2, round(of_equal_length) - 1)))


def _student(freedom: int) -> float:
    """Past the table, the first terms of its series in 1/freedom are right to two places."""
    return _STUDENT[freedom - 2] if freedom - 2 < len(_STUDENT) else _NORMAL + 2.372 / freedom + 3.2 / freedom**2


def _wilson(share: float, size: float, deviations: float) -> tuple[float, float]:
    pull = deviations**2 / size
    middle, reach = share + pull / 2, sqrt(pull * share * (1 - share) + pull**2 / 4)
    return max(0.0, (middle - reach) / (1 + pull)), min(1.0, (middle + reach) / (1 + pull))
