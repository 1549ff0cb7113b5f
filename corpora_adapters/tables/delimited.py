"""CSV and TSV. The separator is whichever one makes a header of one of the first lines."""

import re
from collections import deque
from collections.abc import Iterator
from importlib.util import find_spec, module_from_spec
from itertools import chain
from typing import Any, NamedTuple

from corpora_adapters import limits
from corpora_adapters.errors import CorpusError, fault
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.tables import grid
from corpora_adapters.tables.cells import unguard
from corpora_adapters.tables.columns import name_key
from corpora_adapters.utterance import BATCH_ROWS, Batch, TableRows, Utterance, one_by_one

_DELIMITERS = "\t;|,"  # in a tie, the one least likely to be part of the text
_NO_DELIMITER = "\x1f"  # for a single column, whose commas belong to the text
_SEGMENT_COLUMNS = {"start", "end", "text"}  # Whisper's, and whisper.cpp's
_MAYBE_GUARDED = re.compile(r"'(?<![\w.?!]')[\s=+\-@]")


def _own_csv_module() -> Any:
    """The limit on a cell's length belongs to the module, so we load our own and leave the host's alone."""
    spec: Any = find_spec("_csv")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(limits.CELL_CHARACTERS)
    return module


_csv = _own_csv_module()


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


def cells_of(line: str, delimiter: str, *, spaced: bool = False) -> list[str]:
    """Those at the start of one line, for judging what a file is."""
    cells: list[str] = next(_csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=spaced))
    return cells


def read(file: InputFile, options: Options) -> Iterator[Utterance | Batch]:
    batches = _batches(file, options)
    first = next(batches, None)
    if first is None:
        return
    rest = chain([first], batches)
    if (
        isinstance(first.columns, TableRows)
        and set(map(name_key, first.columns.names)) - {"speaker", ""} == _SEGMENT_COLUMNS
    ):
        from corpora_adapters.json_data import segments

        yield from segments.of_table(list(one_by_one(rest)), file.stem, options)
    else:
        yield from rest


def _batches(file: InputFile, options: Options) -> Iterator[Batch]:
    dialect = _dialect([line for line in file.head() if line.strip()], options)
    delimiter = _NO_DELIMITER if dialect.score == 1 else dialect.delimiter
    if delimiter in ",;":
        return grid.read(strict_rows(file, delimiter, spaced=dialect.spaced), file.name, options)
    return grid.read(grid.in_blocks(loose_rows(file, delimiter), live=file.live), file.name, options)


def strict_rows(file: InputFile, delimiter: str, *, spaced: bool = False) -> Iterator[grid.Rows]:
    """Rows in which every quote must be in its place, in blocks as their lines arrive."""
    lines: list[str] = []  # those that have arrived, from the block's first on
    ended = False

    def arrivals() -> Iterator[list[str]]:
        nonlocal ended
        for batch in file.line_batches():
            lines.extend(batch)
            yield batch
        ended = True

    reader = _csv.reader(chain.from_iterable(arrivals()), delimiter=delimiter, skipinitialspace=spaced, strict=True)
    while not ended:
        numbers: list[int] = []
        rows: list[list[str]] = []
        first = line = reader.line_num + 1
        next_block = 0
        try:
            for cells in reader:
                numbers.append(line)
                rows.append(cells)
                line = reader.line_num + 1
                next_block = next_block or first + min(len(lines), BATCH_ROWS)
                if line >= next_block:
                    break
        except _csv.Error as error:
            raise _malformed(file, line, lines[line - first : reader.line_num + 1 - first], ended) from error
        text = "".join(lines[: line - first])
        if _MAYBE_GUARDED.search(text) or grid.BLANK_UTTERANCE_START in text:
            rows = [_as_written(cells, lines[number - first]) for number, cells in zip(numbers, rows, strict=True)]
        del lines[: line - first]
        yield grid.Rows(numbers, rows, rows)


def _as_written(cells: list[str], first_line: str) -> list[str]:
    """A row with what writing CSV has added to it undone."""
    if first_line.startswith(grid.BLANK_UTTERANCE_START):
        cells = grid.KeptCells(cells)
    if "\0'" in "\0" + "\0".join(cells):
        cells[:] = map(unguard, cells)
    return cells


def loose_rows(file: InputFile, delimiter: str) -> Iterator[grid.Row]:
    """Rows of a format that is written both with quoting and without. Quotes that make no sense as such are text."""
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
        if len(taken) > 1 or "'" in first:
            cells = list(map(unguard, cells))
        yield line, cells, cells
        line += len(taken)
        taken.clear()


def _quoted_row(lines: Iterator[str], delimiter: str) -> list[str] | None:
    try:
        cells: list[str] = next(_csv.reader(lines, delimiter=delimiter, strict=True))
    except _csv.Error:
        return None
    # Two stray quotes on different lines would swallow the rows between them.
    swallows_rows = any("\n" in cell and cell.count(delimiter) >= max(1, len(cells) - 1) for cell in cells)
    return None if swallows_rows else cells


def _dialect(lines: list[str], options: Options) -> _Dialect:
    lines = [line[:100_000] for line in lines[: grid.HEADER_SEARCH_ROWS]]
    best = _Dialect(0, max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines)), spaced=False)
    for line in lines:
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            cells = cells_of(line, delimiter, spaced=True)
            if len(cells) == 1 and any(mark in line for mark in _DELIMITERS):
                continue  # a name's key ignores punctuation, so `,text` would pass for a single column
            score = grid.header_score(cells, options)
            score = max(score, 2) if score and len(cells) > 1 else score
            if score > best.score:
                best = _Dialect(score, delimiter, spaced=f"{delimiter} " in line)
        if best.score == grid.SURE_HEADER:
            break
    return best


def _malformed(file: InputFile, line: int, row_lines: list[str], ended: bool) -> CorpusError:
    if ended:
        problem = "a quote opens here and never closes; close it, or save the file again if it is cut off"
    elif sum(map(len, row_lines)) > limits.CELL_CHARACTERS:
        problem = f"a cell has over {limits.CELL_CHARACTERS:,} characters; split it, or close its quote"
    else:
        problem = 'a quote is out of place in this row; put quotes round the whole cell and write "" for each inside'
    return fault(file.name, line, problem)
