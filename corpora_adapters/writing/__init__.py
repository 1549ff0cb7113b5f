"""Write utterances and their results as JSON Lines, CSV or an Excel workbook."""

from collections.abc import Iterable, Mapping, Sequence
from typing import IO

from corpora_adapters.advice import option
from corpora_adapters.errors import fault, quoted
from corpora_adapters.utterance import Batch, Utterance, in_groups

__all__ = ["OUTPUT_FORMATS", "write", "write_batches"]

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
        keep_columns: Write the input's own columns too, and no field twice.
        flush: Send each row of JSON Lines or CSV as soon as it is known. A CSV header then follows the first rows
            alone; otherwise it covers every row.
    """

    def as_batch(group: list[tuple[Utterance, Mapping[str, object]]]) -> tuple[Batch, dict[str, list[object]]]:
        utterances, fields = zip(*group, strict=True)
        names = dict.fromkeys(name for each in fields for name in each)
        return Batch.of(utterances), {name: [each.get(name) for each in fields] for name in names}

    write_batches(map(as_batch, in_groups(rows, live=flush)), to, stream, keep_columns=keep_columns, flush=flush)


def write_batches(
    batches: Iterable[tuple[Batch, Mapping[str, Sequence[object]]]],
    to: str,
    stream: IO[bytes],
    *,
    keep_columns: bool = False,
    flush: bool = False,
) -> None:
    """As `write`, but much quicker: each batch comes with a sequence for each field. A `gold` of None is left out."""
    from corpora_adapters.writing.table import blocks_of, live_table, whole_table

    blocks = blocks_of(batches, keep_columns)
    if to == "jsonl":
        from corpora_adapters.writing.jsonl import write_jsonl

        write_jsonl(blocks, stream, flush=flush)
    elif to == "csv":
        from corpora_adapters.writing.delimited import write_csv

        write_csv((live_table if flush else whole_table)(blocks), stream, flush=flush)
    elif to == "xlsx":
        from corpora_adapters.writing.xlsx import write_xlsx

        write_xlsx((row for columns in whole_table(blocks) for row in zip(*columns, strict=True)), stream)
    else:
        raise fault(option("to"), None, f"{quoted(to)} is not one of {', '.join(OUTPUT_FORMATS)}")
