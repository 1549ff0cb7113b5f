"""Offers what the parser expects at the cursor: keywords, conditions, and the file's own acts and roles."""

import re
from collections.abc import Iterable

from lsprotocol.types import CompletionItem, CompletionItemKind, Position, TextEdit

from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.pieces import PieceKind, pieces_of
from cuegrammar.model.conditions import Kind
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.syntax.conditions import ALL_KINDS, KEYS_OF, PRIORITY, split_condition
from cuegrammar.syntax.parser import KEYWORDS, lex_line
from cuegrammar.syntax.printer import name_field

TRIGGERS = ["=", ","]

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
    statement = tokens[0].value if tokens and tokens[0].type not in ("OFF", "PATTERN", "ANY") else "rule"
    keys = KEYS_OF.get(statement, ()) if "CONDITION" in expected else ()
    replaced = buffer.range(row, item_start, column)

    def items(labels: Iterable[str], kind: CompletionItemKind, detail: str | None = None) -> list[CompletionItem]:
        return [CompletionItem(each, kind=kind, detail=detail, text_edit=TextEdit(replaced, each)) for each in labels]

    if "=" in masked[field_start:]:
        key = split_condition(masked[field_start:]).key
        if key not in keys:
            return []
        if ALL_KINDS[key].values == "role":
            return items(_names(buffer, "role", row), CompletionItemKind.Variable)
        if ALL_KINDS[key].values == "act":
            return items(_names(buffer, "act", row), CompletionItemKind.Class)
        return items(ALL_KINDS[key].choices, CompletionItemKind.EnumMember)
    if expected & {"NAME", "LAST_NAME", "NAMES"} and statement != "meta":
        return items(_names(buffer, "act", row), CompletionItemKind.Class)
    if "STRATEGY_NAME" in expected:
        return items(STRATEGIES, CompletionItemKind.EnumMember)
    if item_start > field_start or '"' in typed[field_start:]:
        return []
    used = {split_condition(token.value).key for token in tokens if token.type == "CONDITION"}
    used |= {PRIORITY.key for token in tokens if token.type == "PREDICTIVITY"}
    offered = []
    for kind in (ALL_KINDS[key] for key in keys if key not in used):
        offered += items([f"{kind.key}="], CompletionItemKind.Property, _summary(kind))
        if kind.can_negate and statement == "rule":
            offered += items([f"{kind.key}!="], CompletionItemKind.Property, kind.says.format("not ..."))
    return offered + items((each for each in KEYWORDS if each.upper() in expected), CompletionItemKind.Keyword)


def _summary(kind: Kind) -> str:
    return kind.says.format(" | ".join(kind.choices) or ("1, 2-4 or 5+ words" if kind.values == "length" else "..."))


def _names(buffer: Buffer, kind: PieceKind, typing_on: int) -> list[str]:
    """The acts that other lines declare, or the roles that they name."""
    document = buffer.document
    rows = (
        row
        for row, statement in enumerate(document.statements)
        if row != typing_on
        and (statement.kind in ("act", "default") if kind == "act" else "speaker" in "".join(statement.fields))
    )
    pieces = (piece for row in rows for piece in pieces_of(document, row) if piece.kind == kind)
    return [name_field(name) for name in dict.fromkeys(piece.name for piece in pieces) if name]
