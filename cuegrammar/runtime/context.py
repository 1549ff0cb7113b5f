"""What conditions see of an utterance besides its words: who speaks, whose turn it is, and what it echoes."""

from __future__ import annotations

from collections.abc import Collection
from typing import Final
from unicodedata import normalize

TURNS: Final = ("first", "new", "same")
ENDINGS: Final = ("question", "exclamation", "stop", "open")
ECHOES: Final = ("all", "most", "some", "none")
NOBODY: Final = "\0"  # the preceding speaker of a dialogue's first utterance
UNNAMED: Final = (None, "")  # unlike 0, which is how a diariser names its first speaker
_MOST_SOUGHT_IN_A_LIST: Final = 2  # for more tokens, making a set is quicker


def fold_name(name: object) -> str:
    """A speaker or role as it is compared."""
    text = str(name)
    return text.lower() if text.isascii() else normalize("NFC", normalize("NFD", text).casefold())


def turn_between(previous: object, speaker: object) -> str | None:
    """The value of `turn=`; unknown unless the dialogue has just begun or both speakers are known."""
    if previous == NOBODY:
        return "first"
    if previous in UNNAMED or speaker in UNNAMED:
        return None
    return "same" if fold_name(previous) == fold_name(speaker) else "new"


def echo_between(previous_tokens: Collection[str] | None, tokens: list[str]) -> str | None:
    """The value of `echo=`; unknown if there is no preceding text, or this utterance has no token."""
    if previous_tokens is None or not tokens:
        return None
    said = set(previous_tokens) if len(tokens) > _MOST_SOUGHT_IN_A_LIST else previous_tokens
    echoed = 0
    for token in tokens:
        if token in said:
            echoed += 1
    if echoed == len(tokens):
        return "all"
    if 2 * echoed >= len(tokens):
        return "most"
    return "some" if echoed else "none"
