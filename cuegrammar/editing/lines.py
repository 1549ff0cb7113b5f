"""Changes within one line."""

from collections.abc import Sequence
from itertools import pairwise

from cuegrammar.editing.outline import indent_of
from cuegrammar.model.rule import Rule
from cuegrammar.syntax.conditions import PRIORITY, conditions_in
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import Statement, content_of, spans_of
from cuegrammar.syntax.printer import lay_out, number_fields

NUMBERS = ("PREDICTIVITY", "COUNT", "WEIGHT")


def fields_of(statement: Statement, *types: str) -> list[str]:
    """The fields of these types, as written."""
    return [field for kind, field in zip(statement.types, statement.fields, strict=True) if kind in types]


def conditions_of(statement: Statement) -> list[str]:
    """A rule's conditions as written, whatever their kind. A priority is not one."""
    return [statement.fields[at] for at, written in conditions_in(statement) if written.kind is not PRIORITY]


def priority_of(statement: Statement) -> list[str]:
    return [statement.fields[at] for at, written in conditions_in(statement) if written.kind is PRIORITY]


def renumbered(document: Document, rule: Rule) -> str:
    """The line `rule.line`, without its end, with the numbers of this scored rule."""
    statement = document.statements[(rule.line or 0) - 1]
    opening = fields_of(statement, "OFF", "PATTERN", "ANY")
    return with_fields(document, rule.line or 0, [*opening, *number_fields(rule), *conditions_of(statement)])


def with_fields(document: Document, line: int, fields: Sequence[str]) -> str:
    """A line with other fields, without its end. It keeps its comment, and its layout, canonical or not."""
    statement, text = document.statements[line - 1], content_of(document.lines[line - 1])
    if text == lay_out(statement.kind, statement.fields, statement.comment):
        return lay_out(statement.kind, fields, statement.comment)
    spans = spans_of(text, statement.fields)
    gaps = [text[end:start] for (_, end), (start, _) in pairwise(spans)]
    if len(fields) != len(spans):
        gap_before = dict(zip(statement.fields[1:], gaps, strict=True))
        usual = min(gaps[-2:], key=len, default=" ")
        gaps = [" " if before == "off" else gap_before.get(field, usual) for before, field in pairwise(fields)]
    spaced = (gap + field for gap, field in zip([indent_of(text), *gaps], fields, strict=True))
    return "".join(spaced) + text[spans[-1][1] :]


def with_comment(text: str, statement: Statement, comment: str | None) -> str:
    """A line, without its end, with another comment."""
    if comment == statement.comment:
        return text
    code = text.removesuffix(statement.comment or "")
    if comment and statement.comment:
        return code + comment
    return code.rstrip(" \t") + (f"  {comment}" if comment else "")


def commented_out(text: str) -> str:
    """What is left of a line that goes while its comments stay, so that they still make sense."""
    indent = indent_of(text)
    return f"{indent}# {text.removeprefix(indent)}"
