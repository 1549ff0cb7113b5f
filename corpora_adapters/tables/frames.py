"""Rows that are already in Python: dicts, objects, or a pandas or Polars frame. Neither library is imported."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from corpora_adapters.errors import fault
from corpora_adapters.options import Options
from corpora_adapters.tables import grid
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.tables.columns import Header
from corpora_adapters.tables.records import Records
from corpora_adapters.utterance import Utterance


def read(source: Any, name: str, options: Options) -> Iterator[Utterance]:
    """One utterance a row; `line` is the row's position, from 1."""
    records = Records(name, options)
    for line, row in enumerate(_rows(source, name, options), 1):
        if hasattr(row, "text"):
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


def _rows(source: Any, name: str, options: Options) -> Iterable[object]:
    if hasattr(source, "iter_rows"):
        rows = source.iter_rows()
    elif hasattr(source, "itertuples"):
        rows = source.astype(object).where(source.notna(), None).itertuples(index=False, name=None)
    elif isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        return source
    else:
        raise fault(name, None, f"cannot read {type(source).__name__}; pass a path, dicts in a list, or a data frame")
    names = [str(column) for column in source.columns]
    Header(names, name, None, options).layout()  # refuses repeated names before they are made distinct
    keys = grid.distinct(names)
    return (dict(zip(keys, row, strict=True)) for row in rows)
