"""Keep a CSV cell from running as a spreadsheet formula, in a way that reading can undo."""

import re

# Apostrophes that are already there are guarded too, so that taking one off is never ambiguous.
_FORMULA = re.compile(r"'*(?![+-][0-9]+(?:\.[0-9]+)?\Z)(?:[\t\r]|\s*[=+\-@])")


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would evaluate. Signed numbers are left alone."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """The inverse of `guard`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
