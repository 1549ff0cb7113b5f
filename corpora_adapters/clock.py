"""Times as people and programs write them."""

import math
import re

CLOCK = r"(?:[0-9]{1,4}:)?[0-9]{1,3}:[0-9]{1,2}(?:[.,][0-9]{1,9})?"
_TIME = re.compile(rf"{CLOCK}|[0-9]{{1,12}}(?:\.[0-9]{{1,20}})?")


def seconds(time: object) -> float | None:
    """A number, or text such as `1.5`, `01:30` or `00:01:30,250`, in seconds; None for anything else."""
    if isinstance(time, float) and math.isfinite(time):
        return time
    if not _TIME.fullmatch(written := str(time).strip()):
        return None
    total = 0.0
    for part in written.replace(",", ".").split(":"):
        total = total * 60 + float(part)
    return round(total, 6)
