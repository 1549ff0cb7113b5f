"""Rows that are already in Python: dicts, objects, or a pandas or Polars frame. Neither library is imported."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any

from corpora_adapters.clock import seconds
from corpora_adapters.errors import CorpusError, fault
from corpora_adapters.options import Options
from corpora_adapters.tables import grid
from corpora_adapters.tables.cells import EachOnce, cell_text, trimmed
from corpora_adapters.tables.columns import Header
from corpora_adapters.tables.label_columns import LabelColumns
from corpora_adapters.tables.records import Records, scalar
from corpora_adapters.utterance import Batch, TableRows, Utterance


def read(source: Any, name: str, options: Options) -> Iterable[Utterance | Batch]:
    """One utterance a row; `line` is the row's position, from 1."""
    if hasattr(source, "iter_rows") or hasattr(source, "itertuples"):
        return _frame(source, name, options)
    if isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        return _rows(source, name, options)
    raise fault(name, None, f"cannot read {type(source).__name__}; pass a path, dicts in a list, or a data frame")


def _rows(rows: Iterable[object], name: str, options: Options) -> Iterator[Utterance]:
    records = Records(name, options)
    for line, row in enumerate(rows, 1):
        if type(row) is Utterance or (not isinstance(row, Mapping) and hasattr(row, "text")):
            yield _copy(row, name, line)
        elif isinstance(row, Mapping):
            yield records.utterance(row, line)
        else:
            raise fault(name, line, f'a row must be a dict such as {{"text": "hello"}}, not {type(row).__name__}')
    records.finish()


def _copy(row: Any, name: str, line: int) -> Utterance:
    """An object's attributes as an utterance. Only `text` must be there."""
    return Utterance(
        cell_text(row.text),
        cell_text(getattr(row, "act", None)) or None,
        cell_text(getattr(row, "speaker", None)) or None,
        cell_text(getattr(row, "dialogue", None)) or None,
        getattr(row, "file", None) or name,
        getattr(row, "line", None) or line,
        getattr(row, "columns", None),
        getattr(row, "start", None),
        getattr(row, "end", None),
        cell_text(getattr(row, "role", None)) or None,
        bool(getattr(row, "given", False)),
    )


def _frame(frame: Any, name: str, options: Options) -> Iterator[Batch]:
    """All the rows as one batch. Only the columns that are needed become Python values."""
    names = [str(column) for column in frame.columns]
    layout = Header(names, name, None, options).layout()
    column = cache(partial(_cells, frame))

    def texts(at: int, field: str) -> Sequence[str]:
        cells = column(at)
        if set(map(type, cells)) <= {str}:
            return cells
        try:
            return EachOnce(lambda cell: scalar(cell, names[at], field, name, None))(cells)
        except CorpusError:  # again, to name the row
            return [scalar(cell, names[at], field, name, line) for line, cell in enumerate(cells, 1)]

    batch = Batch.of_texts(texts(layout.text, "text"), name, range(1, len(column(layout.text)) + 1))
    batch.columns = TableRows(grid.distinct(names), column)
    label_columns = LabelColumns(name, options)
    batch.act = label_columns.pick_all([texts(at, "act") for at in layout.acts if at is not None]) or batch.act
    label_columns.finish()
    if layout.speaker is not None:
        batch.speaker = trimmed(texts(layout.speaker, "speaker"))
    if layout.dialogue is not None:
        batch.dialogue = trimmed(texts(layout.dialogue, "dialogue"))
    if layout.start is not None:
        batch.start = list(map(seconds, column(layout.start)))
    if layout.end is not None:
        batch.end = list(map(seconds, column(layout.end)))
    if batch:
        yield batch


def _cells(frame: Any, position: int) -> list[Any]:
    """A column as Python values, with None for each kind of blank."""
    if hasattr(frame, "iter_rows"):
        cells: list[Any] = frame.to_series(position).to_list()
    else:
        series = frame.iloc[:, position].astype(object)
        cells = series.where(series.notna(), None).tolist()
    return cells
