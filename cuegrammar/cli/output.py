"""Where and how `tag` and `convert` write their rows."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from corpora_adapters import Utterance, printable
from corpora_adapters.writing import OUTPUT_FORMATS, write
from cuegrammar.cli.console import note
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.files import replacing

Rows = Iterable[tuple[Utterance, Mapping[str, object]]]


def refuse_to_replace_input(output: str | None, inputs: Sequence[str]) -> None:
    if (
        output
        and Path(output).is_file()
        and any(Path(each).exists() and Path(each).samefile(output) for each in inputs)
    ):
        raise CuegrammarError(f"{output}: this is also an input, which would be lost; name another output file")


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


def write_rows(rows: Rows, to: str, output: str | None, *, keep_columns: bool, live: bool) -> None:
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as stream:
        if to == "csv" and stream.isatty():
            rows = map(_printable_row, rows)
            keep_columns = False
        if to != "table":
            write(rows, to, stream, keep_columns=keep_columns, flush=live)
            return
        from cuegrammar.cli.result_table import table_lines

        for line in table_lines((fields for _, fields in rows), live):
            stream.write(line.encode() + b"\n")
            if live:
                stream.flush()


def _printable_row(row: tuple[Utterance, Mapping[str, object]]) -> tuple[Utterance, Mapping[str, object]]:
    return row[0], {key: printable(value) if isinstance(value, str) else value for key, value in row[1].items()}
