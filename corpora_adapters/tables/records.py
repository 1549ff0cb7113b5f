"""Rows that carry their own keys: dicts, JSON objects and the rows of a frame."""

from collections.abc import Mapping
from typing import Any

from corpora_adapters.clock import seconds
from corpora_adapters.errors import CorpusError, fault, listed, quoted
from corpora_adapters.options import Options
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.tables.columns import Header, Layout
from corpora_adapters.utterance import Utterance

_REMEMBERED_LAYOUTS = 1000


class Records:
    """Turns the records of one source into utterances. Records need not all have the same keys."""

    def __init__(self, file: str, options: Options) -> None:
        self._file, self._options = file, options
        self._layouts: dict[tuple[object, ...], Layout] = {}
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
            raise CorpusError(f"{error} (in record {self._count:,})") from None

    def _utterance(self, record: Mapping[Any, object], line: int | None, dialogue: str | None) -> Utterance:
        keys = tuple(record)
        layout = self._layouts.get(keys) or self._find_layout(keys, line)
        cells = tuple(record.values())

        def text(at: int, field: str) -> str:
            cell = cells[at]
            return cell if type(cell) is str else self._scalar(cell, str(keys[at]), field, line)

        labels = (text(at, "act") for at in layout.acts)
        return Utterance(
            text(layout.text, "text"),
            next(labels, None) if len(layout.acts) < 2 else next(filter(self._options.is_label, labels), None),
            None if layout.speaker is None else text(layout.speaker, "speaker").strip() or None,
            dialogue if layout.dialogue is None else text(layout.dialogue, "dialogue").strip() or dialogue,
            self._file,
            line,
            record,
            None if layout.start is None else seconds(cells[layout.start]),
            None if layout.end is None else seconds(cells[layout.end]),
        )

    def finish(self) -> None:
        """Fail, as for a table with the first record's columns, if a field that is needed was in no record."""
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

    def _scalar(self, cell: object, name: str, field: str, line: int | None) -> str:
        if isinstance(cell, list | tuple) and len(cell) < 2:
            cell = cell[0] if cell else None
        if isinstance(cell, Mapping | list | tuple):
            cure = f"choose another key with --column {field}=NAME" + (
                "" if field == "text" else f", or none with --column {field}="
            )
            raise fault(self._file, line, f"{quoted(name)} holds several values where one {field} is needed; {cure}")
        return cell_text(cell)
