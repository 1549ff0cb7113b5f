"""Excel workbooks. Every visible sheet that has a header is read."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from corpora_adapters.errors import fault, listed
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.tables import grid
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.utterance import Utterance

_CURE = "save it again as .xlsx without a password, or as CSV"


def sheets(file: InputFile, options: Options) -> Iterator[Iterator[Utterance]]:
    """The utterances of each sheet. Sheets have dialogue ids of their own."""
    if not file.is_zip():
        raise fault(file.name, None, f"this is not an .xlsx workbook; {_CURE}")
    with _library_errors(file.name):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content()))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
        filled = {name: rows for name in names if (rows := _rows(workbook, name))}
    scores = {name: _best_header_score(rows, options) for name, rows in filled.items() if name not in hidden}
    best = max(scores.values(), default=0)
    chosen = [name for name, score in scores.items() if score == best][: None if best else 1]
    if skipped := [name for name in filled if name not in chosen]:
        options.note(f"{file.name}: skipped sheets that are hidden or lack the header: {listed(skipped)}")
    for name in chosen:
        numbered = ((line, [cell_text(cell) for cell in cells], cells) for line, cells in enumerate(filled[name], 1))
        yield grid.read(numbered, f"{file.name}[{name}]" if len(chosen) > 1 else file.name, options)


def _rows(workbook: CalamineWorkbook, name: str) -> list[list[object]]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    rows: list[list[object]] = [
        [cell.value if isinstance(cell, CellError) else cell for cell in row]
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ]
    # A cell merged downwards speaks for every row that it spans.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for below in range(top + 1, min(bottom + 1, len(rows))):
            if left >= len(rows[below]) or rows[below][left] != "" or rows[top][left] == "":
                break
            rows[below][left] = rows[top][left]
    margin = sheet.start[1] if sheet.start else 0
    return [row[margin:] for row in rows] if margin else rows


def _best_header_score(rows: list[list[object]], options: Options) -> int:
    filled = filter(any, ([cell_text(cell) for cell in row] for row in rows))
    return max((grid.header_score(cells, options) for cells in islice(filled, grid.HEADER_SEARCH_ROWS)), default=0)


@contextmanager
def _library_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a Rust panic is not an Exception
        if "limit" in str(error):
            cure = "delete stray cells far from the table, or save it as CSV"
            raise fault(name, None, f"a sheet is too large ({error}); {cure}") from error
        raise fault(name, None, f"this workbook is damaged ({error}); {_CURE}") from error
