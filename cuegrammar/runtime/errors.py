"""The errors that users' input can cause."""

from __future__ import annotations


class CuegrammarError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""


class WrongTypeError(CuegrammarError, TypeError):
    """An argument of the wrong type."""


class LimitError(CuegrammarError):
    """An utterance is past one of the stated limits."""

    row: int | None = None  # its index, if it was one of a list
