"""Cell values as text."""

import datetime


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
