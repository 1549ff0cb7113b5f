"""Write utterances and their results as JSON Lines, CSV or an Excel workbook."""

from collections.abc import Iterable, Mapping
from typing import IO

from corpora_adapters.errors import fault, quoted
from corpora_adapters.utterance import Utterance

__all__ = ["OUTPUT_FORMATS", "write"]

OUTPUT_FORMATS = ("jsonl", "csv", "xlsx")


def write(
    rows: Iterable[tuple[Utterance, Mapping[str, object]]],
    to: str,
    stream: IO[bytes],
    *,
    keep_columns: bool = False,
    flush: bool = False,
) -> None:
    """Write one row for each pair of an utterance and its fields, in constant memory.

    Args:
        to: One of `OUTPUT_FORMATS`.
        keep_columns: In CSV and xlsx, put the input's own columns first and leave out fields that repeat them.
        flush: Send each row of JSON Lines or CSV as soon as it is known. A CSV header then follows the first row
            alone; otherwise it covers every row.
    """
    if to == "jsonl":
        from corpora_adapters.writing.jsonl import write_jsonl

        write_jsonl((fields for _, fields in rows), stream, flush=flush)
    elif to == "csv":
        from corpora_adapters.writing.delimited import write_csv
        from corpora_adapters.writing.table import live_table, whole_table

        write_csv((live_table if flush else whole_table)(rows, keep_columns), stream, flush=flush)
    elif to == "xlsx":
        from corpora_adapters.writing.table import whole_table
        from corpora_adapters.writing.xlsx import write_xlsx

        write_xlsx(whole_table(rows, keep_columns), stream)
    else:
        raise fault("--to", None, f"{quoted(to)} is not one of {', '.join(OUTPUT_FORMATS)}")
