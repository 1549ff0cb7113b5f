"""Collects changes to a file's lines and makes them in one pass. Untouched lines keep their bytes."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from cuegrammar.editing.lines import commented_out
from cuegrammar.editing.outline import entries_of, first_line_of
from cuegrammar.model.rule import Rule
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import content_of
from cuegrammar.syntax.printer import act_line, reading_order

_LINE_ENDS = ("\n", "\r")


class Draft:
    """Line numbers are always those of the original document. A new line with no end gets the file's."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._replaced: dict[int, Sequence[str]] = {}
        self._after: dict[int, list[str]] = defaultdict(list)
        self._learned_after: dict[int, list[tuple[Rule, Sequence[str]]]] = defaultdict(list)
        self._new_blocks: dict[str, int] = {}  # numbers past the file's end stand for their `act` lines
        self._last = len(document.lines)

    def replace(self, line: int, *lines: str) -> None:
        """Put these lines, or none, in a line's place."""
        old = self.document.lines[line - 1]
        end = old[len(content_of(old)) :]
        self._replaced[line] = [each if each.endswith(_LINE_ENDS) else each + end for each in lines]

    def take(self, line: int) -> list[str]:
        """Remove a statement with its comments, and return the comment lines that stood above it."""
        first = first_line_of(self.document, line)
        for number in range(first, line + 1):
            self.replace(number)
        return list(self.document.lines[first - 1 : line - 1])

    def drop(self, line: int) -> None:
        """Remove a statement but not its comments: if it has any, it is commented out."""
        has_comments = self.document.statements[line - 1].comment or first_line_of(self.document, line) < line
        self.replace(line, *[commented_out(self.document.lines[line - 1])] * bool(has_comments))

    def insert_after(self, line: int, *lines: str) -> None:
        self._after[line] += lines

    def add_setting(self, kind: str, *lines: str) -> None:
        """Put lines after the header's last statement of this kind, or else after its last."""
        header = list(takewhile(lambda statement: statement.kind != "act", self.document.statements))
        stated = [(each.kind == kind, line) for line, each in enumerate(header, 1) if each.kind != "blank"]
        self.insert_after(max(stated)[1], *lines)

    def add(self, act: str, *lines: str) -> None:
        """Put lines at the end of an act's last block."""
        self.insert_after(self.end_of(act), *lines)

    def add_learned(self, rule: Rule, *lines: str) -> None:
        """Put a learned rule's lines in their order among the learned lines of its act."""
        if others := self._learned_rules.get(rule.act):
            at = bisect_right(others, reading_order(rule), key=reading_order)
            following = others[at].line if at < len(others) else None
            place = first_line_of(self.document, following) - 1 if following else others[-1].line or 0
        else:
            place = self.end_of(rule.act)
        self._learned_after[place].append((rule, lines))

    def end_of(self, act: str) -> int:
        """The last statement of an act. An act with no block gets one at the end of the file."""
        return self._last_statements.get(act) or self._new_blocks.get(act) or self.open_block(act, act_line(act))

    def open_block(self, act: str, *heading: str) -> int:
        """Begin a block at the end of the file, and return the number after which its lines go."""
        self._last += 1
        self._new_blocks[act], self._replaced[self._last] = self._last, heading
        return self._last

    def lines(self) -> list[str]:
        """The lines as they now stand, valid or not."""
        old, line_end = self.document.lines, self.document.line_end
        lines: list[str] = []
        for number in range(self._last + 1):
            if number > len(old) and lines and lines[-1].strip():
                lines.append("")
            lines += self._replaced.get(number, old[number - 1 : number] if number else ())
            if number in self._after or number in self._learned_after:
                lines += self._inserted_after(number)
        ended = [line if line.endswith(_LINE_ENDS) else line + line_end for line in lines]
        if lines and not old[-1].endswith(_LINE_ENDS) and not self._grows_at_the_end():
            ended[-1] = lines[-1]
        return ended

    def finish(self) -> Document:
        """The changed document. If it would not be valid, `RuleFileError` says why."""
        lines = self.lines()
        return self.document if tuple(lines) == self.document.lines else self.document.with_lines(lines)

    def _grows_at_the_end(self) -> bool:
        return bool(self._new_blocks) or self._last in self._after or self._last in self._learned_after

    def _inserted_after(self, line: int) -> Iterator[str]:
        for _, lines in sorted(self._learned_after.get(line, ()), key=lambda each: reading_order(each[0])):
            yield from lines
        yield from self._after.get(line, ())

    @cached_property
    def _last_statements(self) -> dict[str | None, int]:
        return {each.act: each.line for each in entries_of(self.document) if each.kind not in ("blank", "comment")}

    @cached_property
    def _learned_rules(self) -> dict[str, list[Rule]]:
        by_act = defaultdict(list)
        for rule in self.document.ruleset.rules:
            if rule.learned:
                by_act[rule.act].append(rule)
        return by_act
