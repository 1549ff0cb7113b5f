"""CSV and TSV. The separator is whichever one makes a header of one of the first lines."""

import csv
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from corpora_adapters import limits
from corpora_adapters.errors import CorpusError, fault
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.tables import grid
from corpora_adapters.tables.cells import unguard
from corpora_adapters.utterance import Utterance

_DELIMITERS = "\t;|,"  # in a tie, the one least likely to be part of the text
_NO_DELIMITER = "\x1f"  # for a single column, whose commas belong to the text


class _Dialect(NamedTuple):
    score: int
    delimiter: str
    spaced: bool
    """Whether a space follows each delimiter, as people type it."""


def fits(lines: list[str], options: Options) -> bool:
    """Whether the first lines of a file without a telling name include a header."""
    dialect = _dialect(lines, options)
    if dialect.score == grid.SURE_HEADER:
        return True
    first = _dialect(lines[:1], options)
    return first.score == 2 and not first.spaced


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    dialect = _dialect([line for line in file.head() if line.strip()], options)
    if dialect.score == 1:
        return grid.read(loose_rows(file, _NO_DELIMITER), file.name, options)
    if dialect.delimiter in "\t|":
        return grid.read(loose_rows(file, dialect.delimiter), file.name, options)
    return grid.read(strict_rows(file, dialect.delimiter, spaced=dialect.spaced), file.name, options)


def strict_rows(file: InputFile, delimiter: str, *, spaced: bool = False) -> Iterator[grid.Row]:
    """Rows in which every quote must be in its place."""
    _allow_long_cells()
    last_line = ""
    lines = (last_line := text for text in file.lines())
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced, strict=True)
    line = 1
    try:
        for cells in reader:
            if "\0'" in "\0" + "\0".join(cells):
                cells = [unguard(cell) for cell in cells]
            if last_line.startswith(grid.BLANK_UTTERANCE_START):
                cells = grid.KeptCells(cells)
            yield line, cells, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise _malformed(file, line, error) from error


def loose_rows(file: InputFile, delimiter: str) -> Iterator[grid.Row]:
    """Rows of a format that is written both with quoting and without. Quotes that make no sense as such are text."""
    _allow_long_cells()
    lines = file.lines()
    taken: list[str] = []
    put_back: deque[str] = deque()

    def take() -> str:
        taken.append(put_back.popleft() if put_back else next(lines, ""))
        return taken[-1]

    line = 1
    while first := take():
        cells = None
        if '"' in first:
            put_back.appendleft(taken.pop())
            cells = _quoted_row(iter(take, ""), delimiter)
        if cells is None:
            put_back.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = first.rstrip("\r\n").split(delimiter) if first.strip("\r\n") else []
        cells = [unguard(cell) for cell in cells]
        yield line, cells, cells
        line += len(taken)
        taken.clear()


def _quoted_row(lines: Iterator[str], delimiter: str) -> list[str] | None:
    try:
        cells = next(csv.reader(lines, delimiter=delimiter, strict=True))
    except csv.Error:
        return None
    # Two stray quotes on different lines would swallow the rows between them.
    swallows_rows = any("\n" in cell and cell.count(delimiter) >= max(1, len(cells) - 1) for cell in cells)
    return None if swallows_rows else cells


def _dialect(lines: list[str], options: Options) -> _Dialect:
    lines = [line[:100_000] for line in lines[: grid.HEADER_SEARCH_ROWS]]
    best = _Dialect(0, max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines)), spaced=False)
    for line in lines:
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if len(cells) == 1 and any(mark in line for mark in _DELIMITERS):
                continue  # a name's key ignores punctuation, so `,text` would pass for a single column
            score = grid.header_score(cells, options)
            score = max(score, 2) if score and len(cells) > 1 else score
            if score > best.score:
                best = _Dialect(score, delimiter, spaced=f"{delimiter} " in line)
        if best.score == grid.SURE_HEADER:
            break
    return best


def _allow_long_cells() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))


def _malformed(file: InputFile, line: int, error: csv.Error) -> CorpusError:
    if "limit" in str(error):
        problem = f"a cell has over {limits.CELL_CHARACTERS:,} characters; split it, or close its quote"
    elif "end of data" in str(error):
        problem = "a quote opens here and never closes; close it, or save the file again if it is cut off"
    else:
        problem = 'a quote is out of place in this row; put quotes round the whole cell and write "" for each inside'
    return fault(file.name, line, problem)
