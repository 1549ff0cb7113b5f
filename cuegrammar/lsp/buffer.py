"""One version of an open file, and the editor's way of counting places in it."""

from functools import cached_property

import attrs
from lsprotocol.types import Position, Range, TextEdit
from pygls.workspace import PositionCodec

from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.document import BYTE_ORDER_MARK, Document
from cuegrammar.syntax.parser import content_of


class Buffer:
    """Rows and columns count from 0, and columns count characters. The codec knows the editor's units."""

    document: Document

    def __init__(self, text: str, name: str, codec: PositionCodec, earlier: Buffer | None = None) -> None:
        self.text, self._codec = text, codec
        try:
            self.document = Document.recover(text, name, earlier.document if earlier else None)
        except RuleFileError as too_large:
            self.document = attrs.evolve(Document.recover("", name), errors=too_large.diagnostics)

    @cached_property
    def tracer(self) -> Tracer:
        return Tracer(self.document.ruleset)

    @cached_property
    def meanings(self) -> dict[int, Rule | Example]:
        """The rule or test of each row, but for those under a broken `act` line, which the reader names with a NUL."""
        ruleset = self.document.ruleset
        stated: list[Rule | Example] = [*ruleset.rules, *ruleset.tests]
        return {each.line - 1: each for each in stated if each.line and not each.act.startswith("\0")}

    def line(self, row: int) -> str:
        """Without its end; empty past the last line."""
        return content_of(self.document.lines[row]) if row < len(self.document.lines) else ""

    def units(self, row: int, column: int) -> int:
        before = self._mark(row) + self.line(row)[:column]
        return len(before) if before.isascii() else self._codec.client_num_units(before)

    def column(self, position: Position) -> int:
        mark = self._mark(position.line)
        line = mark + self.line(position.line) + "\n"
        found = self._codec.position_from_client_units([line], Position(0, position.character))
        return max(0, min(found.character, len(line) - 1) - len(mark))

    def range(self, row: int, start: int = 0, end: int | None = None) -> Range:
        """Part of a line, or all of it."""
        end = len(self.line(row)) if end is None else end
        return Range(Position(row, self.units(row, start)), Position(row, self.units(row, end)))

    def edits_to(self, changed: Document) -> list[TextEdit]:
        """Edits that leave the cursor and marks on unchanged lines alone, as far as that is cheap."""
        old, new = self.document.lines, changed.lines
        if len(old) == len(new):
            return [self._replacing(row, row + 1, line) for row, line in enumerate(new) if line != old[row]]
        shared = min(len(old), len(new))
        head = next((row for row in range(shared) if old[row] != new[row]), shared)
        tail = next((back for back in range(shared - head) if old[~back] != new[~back]), shared - head)
        return [self._replacing(head, len(old) - tail, "".join(new[head : len(new) - tail]))]

    def _replacing(self, first: int, stop: int, text: str) -> TextEdit:
        is_unended = stop > first and self.line(stop - 1) == self.document.lines[stop - 1]
        end = self.range(stop - 1).end if is_unended else self.range(stop).start
        return TextEdit(Range(self.range(first).start, end), text)

    def _mark(self, row: int) -> str:
        return BYTE_ORDER_MARK if row == 0 and self.document.has_byte_order_mark else ""
