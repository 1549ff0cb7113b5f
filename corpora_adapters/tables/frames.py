"""Rows that are already in Python: dicts, or a pandas or Polars frame. Neither library is imported."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from corpora_adapters.errors import fault
from corpora_adapters.options import Options
from corpora_adapters.tables import grid
from corpora_adapters.tables.columns import Header
from corpora_adapters.tables.records import Records
from corpora_adapters.utterance import Utterance


def read(source: Any, name: str, options: Options) -> Iterator[Utterance]:
    """One utterance a row; `line` is the row's position, from 1."""
    records = Records(name, options)
    for line, row in enumerate(_rows(source, name, options), 1):
        if isinstance(row, Mapping):
            yield records.utterance(row, line)
        elif isinstance(row, Utterance):
            yield replace(row)
        else:
            raise fault(name, line, f'a row must be a dict such as {{"text": "hello"}}, not {type(row).__name__}')
    records.finish()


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
