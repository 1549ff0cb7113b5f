"""Rows of cells, from delimited text or a sheet: find the header, then read the rows below it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from corpora_adapters.clock import seconds
from corpora_adapters.errors import counted, fault
from corpora_adapters.options import Options
from corpora_adapters.tables.cells import trimmed
from corpora_adapters.tables.columns import Header, column_number, named_fields
from corpora_adapters.tables.label_columns import LabelColumns
from corpora_adapters.utterance import Batch, TableRows, in_groups

Row = tuple[int, list[str], Sequence[object]]
"""A row's number, its cells as text, and its cells as they were stored."""

HEADER_SEARCH_ROWS = 30
SURE_HEADER = 3
BLANK_UTTERANCE_START = '"",,'
"""How a CSV row starts that is an utterance with nothing in any cell, unlike the `,,,` of a spreadsheet's gaps."""


class Rows(NamedTuple):
    """Consecutive rows, with a sequence for each part of a `Row`."""

    lines: Sequence[int]
    cells: Sequence[list[str]]
    stored: Sequence[Sequence[object]]

    def after(self, count: int) -> Rows:
        return Rows(self.lines[count:], self.cells[count:], self.stored[count:])


def in_blocks(rows: Iterable[Row], *, live: bool = False) -> Iterator[Rows]:
    return (Rows(*zip(*group, strict=True)) for group in in_groups(rows, live=live))


class KeptCells(list[str]):
    """The cells of a row that counts even if all are empty."""


def header_score(cells: Sequence[str], options: Options) -> int:
    """0 without a name for text; 1 if that stands alone, as a title might; 2 beside others; 3 beside a known one."""
    fields = named_fields(cells, options)
    if "text" not in fields:
        return 0
    return SURE_HEADER if len(fields) > 1 else min(2, sum(1 for cell in cells if cell.strip()))


def read(blocks: Iterable[Rows], file: str, options: Options) -> Iterator[Batch]:
    """The utterances of a table whose header may have titles above it, a batch for each block of rows."""
    blocks = iter(blocks)
    top: list[Row] = []  # the rows that may be the header
    scores: list[int] = []
    for block, at in ((each, at) for each in blocks for at in range(len(each.lines))):
        if top or any(map(str.strip, block.cells[at])):
            top.append((block.lines[at], block.cells[at], block.stored[at]))
            scores.append(header_score(block.cells[at], options))
            if scores[-1] == SURE_HEADER or len(top) == HEADER_SEARCH_ROWS:
                blocks = chain([block.after(at + 1)], blocks)
                break
    if not top:
        return iter(())
    searched = [cells for _, cells, _ in top]
    if not any(scores) and column_number(options.column("text") or "") is not None:
        options.note(f"{file}: found no header, so the first row is read as an utterance")
        numbers = [str(number) for number in range(1, max(map(len, searched)) + 1)]
        return _Table(numbers, None, file, options).batches(chain(in_blocks(top), blocks))
    # Without a likely header, the error should show the names in the first full row.
    ranks = scores if any(scores) else [sum(map(bool, cells)) for cells in searched]
    position = ranks.index(max(ranks))
    line, names, _ = top[position]
    if titles := sum(map(any, searched[:position])):
        options.note(f"{file}: skipped {counted(titles, 'row')} above the header on line {line}")
    return _Table(names, line, file, options).batches(chain(in_blocks(top[position + 1 :]), blocks))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat, so that they can be the keys of a row."""
    uses: Counter[str] = Counter()
    keys: dict[str, None] = {}
    for name in names:
        key = name
        while key in keys:
            uses[name] += 1
            key = f"{name} ({uses[name] + 1})"
        keys[key] = None
    return list(keys)


class _Table:
    """Reads the rows below a header. A block of regular rows is taken a column at a time, with no loop in Python."""

    def __init__(self, names: list[str], header_line: int | None, file: str, options: Options) -> None:
        self._names, self._keys, self._file, self._options = names, distinct(names), file, options
        self._layout = Header(names, file, header_line, options).layout()
        self._label_columns = LabelColumns(file, options)
        self._first_length = 0
        self._in_milliseconds: bool | None = None
        self._dialogue: str | None = None
        self._oddities: dict[str, tuple[int, int]] = {}
        """The wording of a note -> how many rows it concerns, and the first of them."""

    def batches(self, blocks: Iterable[Rows]) -> Iterator[Batch]:
        for block in blocks:
            for rows in [block] if self._is_regular(block.cells) else in_blocks(self._mended(block)):
                self._first_length = self._first_length or len(self._names)
                yield self._batch(rows)
        self._label_columns.finish()
        for wording, (count, first_line) in self._oddities.items():
            self._options.note(f"{self._file}: {wording.format(counted(count, 'row'))} (first on line {first_line})")

    def _is_regular(self, rows: Sequence[list[str]]) -> bool:
        if set(map(len, rows)) != {len(self._names)}:
            return False
        texts = list(map(itemgetter(self._layout.text), rows))
        return self._names[self._layout.text] not in texts and all(map(str.strip, texts))

    def _mended(self, block: Rows) -> Iterator[Row]:
        """The rows that are utterances, each as wide as the header."""
        names, width, text_at = self._names, len(self._names), self._layout.text
        for line, cells, stored in zip(*block, strict=True):
            length = len(cells)
            if (length != width or not cells[text_at].strip()) and _is_gap(cells, width):
                self._count("skipped {} with nothing in any cell", line)
                continue
            self._first_length = self._first_length or length
            if length > width and (length != self._first_length or "".join(cells[width:]).strip()):
                cure = "put quotes round a cell that holds the separator"
                raise fault(self._file, line, f"this row has {length} cells but the header has {width}; {cure}")
            if length <= text_at:
                cure = "complete or remove it, or put quotes round a cell that holds a line break"
                raise fault(self._file, line, f"this row ends before its text, with {length} of {width} cells; {cure}")
            if length < width:
                self._count("took the missing cells of {} to be empty", line)
            if length != width:
                padding = [""] * (width - length)
                cells, stored = cells[:width] + padding, [*stored[:width], *padding]
            if width > 1 and cells[text_at] == names[text_at] and [cell.lstrip("\ufeff") for cell in cells] == names:
                self._count("skipped {} repeating the header", line)
            else:
                yield line, cells, stored

    def _batch(self, rows: Rows) -> Batch:
        layout = self._layout
        lines, cells, stored = rows
        columns = [list(map(itemgetter(at), cells)) for at in range(len(self._names))]
        batch = Batch.of_texts(columns[layout.text], self._file, lines)
        own = columns if stored is cells else list(zip(*stored, strict=True))
        batch.columns = TableRows(self._keys, own.__getitem__)
        batch.act = self._label_columns.pick_all([columns[at] for at in layout.acts if at is not None]) or batch.act
        if layout.speaker is not None:
            batch.speaker = trimmed(columns[layout.speaker])
        if layout.dialogue is not None:
            batch.dialogue = self._dialogues(list(map(str.strip, columns[layout.dialogue])), lines)
        if layout.start is not None:
            batch.start = list(map(seconds, columns[layout.start]))
        if layout.start is not None and layout.end is not None:
            batch.end = list(map(seconds, columns[layout.end]))
            if self._in_milliseconds is None:
                self._in_milliseconds = _are_milliseconds(batch)
            if self._in_milliseconds:
                batch.start, batch.end = (
                    [time and time / 1000 for time in times] for times in (batch.start, batch.end)
                )
        return batch

    def _dialogues(self, names: list[str], lines: Sequence[int]) -> Sequence[str | None]:
        if all(names):
            self._dialogue = names[-1]
            return names
        filled = []
        for name, line in zip(names, lines, strict=True):
            if not name and self._dialogue is not None:
                self._count("gave {} with no dialogue the one above", line)
            self._dialogue = name or self._dialogue
            filled.append(self._dialogue)
        return filled

    def _count(self, wording: str, line: int) -> None:
        count, first_line = self._oddities.get(wording, (0, line))
        self._oddities[wording] = count + 1, first_line


def _are_milliseconds(batch: Batch) -> bool:
    """Whether the times are whole numbers that, as seconds, would make most utterances last for minutes."""
    spans = [end - start for start, end in zip(batch.start, batch.end, strict=True) if start is not None and end]
    return all(span.is_integer() for span in spans) and 2 * sum(span > 150 for span in spans) > len(spans)


def _is_gap(cells: list[str], width: int) -> bool:
    is_empty_utterance = isinstance(cells, KeptCells) or len(cells) == width == 1
    return not is_empty_utterance and not "".join(cells).strip()
