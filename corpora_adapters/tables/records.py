"""Rows that carry their own keys: dicts and JSON objects."""

from collections.abc import Mapping
from typing import Any

from corpora_adapters.clock import seconds
from corpora_adapters.errors import CorpusError, fault, listed, quoted
from corpora_adapters.options import Options
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.tables.columns import Header, Layout, choosing, named_fields
from corpora_adapters.tables.label_columns import LabelColumns
from corpora_adapters.utterance import Utterance

_REMEMBERED_LAYOUTS = 1000


class Records:
    """Turns the records of one source into utterances. Records need not all have the same keys."""

    def __init__(self, file: str, options: Options) -> None:
        self._file, self._options = file, options
        self._layouts: dict[tuple[object, ...], Layout] = {}
        self._label_columns = LabelColumns(file, options)
        self._count = 0
        self._first_names: list[str] = []
        # Each must turn up in some record.
        self._unseen = {field for field, name in options.columns.items() if name} - {"text"}
        self._unseen |= {"act"} if options.need_labels else set()

    def utterance(self, record: Mapping[Any, object], line: int | None, dialogue: str | None = None) -> Utterance:
        """A record's utterance. It belongs to `dialogue` unless it names its own."""
        if dialogue is not None:
            self._unseen.discard("dialogue")
        self._count += 1
        try:
            return self._utterance(record, line, dialogue)
        except CorpusError as error:
            if line == self._count:
                raise
            raise CorpusError(f"{error} (in record {self._count:,})", error.problem) from None

    def _utterance(self, record: Mapping[Any, object], line: int | None, dialogue: str | None) -> Utterance:
        keys = tuple(record)
        layout = self._layouts.get(keys) or self._find_layout(keys, line)
        cells = tuple(record.values())

        def text(at: int | None, field: str) -> str:
            cell = "" if at is None else cells[at]
            return cell if type(cell) is str else scalar(cell, str(keys[at or 0]), field, self._file, line)

        if len(layout.acts) > 1:
            act = self._label_columns.pick(tuple([text(at, "act") for at in layout.acts]))
        else:
            act = text(layout.acts[0], "act") if layout.acts else None
        return Utterance(
            self._other_text(record) if cells[layout.text] is None else text(layout.text, "text"),
            act,
            None if layout.speaker is None else text(layout.speaker, "speaker").strip() or None,
            dialogue if layout.dialogue is None else text(layout.dialogue, "dialogue").strip() or dialogue,
            self._file,
            line,
            record,
            None if layout.start is None else seconds(cells[layout.start]),
            None if layout.end is None else seconds(cells[layout.end]),
        )

    def _other_text(self, record: Mapping[Any, object]) -> str:
        """Some logs have a null `text` beside the key that holds the words."""
        filled = {
            str(key): cell for key, cell in record.items() if type(cell) is str and "text" not in self._options.columns
        }
        return next((cell for key, cell in filled.items() if "text" in named_fields([key], self._options)), "")

    def note(self, remark: str) -> None:
        self._options.note(f"{self._file}: {remark}")

    def finish(self) -> None:
        """Fail, as for a table with the first record's columns, if a field that is needed was in no record."""
        self._label_columns.finish()
        if self._unseen and self._first_names:
            field = min(self._unseen)
            Header(self._first_names, self._file, None, self._options).layout()
            raise fault(self._file, None, f"no record has the {field}; the first has {listed(self._first_names)}")

    def _find_layout(self, keys: tuple[object, ...], line: int | None) -> Layout:
        names = [str(key) for key in keys]
        if not names:
            raise fault(self._file, line, "this record is empty; give it a text or remove it")
        layout = Header(names, self._file, line, self._options).layout(is_record=True)
        self._first_names = self._first_names or names
        found = {"act": layout.acts or None, "speaker": layout.speaker, "dialogue": layout.dialogue}
        self._unseen -= {field for field, position in found.items() if position is not None}
        if len(self._layouts) >= _REMEMBERED_LAYOUTS:
            self._layouts.clear()
        self._layouts[keys] = layout
        return layout


def scalar(cell: object, name: str, field: str, file: str, line: int | None) -> str:
    """What a cell says, where it may hold a list of one value but not of several."""
    if isinstance(cell, list | tuple) and len(cell) < 2:
        cell = cell[0] if cell else None
    if isinstance(cell, Mapping | list | tuple):
        cure = f"choose another key with {choosing(field)}" + (
            "" if field == "text" else f", or none with {choosing(field, '')}"
        )
        raise fault(file, line, f"{quoted(name)} holds several values where one {field} is needed; {cure}")
    return cell_text(cell)
