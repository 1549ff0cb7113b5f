"""Chat logs: `messages` with `role` and `content`, and other dialogues that hold a list of their turns."""

from collections.abc import Iterator
from typing import Any

from corpora_adapters.options import Options
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.tables.columns import named_fields
from corpora_adapters.tables.records import Records
from corpora_adapters.utterance import Utterance

_TURN_LISTS = ("messages", "turns", "utterances", "conversations", "conversation", "dialogue", "dialog")


def turns(dialogue: dict[str, Any], options: Options) -> list[dict[str, Any]] | None:
    """The turns that an object holds, or None if it is not a dialogue."""
    for name in _TURN_LISTS:
        found = dialogue.get(name)
        if type(found) is list and all(isinstance(turn, dict) and turns(turn, options) is None for turn in found):
            # Text beside `utterances` is the whole transcript; beside another list, an utterance with its history.
            has_text = "text" in named_fields([key for key, cell in dialogue.items() if type(cell) is str], options)
            return found if not has_text or (found and name == "utterances") else None
    return None


def is_message(record: dict[str, Any]) -> bool:
    return "role" in record and "content" in record


def own_id(dialogue: dict[str, Any], options: Options) -> str | None:
    """The id that a dialogue gives itself, if any."""
    names = [name for name in dialogue if "dialogue" in named_fields([name], options)]
    cells = (dialogue.get(name) for name in (options.column("dialogue") or "", *names, "id"))
    return next((cell_text(cell).strip() for cell in cells if isinstance(cell, str | int)), None)


def read(messages: list[dict[str, Any]], dialogue: str, line: int | None, records: Records) -> Iterator[Utterance]:
    """One utterance a message, those of the system and of tools too."""
    for message in messages:
        if isinstance(parts := message.get("content"), list):
            texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
            message = {**message, "content": "\n".join(text for text in texts if isinstance(text, str))}
        elif "tool_calls" in message:
            message = {**message, "content": parts}
        yield records.utterance(message, line, dialogue)
