"""Cell values as text, and as text that no spreadsheet will run."""

import datetime
import re
from collections.abc import Callable, Sequence
from types import NoneType
from typing import Any

_MOST_KEPT = 5000

# Apostrophes that are already there are guarded too, so that taking one off is never ambiguous.
_FORMULA = re.compile(r"'*(?![+-][0-9]+(?:\.[0-9]+)?\Z)(?:[\t\r]|\s*[=+\-@])")


def cell_text(cell: object) -> str:
    """What a cell says. Whole numbers lose the `.0` that spreadsheets and frames give them; a blank is empty."""
    if isinstance(cell, str):
        return cell
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):  # pandas's own blanks
        return ""
    if isinstance(cell, float):
        return "" if cell != cell else str(int(cell)) if cell.is_integer() else str(cell)
    if isinstance(cell, dict | list | tuple):
        import json

        return json.dumps(cell, ensure_ascii=False, default=str)
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ")
    return str(cell)


class EachOnce[Converted](dict[object, Converted]):
    """Converts columns, with one call for each distinct value."""

    def __init__(self, convert: Callable[[Any], Converted]) -> None:
        super().__init__()
        self._convert = convert
        self._kinds: set[type] = set()

    def __call__(self, cells: Sequence[object]) -> list[Converted]:
        self._kinds |= set(map(type, cells)) - {str, NoneType}
        if self._kinds and self._kinds not in ({int}, {float}):  # as keys, 1, 1.0 and True would be one
            return list(map(self._convert, cells))
        if len(self) > _MOST_KEPT:
            self.clear()
        return list(map(self.__getitem__, cells))

    def __missing__(self, cell: object) -> Converted:
        converted = self[cell] = self._convert(cell)
        return converted


def trimmed(names: Sequence[str]) -> Sequence[str | None]:
    """The names without outer spaces, and None for a blank."""
    changes = {name: name.strip() or None for name in set(names) if not name or name != name.strip()}
    return list(map(changes.get, names, names, strict=True)) if changes else names


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would evaluate. Signed numbers are left alone."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """The inverse of `guard`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
