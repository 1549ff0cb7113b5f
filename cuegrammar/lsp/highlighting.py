"""Semantic tokens."""

from lsprotocol.types import SemanticTokens, SemanticTokensLegend

from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.pieces import Kind, pieces_of

_TOKEN_TYPES: dict[Kind, str] = {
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
