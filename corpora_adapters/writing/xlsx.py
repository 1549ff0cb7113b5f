"""Excel workbooks, in which text is always stored as text."""

import datetime
import math
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any

import xlsxwriter

from corpora_adapters.advice import option
from corpora_adapters.errors import fault
from corpora_adapters.tables.cells import cell_text

_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_576, 16_384, 32_767
_LARGEST_EXACT_NUMBER = 10**15
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def write_xlsx(table: Iterable[Sequence[object]], stream: IO[bytes]) -> None:
    # In a folder of its own, so that an error leaves no scratch files and no half-written output.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.xlsx")
        settings = {"constant_memory": True, "tmpdir": folder, "remove_timezone": True, "use_zip64": True}
        with xlsxwriter.Workbook(path, settings) as workbook:
            formats = {kind: workbook.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()}
            sheet = workbook.add_worksheet()
            sheet.freeze_panes(1, 0)
            for row, cells in enumerate(table):
                if row >= _MOST_ROWS or len(cells) > _MOST_COLUMNS:
                    problem = f"a sheet holds at most {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns"
                    raise fault("xlsx output", None, f"{problem}; use {option('to', 'csv')}")
                for column, cell in enumerate(cells):
                    _write_cell(sheet, row, column, cell, formats)
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, stream)


def _write_cell(sheet: Any, row: int, column: int, cell: object, formats: dict[Any, object]) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(row, column, cell)
    elif isinstance(cell, int | float) and abs(cell) < _LARGEST_EXACT_NUMBER and math.isfinite(cell):
        sheet.write_number(row, column, cell)
    elif type(cell) in formats:
        sheet.write_datetime(row, column, cell, formats[type(cell)])
    elif text := cell_text(cell).encode(errors="backslashreplace").decode():
        if (length := len(text.encode("utf-16le")) // 2) > _MOST_CHARACTERS:
            problem = f"row {row + 1:,} has {length:,} characters in a cell, and Excel holds {_MOST_CHARACTERS:,}"
            emoji = " (an emoji counts as two)" if length > len(text) else ""
            raise fault("xlsx output", None, f"{problem}{emoji}; use {option('to', 'csv')}")
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this in as raw XML
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
