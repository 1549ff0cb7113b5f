"""Finds places in our file for the lines that only theirs has."""

from collections import defaultdict
from collections.abc import Sequence

from cuegrammar.comparing.merge.version import Item
from cuegrammar.editing.draft import Draft


class Placement:
    """Told of their items in their order, it puts each new one after the last that both files have."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._line = 0
        self._act: str | None = None
        self._version_line = 1 + [each.kind for each in draft.document.statements].index("version")
        self._groups: dict[int, list[str]] = defaultdict(list)
        self._stands_alone: dict[int, bool] = {}  # whether a group ends with a comment that belongs to no statement
        self.acts_added_to: set[str | None] = set()

    def pass_by(self, ours: Item) -> None:
        self._line, self._act = ours.entry.line, ours.entry.act

    def put(self, theirs: Item, lines: Sequence[str], stays: bool) -> None:
        """If the item does not stay, the lines are what is left of its comments."""
        kind, act = theirs.entry.kind, theirs.entry.act
        if stays and kind == "act":
            self._line, self._act = self._draft.open_block(act or "", *lines), act
            return
        if stays and kind != "comment":
            self.acts_added_to.add(act)
            if act is None:
                self._line = max(self._line, self._version_line)
            elif act != self._act:
                self._line, self._act = self._draft.end_of(act), act
            if theirs.rule and theirs.learned:
                self._draft.add_learned(theirs.rule, *lines)
                return
        self._groups[self._line] += [""] * theirs.follows_blank + list(lines)
        self._stands_alone[self._line] = kind == "comment"

    def finish(self) -> None:
        old = self._draft.document.lines
        for line, lines in self._groups.items():
            would_attach = self._stands_alone[line] and line < len(old) and old[line].strip()
            self._draft.insert_after(line, *lines, *[""] * bool(would_attach))
