"""Offers what the parser expects at the cursor: keywords, conditions, and the file's own acts and roles."""

import re
from collections.abc import Iterable

from lsprotocol.types import CompletionItem, CompletionItemKind, Position, TextEdit

from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.pieces import Kind, pieces_of
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.runtime.context import ENDINGS, TURNS
from cuegrammar.syntax.parser import lex_line
from cuegrammar.syntax.printer import name_field

TRIGGERS = ["=", ","]

_KEYWORDS = ("cues", "strategy", "default", "alias", "order", "meta", "act", "test", "off", "any")
_CONDITIONS = {
    "speaker=": "the speaker's role is one of these",
    "speaker!=": "the speaker's role is none of these",
    "after=": "the preceding act is one of these",
    "after!=": "the preceding act is none of these",
    "turn=": ", ".join(TURNS),
    "words=": "length in tokens: 1, 2-4 or 5+",
    "end=": ", ".join(ENDINGS),
    "with=": "one of these phrases also occurs",
    "without=": "none of these phrases occurs",
    "priority=": "ranks a pinned rule among pins",
}
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def completions(buffer: Buffer, position: Position) -> list[CompletionItem]:
    row, column = position.line, buffer.column(position)
    typed = buffer.line(row)[:column]
    masked = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), typed)  # so that only real separators are seen
    if "#" in masked:
        return []
    field_start = max(map(masked.rfind, " \t")) + 1
    item_start = max(map(masked.rfind, " \t=,")) + 1
    tokens, expected = lex_line(typed[:field_start])
    keyword = tokens[0].type if tokens else ""
    replaced = buffer.range(row, item_start, column)

    def items(labels: Iterable[str], kind: CompletionItemKind) -> list[CompletionItem]:
        return [
            CompletionItem(label, kind=kind, detail=_CONDITIONS.get(label), text_edit=TextEdit(replaced, label))
            for label in labels
        ]

    operator, equals, _ = masked[field_start:].partition("=")
    wanted = expected & {_terminal(operator)} if equals else expected & {"NAME", "LAST_NAME", "NAMES", "STRATEGY_NAME"}
    if wanted & {"AFTER", "NAME", "LAST_NAME", "NAMES"} and keyword != "META":
        return items(_names(buffer, "act", row), CompletionItemKind.Class)
    if "SPEAKER" in wanted:
        return items(_names(buffer, "role", row), CompletionItemKind.Variable)
    for terminal, choices in (("TURN", TURNS), ("END", ENDINGS), ("STRATEGY_NAME", STRATEGIES)):
        if terminal in wanted:
            return items(choices, CompletionItemKind.EnumMember)
    if item_start > field_start or '"' in typed[field_start:]:
        return []
    used = {_key(token.value) for token in tokens} | {"priority" for token in tokens if token.type == "PREDICTIVITY"}
    may_negate = keyword in ("OFF", "PATTERN", "ANY")
    conditions = [
        each
        for each in _CONDITIONS
        if _terminal(each) in expected and _key(each) not in used and (may_negate or "!" not in each)
    ]
    keywords = [each for each in _KEYWORDS if each.upper() in expected]
    return items(conditions, CompletionItemKind.Property) + items(keywords, CompletionItemKind.Keyword)


def _key(condition: str) -> str:
    return condition.partition("=")[0].rstrip("!")


def _terminal(condition: str) -> str:
    return _key(condition).removesuffix("out").upper()


def _names(buffer: Buffer, kind: Kind, typing_on: int) -> list[str]:
    """The acts that other lines declare, or the roles that they name."""
    document = buffer.document
    rows = (
        row
        for row, statement in enumerate(document.statements)
        if row != typing_on
        and (statement.kind in ("act", "default") if kind == "act" else "SPEAKER" in statement.types)
    )
    pieces = (piece for row in rows for piece in pieces_of(document, row) if piece.kind == kind)
    return [name_field(name) for name in dict.fromkeys(piece.name for piece in pieces) if name]
