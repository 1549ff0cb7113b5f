"""The statement that is being read, and the faults found so far."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from cuegrammar.syntax.diagnostics import Fault
from cuegrammar.syntax.limits import MAX_DISTINCT_VALUES
from cuegrammar.syntax.parser import BLANK

Value = TypeVar("Value")


class Cursor:
    def __init__(self) -> None:
        self.line = 0
        self.statement = BLANK
        self.faults: list[tuple[int, Fault]] = []
        self._distinct: defaultdict[str, set[Hashable]] = defaultdict(set)

    @property
    def at_fault(self) -> bool:
        """Whether a fault has been reported on this line."""
        return bool(self.faults) and self.faults[-1][0] == self.line

    def report(self, fault: Fault) -> None:
        self.faults.append((self.line, fault))

    def value(self, at: int, convert: Callable[..., Value], *arguments: Any) -> Value:
        """The value of a field; if it is faulty, the fault is reported and None stands in."""
        try:
            return convert(self.statement.fields[at], *arguments)
        except Fault as fault:
            self.report(Fault(fault.code, fault.message, fault.hint, at))  # a copy, which keeps no traceback alive
            return None  # type: ignore[return-value]

    def count_distinct(self, what: str, values: Iterable[Hashable]) -> None:
        """Report the line on which the file first has too many of something."""
        seen = self._distinct[what]
        was_within = len(seen) <= MAX_DISTINCT_VALUES
        seen.update(values)
        if was_within and len(seen) > MAX_DISTINCT_VALUES:
            self.report(Fault("limit", f"the file has too many {what}", f"the limit is {MAX_DISTINCT_VALUES:,}"))
