"""Where and how `tag` and `convert` write their rows."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from corpora_adapters import OUTPUT_FORMATS, Batch, Corpus, printable, write_batches
from cuegrammar import CuegrammarError, open_output
from cuegrammar.cli.console import note

Fields = dict[str, Sequence[object]]

_ROWS_THAT_SET_WIDTHS = 500
_LIVE_WIDTH, _WIDEST = 12, 28


def output_format(to: str | None, output: str | None, on_terminal: str) -> str:
    """What `--to` says, else what the output's name says, else JSONL unless a person is watching."""
    suffix = Path(output or "").suffix.lower().lstrip(".")
    to_terminal = not output and sys.stdout.isatty()
    chosen = to or (suffix if suffix in OUTPUT_FORMATS else on_terminal if to_terminal else "jsonl")
    if suffix and not to and suffix != chosen:
        note(f"{output} gets JSONL; --to chooses another format")
    if chosen == "xlsx" and to_terminal:
        raise CuegrammarError("a workbook cannot be shown on a terminal; name a file with -o")
    return chosen


def output_stream(output: str | None, *inputs: Corpus | str) -> AbstractContextManager[BinaryIO]:
    return open_output(output, inputs) if output else nullcontext(sys.stdout.buffer)


def write_rows(
    batches: Iterable[tuple[Batch, Mapping[str, Sequence[object]]]],
    to: str,
    stream: BinaryIO,
    *,
    keep_columns: bool,
    live: bool,
) -> None:
    if to != "table":
        write_batches(batches, to, stream, keep_columns=keep_columns, flush=live)
        return
    rows = (dict(zip(fields, row, strict=True)) for _, fields in batches for row in zip(*fields.values(), strict=True))
    for line in _table_lines(rows, live):
        stream.write(line.encode() + b"\n")
        if live:
            stream.flush()


def _table_lines(rows: Iterator[Mapping[str, object]], live: bool) -> Iterator[str]:
    """A heading, then one line a row as it comes, with the text last. A column that starts empty is left out."""
    from rich.cells import cell_len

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


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.2f}" if isinstance(value, float) else printable(str(value))
