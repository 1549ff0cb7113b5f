"""The acts of a file: a symbol for each block, and renaming the act under the cursor."""

from collections import Counter
from itertools import pairwise

from lsprotocol.types import DocumentSymbol, Position, PrepareRenamePlaceholder, Range, SymbolKind, TextEdit

from corpora_adapters import printable
from cuegrammar.editing.lookup import EditError
from cuegrammar.editing.renaming import rename_act
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.pieces import pieces_of


def outline(buffer: Buffer) -> list[DocumentSymbol]:
    kinds = [statement.kind for statement in buffer.document.statements]
    headings = [row for row, kind in enumerate(kinds) if kind == "act"]
    symbols = []
    for first, stop in pairwise([*headings, len(kinds)]):
        last = next(row for row in reversed(range(first, stop)) if kinds[row] != "blank")
        name, counts = pieces_of(buffer.document, first)[1], Counter(kinds[first:stop])
        symbols.append(
            DocumentSymbol(
                name=printable(name.text),
                detail=", ".join(f"{n:,} {kind}{'s' * (n > 1)}" for kind in ("rule", "test") if (n := counts[kind])),
                kind=SymbolKind.Class,
                range=Range(buffer.range(first).start, buffer.range(last).end),
                selection_range=buffer.range(first, name.start, name.end),
            )
        )
    return symbols


def act_at(buffer: Buffer, position: Position) -> PrepareRenamePlaceholder | None:
    column = buffer.column(position)
    for piece in pieces_of(buffer.document, position.line):
        if piece.kind == "act" and piece.start <= column <= piece.end and piece.name:
            return PrepareRenamePlaceholder(buffer.range(position.line, piece.start, piece.end), piece.name)
    return None


def rename_edits(buffer: Buffer, position: Position, new_name: str) -> list[TextEdit]:
    """`new_name` is the name itself; it is quoted where the format needs that."""
    if (act := act_at(buffer, position)) is None:
        raise EditError("only an act can be renamed; put the cursor on its name")
    if errors := buffer.document.errors:
        raise EditError(f"mend the error on line {errors[0].line} first, so that no use of the name is missed")
    return buffer.edits_to(rename_act(buffer.document, act.placeholder, new_name.strip()))
