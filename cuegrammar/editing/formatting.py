"""The canonical layout. Phrases and names keep their spelling, and the user's lines their order."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import attrs

from cuegrammar.editing.lines import fields_of
from cuegrammar.editing.outline import Entry, entries_of, indent_of
from cuegrammar.model.rule import Rule
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.conditions import KEYS_OF, split_condition
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import Statement
from cuegrammar.syntax.printer import INDENT, lay_out, number_fields, reading_order


def format_document(document: Document) -> Document:
    """The same file in canonical layout, with the line ends of its first line."""
    lines = tuple([line + document.line_end for line in _lines(document.valid())])
    if lines == document.lines:
        return document
    formatted = document.with_lines(lines)
    if _content(formatted) != _content(document):
        raise CuegrammarError(f"{document.name}: formatting would change a rule or a comment; this is a bug")
    return formatted


def _lines(document: Document) -> Iterator[str]:
    rules = {rule.line: rule for rule in document.ruleset.rules}
    for number, paragraph in enumerate(_paragraphs(entries_of(document))):
        if number:
            yield ""
        for entry in _with_learned_in_order(paragraph, rules):
            statement = document.statements[entry.line - 1]
            if entry.kind == "comment":
                inside = entry.act is not None and indent_of(document.lines[entry.line - 1])
                yield INDENT * bool(inside) + (statement.comment or "").rstrip()
                continue
            for above in document.statements[entry.first - 1 : entry.line - 1]:
                yield INDENT * (entry.kind in ("rule", "test")) + (above.comment or "").rstrip()
            yield lay_out(entry.kind, _canonical_fields(statement, rules.get(entry.line)), statement.comment)


def _paragraphs(entries: list[Entry]) -> list[list[Entry]]:
    """Blank lines and `act` lines begin paragraphs, but nothing parts an `act` line from its first rule."""
    paragraphs: list[list[Entry]] = []
    for is_blank, run in groupby(entries, key=lambda entry: entry.kind == "blank"):
        for at, entry in enumerate(() if is_blank else run):
            opens_block = entry.kind in ("rule", "test") and paragraphs[-1][-1].kind == "act"
            if entry.kind == "act" or not (at or opens_block):
                paragraphs.append([])
            paragraphs[-1].append(entry)
    return paragraphs


def _with_learned_in_order(paragraph: list[Entry], rules: dict[int | None, Rule]) -> list[Entry]:
    """The learned lines, sorted among the places that they take."""
    learned = {entry.line: entry for entry in paragraph if entry.kind == "rule" and rules[entry.line].learned}
    in_order = iter(sorted(learned, key=lambda line: reading_order(rules[line])))
    return [learned[next(in_order)] if entry.line in learned else entry for entry in paragraph]


def _canonical_fields(statement: Statement, rule: Rule | None) -> list[str]:
    if statement.kind not in ("rule", "test"):
        return list(statement.fields)
    keys = KEYS_OF[statement.kind]
    conditions = sorted(fields_of(statement, "CONDITION"), key=lambda field: keys.index(split_condition(field).key))
    opening = fields_of(statement, "OFF", "PATTERN", "ANY", "TEST", "NOT", "TEXT")
    return [*opening, *(number_fields(rule) if rule else ()), *conditions]


def _content(document: Document) -> tuple[object, ...]:
    """All that formatting must keep: the meaning, and each comment with what it belongs to."""
    ruleset, statements = document.ruleset, document.statements
    meanings: dict[int | None, object] = {each.line: each for each in ruleset.rules}
    meanings |= {each.line: each for each in ruleset.tests}
    owned = Counter(
        (
            entry.act,
            meanings.get(entry.line) or statements[entry.line - 1].fields,
            *[each.comment.rstrip() for each in statements[entry.first - 1 : entry.line] if each.comment],
        )
        for entry in entries_of(document)
        if entry.kind != "blank"
    )
    return attrs.evolve(ruleset, rules=()), owned
