"""The base of the errors that users' input can cause."""

from __future__ import annotations


class CuegrammarError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""
