"""The record that every reader yields."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(slots=True)
class Utterance:
    """One utterance and where it came from. Not frozen, because that would slow every reader down."""

    text: str
    act: str | None = None
    """The corpus's label. An utterance without one is only context for its neighbours."""
    speaker: str | None = None
    dialogue: str | None = None
    file: str = ""
    line: int | None = None
    """The line or row on which the utterance starts, from 1."""
    columns: Mapping[str, object] | None = None
    """The input row's own columns, in order."""
    start: float | None = None
    """In seconds, like `end`."""
    end: float | None = None
    role: str | None = None
    """The speaker, after the `roles` mapping."""
    given: bool = False
    """Whether this role's acts are known in advance, and so neither learned nor scored."""
