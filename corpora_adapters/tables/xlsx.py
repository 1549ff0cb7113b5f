"""Excel workbooks. Every visible sheet that has a header is read."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from corpora_adapters.errors import fault, listed
from corpora_adapters.inputs.archives import archive_files
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.tables import grid
from corpora_adapters.tables.cells import cell_text
from corpora_adapters.tables.columns import named_fields
from corpora_adapters.utterance import Batch

_CODEBOOK = re.compile(r"(?i)code ?b[ou]|kodier|coding (scheme|manual|guide)|^(codes|legende?|key|tag ?set)$")
_DEFINITION = re.compile(r"(?i)descri|defini|beschreib|meaning|example")
_CURE = "save it again as .xlsx without a password, or as CSV"


def sheets(file: InputFile, options: Options, among_others: bool) -> Iterator[tuple[str | None, Iterator[Batch]]]:
    """The utterances of each sheet, after the dialogue of its rows that name none."""
    filled, hidden = _load(file)
    headers = {name: _header(rows, options) for name, rows in filled.items() if name not in hidden}
    tables = {name: header for name, header in headers.items() if grid.header_score(header, options)}
    largest = max(tables, key=lambda name: len(filled[name]), default="")
    codebooks = [name for name in tables if _is_codebook(name, tables[name], filled[name], tables[largest], options)]
    ruled_out = codebooks if len(codebooks) < len(tables) else []
    scores = {name: grid.header_score(header, options) for name, header in headers.items() if name not in ruled_out}
    best = max(scores.values(), default=0)
    chosen = [name for name, score in scores.items() if score == best][: None if best else 1]
    if skipped := [name for name in filled if name not in chosen]:
        options.note(
            f"{file.name}: skipped sheets that are hidden, describe the labels or lack the header: {listed(skipped)}"
        )
    for name in chosen:
        rows = grid.in_blocks((line, list(map(cell_text, cells)), cells) for line, cells in enumerate(filled[name], 1))
        if len(chosen) == 1:
            yield file.stem if among_others else None, grid.read(rows, file.name, options)
        else:
            yield f"{file.stem}[{name}]" if among_others else name, grid.read(rows, f"{file.name}[{name}]", options)


def first_rows(file: InputFile) -> list[list[str]]:
    return [list(map(cell_text, rows[0])) for rows in _load(file)[0].values()]


def _load(file: InputFile) -> tuple[dict[str, list[list[object]]], set[str]]:
    """The rows of each sheet that has any, and the names of the hidden sheets."""
    if not file.is_zip():
        raise fault(file.name, None, f"this is not an .xlsx workbook; {_CURE}")
    archive_files(file)  # refuses one that expands past the limits
    with _library_errors(file.name):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content()))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
        return {name: rows for name in names if (rows := _rows(workbook, name))}, hidden


def _rows(workbook: CalamineWorkbook, name: str) -> list[list[object]]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    rows: list[list[object]] = [
        [cell if type(cell) is str else _value(cell) for cell in row]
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


def _value(cell: object) -> object:
    """An error as its text, and a whole number without the fraction that a workbook gives every number."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return cell.value if isinstance(cell, CellError) else cell


def _header(rows: list[list[object]], options: Options) -> list[str]:
    filled = filter(any, ([cell_text(cell) for cell in row] for row in rows))
    return max(islice(filled, grid.HEADER_SEARCH_ROWS), key=lambda cells: grid.header_score(cells, options), default=[])


def _is_codebook(
    name: str, header: list[str], rows: list[list[object]], usual_header: list[str], options: Options
) -> bool:
    """Whether a sheet describes the labels: nobody speaks in it, and it says so or has each label once."""
    if named_fields(header, options) & {"speaker", "dialogue"}:
        return False
    if _CODEBOOK.search(name):
        return True
    at = next((at for at, cell in enumerate(header) if "act" in named_fields([cell], options)), None)
    labels = [] if at is None else [row[at] for row in rows if row[at] != ""]
    each_once = len(labels) == len(set(labels)) > 1
    return each_once and (
        any(map(_DEFINITION.match, header)) or (header != usual_header and sum(map(bool, header)) > 2)
    )


@contextmanager
def _library_errors(name: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # a Rust panic is not an Exception
        cure = f"delete any stray cells far from the table, or {_CURE}"
        raise fault(name, None, f"this workbook is damaged or too large ({error}); {cure}") from error
