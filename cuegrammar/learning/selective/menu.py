"""The conditions that a learner may try, and sets of them as integers."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.model.rule import Condition, Conditions, in_canonical_order

KEYS_BUT_AFTER = ("speaker", "echo", "turn", "words", "end")
KEYS = ("after", *KEYS_BUT_AFTER)


class Menu:
    """A set of conditions is a *code*: a number with one digit for each key, 0 where the set lacks that key.

    So code 0 is the empty set, and adding a condition to a set is adding their codes.
    """

    def __init__(self, conditions: Sequence[Condition]) -> None:
        self._choices = {key: [each for each in conditions if each.key == key] for key in KEYS}
        self._place_value: dict[str, int] = {}
        self.code_count = 1
        for key, choices in self._choices.items():
            self._place_value[key] = self.code_count
            self.code_count *= len(choices) + 1

    def choices(self, keys: Iterable[str]) -> dict[Condition, int]:
        """The conditions with these keys, and their codes."""
        return {
            condition: digit * self._place_value[key]
            for key in keys
            for digit, condition in enumerate(self._choices[key], 1)
        }

    def only(self, codes: Integers, key: str) -> Integers:
        """The same sets without their other keys."""
        place_value = self._place_value[key]
        return codes // place_value % (len(self._choices[key]) + 1) * place_value

    def has(self, codes: Integers, *keys: str) -> Mask:
        """Which sets have at least one of these keys."""
        return np.any([self.only(codes, key) for key in keys], axis=0)

    def combinations(self, keys: Iterable[str]) -> Integers:
        """Every set that has no other keys than these."""
        return np.array(list(map(sum, product(*([0, *self.choices([key]).values()] for key in keys)))))

    def within(self, codes: Integers, others: Integers) -> Mask:
        """Codes by others: whether each condition of the one is in the other."""
        parts = ((self.only(codes, key)[:, None], self.only(others, key)) for key in KEYS)
        return np.all([(own == 0) | (own == other) for own, other in parts], axis=0)

    def sizes(self, codes: Integers) -> Integers:
        return np.count_nonzero([self.only(codes, key) for key in KEYS], axis=0)

    def conditions(self, code: int) -> Conditions:
        digits = {key: code // self._place_value[key] % (len(each) + 1) for key, each in self._choices.items()}
        return in_canonical_order(self._choices[key][digit - 1] for key, digit in digits.items() if digit)
