"""What a tagger says of one utterance."""

from __future__ import annotations

from typing import NamedTuple


class Result(NamedTuple):
    """What a tagger says of one utterance.

    Attributes:
        act: The act; None below the tagger's `min_confidence`.
        confidence: From 0 (a default) to 1 (a pinned rule).
        source: `pinned`, `rule`, `default`, `abstained`, or `given` for an act that the caller supplied.
        line: The line of the deciding rule; None for a default.
    """

    act: str | None
    confidence: float
    source: str
    line: int | None

    def at_least(self, min_confidence: float) -> Result:
        """This result, or an abstention if it is less confident."""
        return self if self.confidence >= min_confidence else Result(None, self.confidence, "abstained", self.line)


RESULT_FIELDS = Result._fields
