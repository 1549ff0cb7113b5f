"""Lay rows out under one header: the input's own columns, then the added fields."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from corpora_adapters.errors import fault, listed
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.tables.columns import RENAMED_PREFIX, name_key
from corpora_adapters.utterance import Utterance

Cells = Mapping[str, object]
Rows = Iterable[tuple[Utterance, Cells]]

_FROM_INPUT = frozenset({"dialogue", "speaker", "text", "gold"})
_BATCH_ROWS = 1000


class _Columns:
    """The columns that the rows so far call for."""

    def __init__(self, keep_columns: bool) -> None:
        self._keep_columns = keep_columns
        self.own: dict[str, object] = {}
        self.added: dict[str, object] = {}
        self.needed: set[str] = set()  # the added fields that were more than a repeat in some row

    def split(self, utterance: Utterance, fields: Cells) -> tuple[Cells, Cells]:
        """A row's own cells and its added ones."""
        if not self._keep_columns:
            return {}, fields
        if utterance.columns is not None:
            return dict(utterance.columns), fields
        if utterance.start is None and utterance.end is None:
            return {}, fields
        return {}, {**fields, "start": utterance.start, "end": utterance.end}

    def include(self, own: Cells, fields: Cells) -> None:
        self.own.update(own)
        self.added.update(fields)
        if not own:
            self.needed.update(fields)
            return
        for name in fields.keys() - self.needed:
            value = fields[name]
            from_input = name in _FROM_INPUT or (name == "act" and "confidence" not in fields)
            if not from_input or (value and not _is_among(value, own)):
                self.needed.add(name)

    def settle(self) -> list[str]:
        """Drop the repeats, and return the header."""
        self.added = {name: None for name in self.added if name in self.needed}
        header = [str(name) for name in self.own]
        taken = set(map(name_key, header))
        for name in self.added:
            while name_key(name) in taken:
                name = RENAMED_PREFIX + name
            taken.add(name_key(name))
            header.append(name)
        return header

    def cells(self, own: Cells, fields: Cells) -> list[object]:
        return [*map(own.get, self.own), *map(fields.get, self.added)]


def whole_table(rows: Rows, keep_columns: bool) -> Iterator[list[object]]:
    """The header, then the rows. Any row may bring a new column, so they wait in a nameless temporary file."""
    columns = _Columns(keep_columns)
    split_rows = (columns.split(*row) for row in rows)
    with tempfile.TemporaryFile() as spool:
        batches = 0
        while batch := list(islice(split_rows, _BATCH_ROWS)):
            for row in batch:
                columns.include(*row)
            pickle.dump(batch, spool)
            batches += 1
        if batches:
            yield [*columns.settle()]
        spool.seek(0)
        for _ in range(batches):
            for row in pickle.load(spool):
                yield columns.cells(*row)


def live_table(rows: Rows, keep_columns: bool) -> Iterator[list[object]]:
    """The header that the first row calls for, then each row as it comes."""
    columns = _Columns(keep_columns)
    for number, (utterance, fields) in enumerate(rows):
        own, fields = columns.split(utterance, fields)
        if number == 0:
            # Where no column of the input would show a later row's label, keep a place for it.
            columns.include(own, {**fields, "gold": None} if "confidence" in fields and not own else fields)
            yield [*columns.settle()]
        unplaced = [name for name in own if name not in columns.own and cell_text(own[name])]
        unplaced += [name for name in fields if name not in columns.added and not own and fields[name] is not None]
        if unplaced:
            problem = f"this row has {listed(map(str, unplaced))}, but the CSV header is already written"
            raise fault(utterance.file, utterance.line, f"{problem}; read from a file, or use --to jsonl")
        yield columns.cells(own, fields)


def _is_among(value: object, own: Cells) -> bool:
    for cell in own.values():
        if type(cell) is str and cell == value:
            return True
    return any(cell_text(cell).strip() == value for cell in own.values())
