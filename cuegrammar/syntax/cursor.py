"""The statement that is being read, and the errors found so far."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.limits import MAX_DISTINCT_VALUES
from cuegrammar.syntax.parser import BLANK

Diagnose = Callable[[int, Diagnostic, int], Diagnostic]  # places a problem at a field of a line


class Cursor:
    def __init__(self, diagnose: Diagnose) -> None:
        self.line = 0
        self.statement = BLANK
        self.errors: list[Diagnostic] = []
        self.diagnose = diagnose
        self._distinct: defaultdict[str, set[Hashable]] = defaultdict(set)

    @property
    def at_fault(self) -> bool:
        """Whether an error has been reported on this line."""
        return bool(self.errors) and self.errors[-1].line == self.line

    def report(self, code: str, message: str, hint: str, at: int = 0) -> None:
        """Report an error at a field, and read on."""
        self.errors.append(self.diagnose(self.line, Diagnostic(code, message, hint), at))

    def refusal(self, code: str, message: str, hint: str, at: int = 0) -> RuleFileError:
        """An error at a field, to be raised where the rest of the statement cannot be read."""
        return RuleFileError([self.diagnose(self.line, Diagnostic(code, message, hint), at)])

    def value[Value](self, at: int, convert: Callable[..., Value], *arguments: Any) -> Value:
        """The value of a field; if it is faulty, the error is reported and None stands in."""
        try:
            return convert(self.statement.fields[at], *arguments)
        except RuleFileError as refusal:
            self.errors.append(self.diagnose(self.line, refusal.diagnostics[0], at))
            return None  # type: ignore[return-value]

    def count_distinct(self, what: str, values: Iterable[Hashable]) -> None:
        """Report the line on which the file first has too many of something."""
        seen = self._distinct[what]
        was_within = len(seen) <= MAX_DISTINCT_VALUES
        seen.update(values)
        if was_within and len(seen) > MAX_DISTINCT_VALUES:
            self.report("limit", f"the file has too many {what}", f"the limit is {MAX_DISTINCT_VALUES:,}")
