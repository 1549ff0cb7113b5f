"""What a learner hands back."""

from typing import NamedTuple

import attrs

from cuegrammar.learning.matrix.arrays import Floats
from cuegrammar.model.ruleset import RuleSet


class HeldOut(NamedTuple):
    """Scores on utterances that the scored rules did not learn from, though settings may have been chosen on them."""

    utterances: int
    accuracy: float
    majority: float  # the accuracy of always giving the training corpus's commonest act
    without_punctuation: float | None = None


@attrs.frozen(eq=False)
class Outcome:
    ruleset: RuleSet
    held_out: HeldOut | None
    surface: Floats | None = None  # from tuning: accuracy by count threshold and predictivity threshold
