"""Rules and their parts."""

from typing import Any, NamedTuple

import attrs

from cuegrammar.model.conditions import UNBOUNDED, Condition, Conditions, in_canonical_order
from cuegrammar.runtime.tables import END, START

# A rule's conditions can be had from here, with its other parts.
__all__ = [
    "ANY",
    "UNBOUNDED",
    "Condition",
    "Conditions",
    "Identity",
    "Pattern",
    "Rule",
    "in_canonical_order",
    "rounded_thousandths",
]


class Pattern(NamedTuple):
    """Adjacent tokens with optional anchors. With neither tokens nor anchors it is `any`."""

    tokens: tuple[str, ...] = ()
    at_start: bool = False
    at_end: bool = False

    @property
    def anchored(self) -> tuple[str, ...]:
        """The tokens with the anchors as tokens, as the automaton reads them."""
        return (START,) * self.at_start + self.tokens + (END,) * self.at_end or (START,)

    @classmethod
    def from_anchored(cls, phrase: tuple[str, ...]) -> Pattern:
        if phrase == (START,):
            return ANY
        at_start, at_end = phrase[0] == START, phrase[-1] == END
        return cls(phrase[at_start : len(phrase) - at_end], at_start, at_end)


ANY = Pattern()


class Identity(NamedTuple):
    """What makes a rule the same rule in another version of a file. Its order is the last resort."""

    act: str
    pattern: Pattern
    conditions: Conditions


def rounded_thousandths(count: Any, total: Any) -> Any:
    """count/total rounded half up to three places, times 1,000; for integers or arrays of them."""
    return (2000 * count + total) // (2 * total)


@attrs.frozen
class Rule:
    """One rule line. Equality ignores where it stands."""

    act: str
    pattern: Pattern
    conditions: Conditions = ()
    predictivity: float | None = None
    count: int | None = None
    total: int | None = None
    weight: int | None = None  # in hundredths
    priority: int = 0
    off: bool = False
    line: int | None = attrs.field(default=None, eq=False)
    smoothing: int = attrs.field(default=0, eq=False)  # its file's, which `learned` depends on

    @classmethod
    def counted(
        cls,
        act: str,
        pattern: Pattern,
        conditions: Conditions,
        count: int,
        total: int,
        weight: int | None = None,
        smoothing: int = 0,
    ) -> Rule:
        """A rule as a learner writes it."""
        predictivity = rounded_thousandths(count, total + smoothing) / 1000
        return cls(act, pattern, conditions, predictivity, count, total, weight, smoothing=smoothing)

    @property
    def identity(self) -> Identity:
        return Identity(self.act, self.pattern, self.conditions)

    @property
    def pinned(self) -> bool:
        return self.predictivity is None

    @property
    def learned(self) -> bool:
        """Whether a learner owns the line. Every other line, `off` lines included, is the user's."""
        if self.off or self.total is None:
            return False
        return bool(self.predictivity == rounded_thousandths(self.count, self.total + self.smoothing) / 1000)

    def condition(self, key: str) -> Condition | None:
        return next((condition for condition in self.conditions if condition.key == key), None)
