"""Cell values as text, and as text that no spreadsheet will run."""

import datetime
import re
from collections.abc import Callable, Sequence
from types import NoneType
from typing import Any, TypeVar

Converted = TypeVar("Converted")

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


def each_once(convert: Callable[[Any], Converted], cells: Sequence[object]) -> list[Converted]:
    """The cells converted, a call for each distinct value, unless types mix: `1`, `1.0` and `True` are equal."""
    kinds = set(map(type, cells)) - {str, NoneType}
    if kinds and kinds not in ({int}, {float}):
        return list(map(convert, cells))
    converted = {cell: convert(cell) for cell in set(cells)}
    return list(map(converted.__getitem__, cells))


def trimmed(names: Sequence[str]) -> Sequence[str | None]:
    """The names without outer spaces, and None for a blank."""
    changes = {name: name.strip() or None for name in set(names) if not name or name != name.strip()}
    return list(map(changes.get, names, names)) if changes else names


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would evaluate. Signed numbers are left alone."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """The inverse of `guard`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
