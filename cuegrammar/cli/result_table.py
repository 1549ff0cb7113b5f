"""Results as aligned lines for a person, printed as they come."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice

from rich.cells import cell_len

from corpora_adapters import printable

_ROWS_THAT_SET_WIDTHS = 500
_LIVE_WIDTH, _WIDEST = 12, 28


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.2f}" if isinstance(value, float) else printable(str(value))


def table_lines(rows: Iterator[Mapping[str, object]], live: bool) -> Iterator[str]:
    """A heading, then one line a row, with the text last. A column that starts empty is left out."""
    first = list(islice(rows, 1 if live else _ROWS_THAT_SET_WIDTHS))
    optional = [key for key in ("dialogue", "speaker", "gold") if any(row.get(key) is not None for row in first)]
    if len({row["dialogue"] for row in first}) == 1 and len(first) < _ROWS_THAT_SET_WIDTHS:
        optional = [key for key in optional if key != "dialogue"]
    keys = [*optional, "act", "confidence", "line"]
    widths = [max(len(key), *(cell_len(_cell(row.get(key))) for row in first), _LIVE_WIDTH * live, 0) for key in keys]
    for row in chain([{key: key for key in (*keys, "text")}], first, rows):
        cells = [_cell(row.get(key)) for key in keys]
        padded = (
            cell + " " * (min(width, _WIDEST) - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)
        )
        yield "  ".join([*padded, _cell(row["text"])]).rstrip()
