"""What format 2 adds to format 1, and keeps the `cues` line in step with it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from cuegrammar.syntax.conditions import conditions_in
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.fields import spelling_value
from cuegrammar.syntax.parser import Statement


class Addition(NamedTuple):
    name: str
    field: int


def addition_in(statement: Statement) -> Addition | None:
    """The first thing in a statement that format 1 lacks."""
    if statement.kind in ("smoothing", "ignore"):
        return Addition(statement.kind, 0)
    if statement.types[1:2] == ("NOT",):
        return Addition("test not", 1)
    if statement.kind == "alias":
        for at, field in enumerate(statement.fields[1:], 1):
            with suppress(RuleFileError):  # the header reports it
                if " " in spelling_value(field):
                    return Addition("a spelling of several tokens", at)
    for at, written in conditions_in(statement) if statement.types[-1:] == ("CONDITION",) else ():
        if written.kind and written.kind.format_version == 2:
            return Addition(written.operator, at)
    return None


def format_needed(statements: Iterable[Statement]) -> int:
    """The oldest format that has all these statements."""
    return 2 if any(map(addition_in, statements)) else 1


def with_format(line: str, statement: Statement, version: int) -> str:
    """The `cues` line with another number."""
    return line.replace(statement.fields[1], str(version), 1)
