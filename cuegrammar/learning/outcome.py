"""What a learner hands back."""

from typing import NamedTuple

import attrs

from cuegrammar.evaluation.intervals import accuracy_interval
from cuegrammar.learning.matrix.arrays import Floats
from cuegrammar.model.ruleset import RuleSet


class HeldOut(NamedTuple):
    """Scores on utterances that the scored rules did not learn from, though settings may have been chosen on them."""

    utterances: int
    accuracy: float
    majority: float  # the accuracy of always giving the training corpus's commonest act
    without_punctuation: float | None = None
    by_dialogue: tuple[tuple[int, int], ...] = ()  # how many of each one's utterances are right, and scored

    @property
    def interval(self) -> tuple[float, float] | None:
        """Where the accuracy on new dialogues lies, with 95% confidence. None if there are too few to tell."""
        return accuracy_interval(self.by_dialogue)


@attrs.frozen(eq=False)
class Outcome:
    ruleset: RuleSet
    held_out: HeldOut | None
    surface: Floats | None = None  # from tuning: accuracy by count threshold and predictivity threshold
