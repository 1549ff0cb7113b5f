"""CSV in UTF-8, in which no cell is a formula."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import IO

from corpora_adapters.errors import printable
from corpora_adapters.tables.cells import EachOnce, cell_text, guard
from corpora_adapters.tables.grid import BLANK_UTTERANCE_START
from corpora_adapters.writing.table import Column

_MAYBE_FORMULA = re.compile(r"\0['\s=+\-@]")


def write_csv(table: Iterable[list[Column]], stream: IO[bytes], *, flush: bool) -> None:
    on_terminal = stream.isatty()
    converters: dict[int, EachOnce[str]] = defaultdict(lambda: EachOnce(cell_text))
    for block in table:
        columns = [_texts(cells, converters[at]) for at, cells in enumerate(block)]
        if on_terminal:
            columns = [list(map(printable, cells)) for cells in columns]
        text = io.StringIO()
        writer = csv.writer(text)
        if len(columns) > 2 and "" in columns[0]:
            for row in zip(*columns, strict=True):
                if not row[0] and not "".join(row).strip():
                    text.write(BLANK_UTTERANCE_START.rstrip(","))
                writer.writerow(row)
        else:
            writer.writerows(zip(*columns, strict=True))
        stream.write(text.getvalue().encode(errors="backslashreplace"))
        if flush:
            stream.flush()


def _texts(cells: Column, as_text: EachOnce[str]) -> Sequence[str]:
    texts: Sequence[str] = cells if set(map(type, cells)) == {str} else as_text(cells)  # type: ignore[assignment]
    return list(map(guard, texts)) if _MAYBE_FORMULA.search("\0" + "\0".join(texts)) else texts
