"""What format 2 adds to format 1, and keeps the `cues` line in step with it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from cuegrammar.syntax.diagnostics import Fault
from cuegrammar.syntax.fields import spelling_value
from cuegrammar.syntax.parser import Statement

_ADDED_TERMINALS = {
    "SMOOTHING": "smoothing",
    "IGNORE": "ignore",
    "ECHO": "echo=",
    "PREVIOUS": "previous=",
    "NOT": "test not",
}


class Addition(NamedTuple):
    name: str
    field: int


def addition_in(statement: Statement) -> Addition | None:
    """The first thing in a statement that format 1 lacks."""
    if statement.kind == "alias":
        for at, field in enumerate(statement.fields[1:], 1):
            with suppress(Fault):  # the header reports it
                if " " in spelling_value(field):
                    return Addition("a spelling of several tokens", at)
    elif not _ADDED_TERMINALS.keys().isdisjoint(statement.types):
        at = next(at for at, terminal in enumerate(statement.types) if terminal in _ADDED_TERMINALS)
        return Addition(_ADDED_TERMINALS[statement.types[at]], at)
    return None


def format_needed(statements: Iterable[Statement]) -> int:
    """The oldest format that has all these statements."""
    return 2 if any(map(addition_in, statements)) else 1


def with_format(line: str, statement: Statement, version: int) -> str:
    """The `cues` line with another number."""
    return line.replace(statement.fields[1], str(version), 1)
