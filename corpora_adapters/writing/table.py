"""Lay rows out under one header: the input's own columns, then the added fields. All goes a column at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from corpora_adapters.advice import option
from corpora_adapters.errors import fault, listed
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.tables.columns import RENAMED_PREFIX, name_key
from corpora_adapters.utterance import Batch, TableRows

Column = Sequence[object]

FROM_INPUT = frozenset({"dialogue", "speaker", "text", "gold"})
OPTIONAL = frozenset({"gold", "start", "end"})
"""The fields that are left out where they are None."""


class Absent(Enum):
    """Stands for the value of a key that a record lacks."""

    KEY = ""

    def __str__(self) -> str:
        return ""


class Block(NamedTuple):
    """Consecutive rows to write, by column."""

    batch: Batch
    own: dict[str, Column]
    fields: Mapping[str, Column]


def blocks_of(batches: Iterable[tuple[Batch, Mapping[str, Column]]], keep_columns: bool) -> Iterator[Block]:
    for batch, fields in batches:
        if not batch:
            continue
        own: dict[str, Column] = {}
        if keep_columns and isinstance(table := batch.columns, TableRows):
            own = {name: table.column(at) for at, name in enumerate(table.names)}
        elif keep_columns:
            records = [record or {} for record in batch.columns]
            names = dict.fromkeys(name for record in records for name in record)
            own = {str(name): [record.get(name, Absent.KEY) for record in records] for name in names}
            if not _is_blank(batch.start) or not _is_blank(batch.end):
                for name, times in (("start", batch.start), ("end", batch.end)):
                    fields = {**fields, name: [None if row else time for row, time in zip(records, times, strict=True)]}
        yield Block(batch, own, fields)


def same_cells(one: Column, other: Column) -> bool:
    return one == other if type(one) is type(other) else list(one) == list(other)


def _is_blank(cells: Column) -> bool:
    return cells.count(None) == len(cells)


class _Header:
    """The columns that the rows so far call for."""

    def __init__(self) -> None:
        self.own: dict[str, None] = {}
        self.added: dict[str, None] = {}
        self.needed: set[str] = set()  # the added fields that were more than a repeat in some row

    def include(self, block: Block) -> None:
        self.own.update(dict.fromkeys(block.own))
        self.added.update(dict.fromkeys(block.fields))
        self.needed.update(name for name in block.fields.keys() - self.needed if _is_needed(name, block))

    def settle(self) -> list[Column]:
        """Drop the repeats, and return the header as a row."""
        self.added = {name: None for name in self.added if name in self.needed}
        header = list(self.own)
        taken = set(map(name_key, header))
        for name in self.added:
            while name_key(name) in taken:
                name = RENAMED_PREFIX + name
            taken.add(name_key(name))
            header.append(name)
        return [[name] for name in header]

    def columns(self, own: Mapping[str, Column], fields: Mapping[str, Column], count: int) -> list[Column]:
        blank = [None] * count
        return [*(own.get(name, blank) for name in self.own), *(fields.get(name, blank) for name in self.added)]


def _is_needed(name: str, block: Block) -> bool:
    """Whether a field says something that the rows' own cells do not."""
    values = block.fields[name]
    if name in OPTIONAL and _is_blank(values):
        return False
    if not block.own or not (name in FROM_INPUT or (name == "act" and "confidence" not in block.fields)):
        return True
    if _is_blank(values) or any(same_cells(values, cells) for cells in block.own.values()):
        return False
    rows = zip(values, zip(*block.own.values(), strict=True), strict=True)
    return any(
        value and value not in cells and all(cell_text(cell).strip() != value for cell in cells)
        for value, cells in rows
    )


def whole_table(blocks: Iterable[Block]) -> Iterator[list[Column]]:
    """The header, then the blocks. Any row may bring a new column, so they wait in a nameless temporary file."""
    import pickle
    import tempfile

    header = _Header()
    with tempfile.TemporaryFile() as spool:
        count = 0
        for block in blocks:
            header.include(block)
            pickle.dump((block.own, dict(block.fields), len(block.batch)), spool)
            count += 1
        if count:
            yield header.settle()
        spool.seek(0)
        for _ in range(count):
            yield header.columns(*pickle.load(spool))


def live_table(blocks: Iterable[Block]) -> Iterator[list[Column]]:
    """The header that the first block calls for, then each block as it comes."""
    header = _Header()
    for number, block in enumerate(blocks):
        batch, own, fields = block
        if number == 0:
            header.include(block)
            if "confidence" in fields and not own:  # no column of the input would show a later row's label
                header.added["gold"] = None
                header.needed.add("gold")
            yield header.settle()
        unplaced = [name for name in own if name not in header.own and any(map(cell_text, own[name]))]
        unplaced += [name for name in fields if name not in header.added and not own and not _is_blank(fields[name])]
        if unplaced:
            problem = f"this row has {listed(unplaced)}, but the CSV header is already written"
            raise fault(batch.file[0], batch.line[0], f"{problem}; read from a file, or use {option('to', 'jsonl')}")
        yield header.columns(own, fields, len(batch))
