"""Lays the merged items out in the frame of one side's file, whose untouched lines keep their bytes and order."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cuegrammar.comparing.merge.side import Side
from cuegrammar.comparing.merge.version import Item, Key
from cuegrammar.editing.draft import Draft


class Outcome(NamedTuple):
    lines: Sequence[str]  # of an item that does not stay, what is left of its comments
    stays: bool


def weave(frame: Side, other: Side, outcomes: Mapping[Key, Outcome]) -> list[str]:
    draft = Draft(frame.version.document)
    placement = _Placement(draft)
    taken_over = set()
    for key, item in other.items.items():
        if key in frame.items:
            placement.pass_by(frame.items[key])
        elif outcomes[key].lines:
            old = _replaced_by(key, other, frame)
            if old and old in frame.items and frame.items[old].entry.act == item.entry.act:
                placement.pass_by(frame.items[old])
                taken_over.add(old)
                item = item._replace(follows_blank=False)
            placement.put(item, outcomes[key], in_order=item.learned and not old)
    placement.finish({item.entry.first for item in frame.items.values() if item.entry.kind != "comment"})
    headings = _headings_in_use(frame.items, outcomes, placement.acts_added_to)
    for key, item in frame.items.items():
        lines, stays = outcomes[key]
        if (stays or key not in headings) and lines != [*item.above, item.text]:
            _rewrite(draft, item, lines, closes_gap=key not in taken_over)
    return draft.lines()


def _replaced_by(new: Key, other: Side, frame: Side) -> Key | None:
    """The frame's line whose place a line that the other side has rewritten takes."""
    rewrite = other.rewrite_of.get(new)
    if not rewrite or len(rewrite.old) + len(rewrite.new) > 2 or other.may_be_chance(rewrite):
        return None
    old = rewrite.old[0]
    if old in frame.rewrite_of and old not in frame.items:
        return min(frame.rewrite_of[old].new, key=lambda key: frame.items[key].entry.line)
    return old


def _headings_in_use(items: Mapping[Key, Item], outcomes: Mapping[Key, Outcome], added_to: set[str | None]) -> set[Key]:
    """The `act` lines that must stay even if one side has deleted them."""
    in_use, heading = set(), None
    for key, item in items.items():
        if item.entry.kind == "act":
            heading = key
        if heading and (item.entry.act in added_to or (item.entry.kind in ("rule", "test") and outcomes[key].stays)):
            in_use.add(heading)
    return in_use


def _rewrite(draft: Draft, item: Item, lines: Sequence[str], closes_gap: bool) -> None:
    """With `closes_gap`, a paragraph or block that goes takes the blank line before it."""
    first, line, old = item.entry.first, item.entry.line, draft.document.lines
    if tuple(lines[: len(item.above)]) == item.above:
        lines = lines[len(item.above) :]
    else:
        draft.take(line)
    draft.replace(line, *lines)
    ends_paragraph = line == len(old) or not old[line].strip()
    if closes_gap and not lines and item.follows_blank and (ends_paragraph or item.entry.kind == "act"):
        draft.replace(first - 1)


class _Placement:
    """Told of the other side's items in their order, it puts each new one after the last that both files have."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._line = 0
        self._act: str | None = None
        self._version_line = 1 + [each.kind for each in draft.document.statements].index("version")
        self._groups: dict[int, list[str]] = defaultdict(list)
        self._stands_alone: dict[int, bool] = {}  # whether a group ends with a comment that belongs to no statement
        self.acts_added_to: set[str | None] = set()

    def pass_by(self, own: Item) -> None:
        self._line, self._act = own.entry.line, own.entry.act

    def put(self, new: Item, outcome: Outcome, in_order: bool) -> None:
        """`in_order` puts a rule among the learned lines, by its phrase."""
        kind, act, (lines, stays) = new.entry.kind, new.entry.act, outcome
        if stays and kind == "act":
            self._line, self._act = self._draft.open_block(act or "", *lines), act
            return
        if stays and kind != "comment":
            self.acts_added_to.add(act)
            if act is None:
                self._line = max(self._line, self._version_line)
            elif act != self._act:
                self._line, self._act = self._draft.end_of(act), act
            if new.rule and in_order:
                self._draft.add_learned(new.rule, *lines)
                return
        self._groups[self._line] += [""] * new.follows_blank + list(lines)
        self._stands_alone[self._line] = kind == "comment"

    def finish(self, statement_starts: set[int]) -> None:
        for line, lines in self._groups.items():
            would_attach = self._stands_alone[line] and line + 1 in statement_starts
            self._draft.insert_after(line, *lines, *[""] * would_attach)
