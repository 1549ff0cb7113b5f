"""What a tagger says of one utterance."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

RESULT_FIELDS = ("act", "confidence", "source", "line")


class Result:
    """Read-only, since a tagger hands out one object for every utterance that a rule decides."""

    __slots__ = ("_act", "_confidence", "_line", "_source")

    def __init__(self, act: str | None, confidence: float, source: str, line: int | None) -> None:
        self._act = act
        self._confidence = confidence
        self._source = source
        self._line = line

    @property
    def act(self) -> str | None:
        """The act; None below the tagger's `min_confidence`."""
        return self._act

    @property
    def confidence(self) -> float:
        """From 0 (a default) to 1 (a pinned rule)."""
        return self._confidence

    @property
    def source(self) -> str:
        """`pinned`, `rule`, `default` or `abstained`."""
        return self._source

    @property
    def line(self) -> int | None:
        """The line of the deciding rule; None for a default."""
        return self._line

    def __iter__(self) -> Iterator[Any]:
        return iter((self.act, self.confidence, self.source, self.line))

    def __eq__(self, other: object) -> bool:
        # By fields and not by class, so that a bundle's results equal the library's.
        return all(getattr(self, name) == getattr(other, name, NotImplemented) for name in RESULT_FIELDS)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, tuple(self)

    def __repr__(self) -> str:
        return "Result(act={!r}, confidence={!r}, source={!r}, line={!r})".format(*self)

    def at_least(self, min_confidence: float) -> Result:
        """This result, or an abstention if it is less confident."""
        return self if self.confidence >= min_confidence else Result(None, self.confidence, "abstained", self.line)
