"""What a minimum confidence would cost in coverage and gain in accuracy."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

_THRESHOLDS = [hundredths / 100 for hundredths in range(101)]


class CoveragePoint(NamedTuple):
    min_confidence: float
    tagged: int  # utterances that still get an act
    right: int  # those of them that get their label


class CoverageCurve:
    """Counts decisions by confidence. One run serves every threshold, since abstaining changes no later decision."""

    def __init__(self) -> None:
        self._tagged = [0] * len(_THRESHOLDS)
        self._right = [0] * len(_THRESHOLDS)

    def add(self, confidence: float, is_right: bool) -> None:
        step = bisect_right(_THRESHOLDS, confidence) - 1
        self._tagged[step] += 1
        self._right[step] += is_right

    def points(self) -> list[CoveragePoint]:
        """One for each hundredth from 0 to 1."""
        tagged, right = (list(accumulate(reversed(counts)))[::-1] for counts in (self._tagged, self._right))
        return list(map(CoveragePoint, _THRESHOLDS, tagged, right, strict=True))
