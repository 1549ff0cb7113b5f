"""Renames the act under the cursor."""

from lsprotocol.types import Position, PrepareRenamePlaceholder, TextEdit

from cuegrammar.editing.lookup import EditError
from cuegrammar.editing.renaming import rename_act
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.pieces import pieces_of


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
