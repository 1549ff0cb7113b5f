"""CSV in UTF-8, in which no cell is a formula."""

import csv
from collections.abc import Iterable
from typing import IO

from corpora_adapters.errors import printable
from corpora_adapters.tables.cells import cell_text, guard


class _Utf8Sink:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def write(self, line: str) -> None:
        self._stream.write(line.encode(errors="backslashreplace"))


def write_csv(table: Iterable[list[object]], stream: IO[bytes], *, flush: bool) -> None:
    writer = csv.writer(_Utf8Sink(stream))
    on_terminal = stream.isatty()
    for row in table:
        cells = [cell if type(cell) is str else cell_text(cell) for cell in row]
        cells = [cell if cell[:1].isalnum() else guard(cell) for cell in cells]
        if len(cells) > 2 and not cells[0] and not "".join(cells).strip():
            stream.write(b'""')  # see grid.BLANK_UTTERANCE_START
        writer.writerow(map(printable, cells) if on_terminal else cells)
        if flush:
            stream.flush()
