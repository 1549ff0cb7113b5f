"""ConvoKit corpora: `utterances.jsonl`, with any labels among each utterance's `meta`."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from corpora_adapters.advice import option
from corpora_adapters.errors import fault
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.json_data.values import json_values
from corpora_adapters.native import swda
from corpora_adapters.native.layouts import main_files
from corpora_adapters.options import Options
from corpora_adapters.tables.records import Records
from corpora_adapters.utterance import Utterance

_OLD_NAMES = {"user": "speaker", "root": "conversation_id"}
_COLUMNS = {"text": "text", "speaker": "speaker", "dialogue": "conversation_id"}


def read(files: list[InputFile], options: Options) -> Iterator[Utterance]:
    options = copy(options)
    options.columns = _without_meta(options.columns)
    options.remembered_columns = _COLUMNS | _without_meta(options.remembered_columns)
    for file in main_files("convokit", files):
        records = Records(file.name, options)
        slash_units = []
        values = ((line, value if isinstance(value, list) else [value]) for line, value in json_values(file))
        for line, record in _replies_last(
            [(line, _flattened(item, file, line)) for line, items in values for item in items]
        ):
            if options.column("act") in (None, "tag") and (segments := _tagged_segments(record)):
                slash_units += [
                    replace(records.utterance(record | {"text": text, "tag": tag}, line), columns=None)
                    for text, tag in segments
                ]
            else:
                yield records.utterance(record, line)
        yield from swda.tidy(slash_units)
        records.finish()


def _replies_last(rows: list[tuple[int, dict[str, Any]]]) -> Iterator[tuple[int, dict[str, Any]]]:
    """In the file's order, except that each utterance is brought ahead of those that reply to it."""
    positions = {str(record["id"]): at for at, (_, record) in enumerate(rows) if record.get("id") is not None}
    done: set[int] = set()
    for start in range(len(rows)):
        ancestry = []
        at: int | None = start
        while at is not None and at not in done:
            done.add(at)
            ancestry.append(rows[at])
            record = rows[at][1]
            at = positions.get(str(record.get("reply-to", record.get("reply_to"))))
        yield from reversed(ancestry)


def _without_meta(columns: dict[str, str]) -> dict[str, str]:
    return {field: name.removeprefix("meta.") for field, name in columns.items()}


def _flattened(item: object, file: InputFile, line: int) -> dict[str, Any]:
    if not isinstance(item, dict):
        raise fault(file.name, line, f"a ConvoKit utterance must be an object; check {option('format')}")
    record = {_OLD_NAMES.get(name, str(name)): cell for name, cell in item.items() if name != "meta"}
    meta = item["meta"] if isinstance(item.get("meta"), dict) else {}
    return record | {f"meta.{name}" if name in record else name: cell for name, cell in meta.items()}


def _tagged_segments(record: dict[str, Any]) -> list[Any]:
    """ConvoKit's Switchboard has a record a turn, whose `tag` pairs each stretch of text with its tag."""
    tag = record.get("tag")
    if isinstance(tag, dict):
        return list(tag.items())
    return tag if isinstance(tag, list) and all(isinstance(pair, list) and len(pair) == 2 for pair in tag) else []
