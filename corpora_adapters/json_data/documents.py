"""Tell the shapes of JSON apart: a record, a table of them, a dialogue with its turns, or recognised speech."""

from collections.abc import Iterator
from typing import Any, TypeGuard

from corpora_adapters.errors import CorpusError, fault, listed
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.json_data import chat, segments
from corpora_adapters.json_data.values import json_values
from corpora_adapters.options import Options
from corpora_adapters.tables.columns import named_fields
from corpora_adapters.tables.records import Records
from corpora_adapters.utterance import Utterance

_NESTED = frozenset({list, dict})


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    shapes = _Shapes(file, options)
    try:
        for line, value in json_values(file):
            if _is_flat(value) and not chat.is_message(value):
                yield shapes.records.utterance(value, line)
                continue
            for item in shapes.rows(value, line):
                yield from shapes.utterances(item, line if item is value else None)
    except RecursionError:
        raise fault(file.name, None, "this JSON is nested too deeply; flatten it") from None
    shapes.records.finish()


def is_record(value: dict[str, Any], file: InputFile, options: Options) -> bool:
    """Whether an object is one utterance, and no table, dialogue or recogniser's result."""
    try:
        rows = _Shapes(file, options).rows(value, 1)
    except CorpusError, RecursionError:
        return False
    return len(rows) == 1 and rows[0] is value and chat.turns(value, options) is None and segments.find(value) is None


class _Shapes:
    def __init__(self, file: InputFile, options: Options) -> None:
        self.records = Records(file.name, options)
        self._file, self._options = file, options
        self._dialogues = 0

    def rows(self, value: Any, line: int) -> list[Any]:
        """The rows of a top-level value that is a whole table, in one of the usual layouts; else that value alone."""
        if isinstance(value, list):
            return [{"segments": value}] if segments.is_bare_list(value) else value
        if not isinstance(value, dict) or _is_flat(value):
            return [value]
        if chat.turns(value, self._options) is not None or segments.find(value) is not None:
            return [value]
        cells = list(value.values())
        if isinstance(value.get("columns"), list) and _is_list_of(value.get("data"), list):
            return [self._zipped(value["columns"], row, line) for row in value["data"]]
        if "text" in named_fields(list(value), self._options):
            if _is_list_of(cells, dict):
                indexes = dict.fromkeys(index for column in cells for index in column)
                return [{name: column.get(index) for name, column in value.items()} for index in indexes]
            if _is_list_of(cells, list):
                if len(set(map(len, cells))) > 1:
                    raise fault(self._file.name, line, f"the columns {listed(value)} differ in length; even them up")
                return [self._zipped(list(value), list(row), line) for row in zip(*cells, strict=True)]
            return [value]
        tables = {name: rows for name, rows in value.items() if rows and _is_list_of(rows, dict)}
        if len(tables) == 1:
            return list(*tables.values())
        if tables and _is_list_of(cells, list):
            return [{"id": name, "turns": rows} for name, rows in value.items()]
        return cells if _is_list_of(cells, dict) else [value]

    def utterances(self, item: Any, line: int | None) -> Iterator[Utterance]:
        """The utterances of one row: itself, or the turns or segments in it."""
        if isinstance(item, str):
            yield Utterance(item, file=self._file.name, line=line)
            return
        if _is_list_of(item, dict):
            item = {"turns": item}
        if not isinstance(item, dict):
            raise fault(self._file.name, line, 'each utterance must be an object such as {"text": "hello"}')
        if (found := segments.find(item)) is not None:
            yield from segments.read(item, found, self._dialogue_name(item), line, self.records, self._options)
        elif (turns := chat.turns(item, self._options)) is not None:
            yield from chat.read(turns, self._dialogue_name(item), line, self.records)
        elif chat.is_message(item):
            yield from chat.read([item], self._file.stem, line, self.records)
        else:
            yield self.records.utterance(item, line)

    def _dialogue_name(self, dialogue: dict[str, Any]) -> str:
        self._dialogues += 1
        numbered = self._file.stem if self._dialogues == 1 else f"{self._file.stem}-{self._dialogues}"
        return chat.own_id(dialogue, self._options) or numbered

    def _zipped(self, names: list[object], row: list[object], line: int) -> dict[str, object]:
        if len(names) != len(row):
            raise fault(self._file.name, line, f"a row has {len(row)} cells for {len(names)} columns; even them up")
        return dict(zip(map(str, names), row, strict=True))


def _is_flat(value: object) -> TypeGuard[dict[str, Any]]:
    return type(value) is dict and _NESTED.isdisjoint(map(type, value.values()))


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)
