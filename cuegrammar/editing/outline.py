"""Which lines of a file belong together."""

from typing import NamedTuple

from cuegrammar.syntax.document import Document
from cuegrammar.syntax.fields import name_value


class Entry(NamedTuple):
    """A statement with the comment lines directly above it; or a blank line, or a comment line that stands alone."""

    first: int
    line: int
    kind: str  # the statement's, or "blank", or "comment"
    act: str | None  # None in the header


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def first_line_of(document: Document, line: int) -> int:
    """Where the comments of the statement on this line begin."""
    statements, lines = document.statements, document.lines
    first = line
    while first > 1 and statements[first - 2].kind == "blank" and statements[first - 2].comment:
        if statements[line - 1].kind == "act" and len(indent_of(lines[first - 2])) > len(indent_of(lines[line - 1])):
            break  # indented deeper than the `act` line, it closes the block above
        first -= 1
    return first


def entries_of(document: Document) -> list[Entry]:
    """Every line of a valid file, each in one entry."""
    entries: list[Entry] = []
    act = None
    for line, statement in enumerate(document.statements, 1):
        if statement.kind == "blank":
            entries.append(Entry(line, line, "comment" if statement.comment else "blank", act))
            continue
        if statement.kind == "act":
            act = name_value(statement.fields[1])
        first = first_line_of(document, line)
        del entries[len(entries) - (line - first) :]
        entries.append(Entry(first, line, statement.kind, act))
    return entries
