"""Changes within one line."""

from collections.abc import Sequence
from itertools import pairwise

from cuegrammar.editing.outline import indent_of
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import Statement, content_of, spans_of
from cuegrammar.syntax.printer import lay_out

NUMBERS = ("PREDICTIVITY", "COUNT", "WEIGHT")
CONDITIONS = ("SPEAKER", "AFTER", "ECHO", "TURN", "WORDS", "END", "WITH")


def fields_of(statement: Statement, *types: str) -> list[str]:
    """The fields of these types, as written."""
    return [field for kind, field in zip(statement.types, statement.fields, strict=True) if kind in types]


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
