"""Chat logs: `messages` with `role` and `content`, and other dialogues that hold a list of their turns."""

import re
from collections.abc import Iterator
from typing import Any

from corpora_adapters.clock import seconds
from corpora_adapters.options import Options
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.tables.columns import named_fields
from corpora_adapters.tables.records import Records
from corpora_adapters.utterance import Utterance

_TURN_LISTS = ("messages", "turns", "utterances", "conversations", "conversation", "dialogue", "dialog")
_SLACKS_SPEECH = (None, "bot_message", "me_message", "thread_broadcast", "file_share", "file_comment")
_SLACKS_LINK = re.compile(r"<([@#!]|(?=\w+:))([^<>|]*)(?:\|([^<>]*))?>")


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
    return ("role" in record and "content" in record) or _is_tool_use(record) or _is_slacks(record)


def own_id(dialogue: dict[str, Any], options: Options) -> str | None:
    """The id that a dialogue gives itself, if any."""
    names = [name for name in dialogue if "dialogue" in named_fields([name], options)]
    cells = (dialogue.get(name) for name in (options.column("dialogue") or "", *names, "id"))
    return next((cell_text(cell).strip() for cell in cells if isinstance(cell, str | int)), None)


def read(messages: list[dict[str, Any]], dialogue: str, line: int | None, records: Records) -> Iterator[Utterance]:
    """One utterance a message, those of the system and of tools too."""
    if all(map(_is_slacks, messages)):  # Slack's API gives the newest first
        messages = sorted(messages, key=lambda message: seconds(message["ts"]) or 0.0)
    for message in messages:
        if isinstance(parts := message.get("content"), list):
            texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
            message = {**message, "content": "\n".join(text for text in texts if isinstance(text, str))}
        elif _is_tool_use(message):
            message = {**message, "content": parts}
        elif _is_slacks(message):
            if message.get("subtype") not in _SLACKS_SPEECH:
                records.note("skipped Slack's own notices, such as who joined")
                continue
            text = _SLACKS_LINK.sub(_link_text, cell_text(message.get("text")))
            text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
            message = {**message, "text": text, "user": message.get("user") or message.get("username")}
        yield records.utterance(message, line, dialogue)


def _is_tool_use(record: dict[str, Any]) -> bool:
    is_call = "role" in record and ("tool_calls" in record or "function_call" in record)
    return is_call or record.get("type") in ("function_call", "function_call_output")


def _is_slacks(record: dict[str, Any]) -> bool:
    return record.get("type") == "message" and "ts" in record


def _link_text(link: re.Match[str]) -> str:
    """`<@U1|ana>` as `@ana`, `<!here>` as `@here`, and `<https://…|label>` as its label."""
    return link[1].replace("!", "@") + (link[3] or link[2])
