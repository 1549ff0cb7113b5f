"""Cuts a line into what an editor tells apart, and colours it: the lexer's fields, with their lists opened up."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from lsprotocol.types import SemanticTokens, SemanticTokensLegend

from cuegrammar.lsp.buffer import Buffer
from cuegrammar.model.conditions import ValueType
from cuegrammar.syntax.conditions import split_condition
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.fields import name_value
from cuegrammar.syntax.parser import Statement, spans_of, split_list, typed_parts

PieceKind = Literal["keyword", "act", "role", "phrase", "number", "key", "choice", "comment"]

_FIELD_KINDS: dict[str, PieceKind] = {
    **dict.fromkeys(("NAME", "LAST_NAME"), "act"),
    **dict.fromkeys(("PATTERN", "TEXT"), "phrase"),
    **dict.fromkeys(("VERSION", "WHOLE_NUMBER", "PREDICTIVITY", "COUNT", "WEIGHT"), "number"),
    "STRATEGY_NAME": "choice",
    "COMMENT": "comment",
}
_VALUE_KINDS: dict[ValueType, PieceKind] = {
    "role": "role",
    "act": "act",
    "choice": "choice",
    "length": "number",
    "number": "number",
    "phrase": "phrase",
    "text": "phrase",
}
_TOKEN_TYPES: dict[PieceKind, str] = {
    "keyword": "keyword",
    "act": "type",
    "role": "parameter",
    "phrase": "string",
    "number": "number",
    "key": "property",
    "choice": "enumMember",
    "comment": "comment",
}
_TYPE_NUMBERS = {kind: number for number, kind in enumerate(_TOKEN_TYPES)}

LEGEND = SemanticTokensLegend(token_types=list(_TOKEN_TYPES.values()), token_modifiers=["deprecated"])


class Piece(NamedTuple):
    kind: PieceKind
    start: int
    end: int
    text: str  # as written

    @property
    def name(self) -> str | None:
        """The act or role that it spells, unless that is faulty."""
        with suppress(RuleFileError):
            return name_value(self.text)
        return None


def pieces_of(document: Document, row: int) -> tuple[Piece, ...]:
    """The pieces of a line from left to right; of a broken line, those before the fault."""
    return _pieces(document.lines[row], document.statements[row]) if row < len(document.lines) else ()


@lru_cache(maxsize=1 << 15)
def _pieces(line: str, statement: Statement) -> tuple[Piece, ...]:
    fields = typed_parts(line, statement)
    parts: list[tuple[PieceKind, str]] = []
    for at, (terminal, field) in enumerate(fields):
        is_meta = terminal == "NAME" and fields[0][0] == "META"
        parts += [("key" if at == 1 else "phrase", field)] if is_meta else _opened(terminal, field)
    spans = spans_of(line, (text for _, text in parts))
    return tuple(Piece(kind, *span, text) for (kind, text), span in zip(parts, spans, strict=True))


def _opened(terminal: str, field: str) -> Iterator[tuple[PieceKind, str]]:
    if terminal == "NAMES":
        yield from (("act", item) for item in split_list(field))
    elif terminal != "CONDITION":
        yield _FIELD_KINDS.get(terminal, "keyword"), field
    elif (written := split_condition(field)).kind:
        yield "key", written.operator
        yield from ((_VALUE_KINDS[written.kind.values], item) for item in written.items)


def semantic_tokens(buffer: Buffer, rows: slice = slice(None)) -> SemanticTokens:
    """The pattern of an `off` line is marked as deprecated, which editors strike through."""
    data: list[int] = []
    last_row = last_start = 0
    for row in range(len(buffer.document.lines))[rows]:
        pieces = pieces_of(buffer.document, row)
        for at, piece in enumerate(pieces):
            start, end = buffer.units(row, piece.start), buffer.units(row, piece.end)
            step = start - last_start if row == last_row else start
            is_off = at == 1 and pieces[0].text == "off"
            data += row - last_row, step, end - start, _TYPE_NUMBERS[piece.kind], int(is_off)
            last_row, last_start = row, start
    return SemanticTokens(data)
