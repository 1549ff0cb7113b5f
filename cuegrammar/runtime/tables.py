"""The plain data that a tagger runs on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

# The anchors, as tokens that no text can yield.
START: Final = "^"
END: Final = "$"


class Row(NamedTuple):
    """A live rule or a `default` line."""

    phrase: tuple[str, ...]  # with its anchors; START alone matches every utterance
    conditions: int  # an index into `Tables.conditions`
    act: str
    confidence: float
    source: str  # pinned, rule or default
    line: int | None
    tier: int  # `order` lines rank rows only within a tier; 0 under a strategy that ignores them
    weight: int  # in hundredths


class Tables(NamedTuple):
    strategy: str
    aliases: Sequence[tuple[str, ...]]
    orders: dict[str | None, tuple[str, ...]]  # by role
    conditions: Sequence[Sequence[tuple[str, bool, tuple[Any, ...]]]]  # sets of (key, negated, values)
    rows: Sequence[Row]  # best first, `order` lines aside
    ignored: Sequence[str] = ()
    acts: Sequence[str] = ()  # every act that the file names anywhere
