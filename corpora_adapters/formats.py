"""The formats by name. A reader's module is imported only when its format is met."""

from collections.abc import Callable, Iterator
from importlib import import_module

from corpora_adapters.utterance import Batch, Utterance

# Formats of one file. Each has `read(file, options)`, unless another function follows a colon.
FILE_FORMATS = {
    "csv": "tables.delimited",
    "tsv": "tables.delimited",
    "json": "json_data.documents",
    "jsonl": "json_data.documents",
    "lines": "texts.lines",
    "transcript": "texts.transcript",
    "pipe": "texts.pipe",
    "fasttext": "texts.lines:read_fasttext",
    "vtt": "texts.captions",
    "srt": "texts.captions",
    "sbv": "texts.captions",
}

# Formats that span files. Each module has `read(files, options)`.
NATIVE_FORMATS = {name: f"native.{name}" for name in ("swda", "maptask", "ami", "dailydialog", "convokit")}

# A workbook is neither kind: it is one file of several tables.
FORMATS = ("xlsx", *FILE_FORMATS, *NATIVE_FORMATS)

SUFFIXES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".vtt": "vtt",
    ".srt": "srt",
    ".sbv": "sbv",
}


def reader(format: str) -> Callable[..., Iterator[Utterance | Batch]]:
    """The `read` function of a format."""
    name, _, function = (FILE_FORMATS | NATIVE_FORMATS)[format].partition(":")
    read: Callable[..., Iterator[Utterance | Batch]] = getattr(
        import_module(f"corpora_adapters.{name}"), function or "read"
    )
    return read
