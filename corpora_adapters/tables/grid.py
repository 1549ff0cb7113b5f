"""Rows of cells, from delimited text or a sheet: find the header, then read the rows below it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from corpora_adapters.clock import seconds
from corpora_adapters.errors import counted, fault
from corpora_adapters.options import Options
from corpora_adapters.tables.columns import Header, column_number, named_fields
from corpora_adapters.utterance import Utterance

Row = tuple[int, list[str], Sequence[object]]
"""A row's number, its cells as text, and its cells as they were stored."""

HEADER_SEARCH_ROWS = 30
SURE_HEADER = 3
BLANK_UTTERANCE_START = '"",,'
"""How a CSV row starts that is an utterance with nothing in any cell, unlike the `,,,` of a spreadsheet's gaps."""


class KeptCells(list[str]):
    """The cells of a row that counts even if all are empty."""


def header_score(cells: Sequence[str], options: Options) -> int:
    """0 without a name for text; 1 if that stands alone, as a title might; 2 beside others; 3 beside a known one."""
    fields = named_fields(cells, options)
    if "text" not in fields:
        return 0
    return SURE_HEADER if len(fields) > 1 else min(2, sum(1 for cell in cells if cell.strip()))


def read(rows: Iterable[Row], file: str, options: Options) -> Iterator[Utterance]:
    """The utterances of a table whose header may have titles above it."""
    rows = iter(rows)
    top: list[Row] = []
    scores: list[int] = []
    for row in islice((row for row in rows if any(map(str.strip, row[1])) or top), HEADER_SEARCH_ROWS):
        top.append(row)
        scores.append(header_score(row[1], options))
        if scores[-1] == SURE_HEADER:
            break
    if not top:
        return iter(())
    if not any(scores) and column_number(options.column("text") or "") is not None:
        options.note(f"{file}: found no header, so the first row is read as an utterance")
        numbers = [str(number) for number in range(1, max(len(row[1]) for row in top) + 1)]
        return _utterances(numbers, None, chain(top, rows), file, options)
    # Without a likely header, the error should show the names in the first full row.
    ranks = scores if any(scores) else [sum(map(bool, row[1])) for row in top]
    position = ranks.index(max(ranks))
    line, names, _ = top[position]
    if titles := sum(any(row[1]) for row in top[:position]):
        options.note(f"{file}: skipped {counted(titles, 'row')} above the header on line {line}")
    return _utterances(names, line, chain(top[position + 1 :], rows), file, options)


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


def _utterances(
    names: list[str], header_line: int | None, rows: Iterable[Row], file: str, options: Options
) -> Iterator[Utterance]:
    text_at, acts_at, speaker_at, dialogue_at, start_at, end_at = Header(names, file, header_line, options).layout()
    only_act_at = acts_at[0] if len(acts_at) == 1 else None
    keys, width, text_name = distinct(names), len(names), names[text_at]
    oddities = _Oddities()
    first_length = 0
    dialogue = act = None
    for line, cells, stored in rows:
        length = len(cells)
        if (length != width or not cells[text_at].strip()) and _is_gap(cells, width):
            oddities.add("skipped {} with nothing in any cell", line)
            continue
        first_length = first_length or length
        if length > width and (length != first_length or "".join(cells[width:]).strip()):
            cure = "put quotes round a cell that holds the separator"
            raise fault(file, line, f"this row has {length} cells but the header has {width}; {cure}")
        if length <= text_at:
            cure = "complete or remove it, or put quotes round a cell that holds a line break"
            raise fault(file, line, f"this row ends before its text, with {length} of {width} cells; {cure}")
        if length < width:
            oddities.add("took the missing cells of {} to be empty", line)
            cells, stored = cells + [""] * (width - length), [*stored, *[""] * (width - length)]
        text = cells[text_at]
        if text == text_name and width > 1 and [cell.lstrip("\ufeff") for cell in cells] == names:
            oddities.add("skipped {} repeating the header", line)
            continue
        if only_act_at is not None:
            act = cells[only_act_at]
        elif acts_at:
            act = next((cells[at] for at in acts_at if options.is_label(cells[at])), None)
        if dialogue_at is not None:
            if name := cells[dialogue_at].strip():
                dialogue = name
            elif dialogue is not None:
                oddities.add("gave {} with no dialogue the one above", line)
        speaker = None if speaker_at is None else cells[speaker_at].strip() or None
        utterance = Utterance(text, act, speaker, dialogue, file, line, dict(zip(keys, stored)))  # noqa: B905 (slow)
        if start_at is not None:
            utterance.start = seconds(cells[start_at])
            utterance.end = None if end_at is None else seconds(cells[end_at])
        yield utterance
    for wording, (count, first_line) in oddities.items():
        options.note(f"{file}: {wording.format(counted(count, 'row'))} (first on line {first_line})")


def _is_gap(cells: list[str], width: int) -> bool:
    is_empty_utterance = isinstance(cells, KeptCells) or len(cells) == width == 1
    return not is_empty_utterance and not "".join(cells).strip()


class _Oddities(dict[str, tuple[int, int]]):
    """The wording of a note -> how many rows it concerns, and the first of them."""

    def add(self, wording: str, line: int) -> None:
        count, first_line = self.get(wording, (0, line))
        self[wording] = count + 1, first_line
