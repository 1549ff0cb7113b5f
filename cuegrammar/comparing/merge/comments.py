"""Merges the comments of one item. Those of both sides are kept, so they never conflict."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cuegrammar.comparing.merge.version import Item


def comment_beside(base: Item | None, ours: Item | None, theirs: Item | None) -> str | None:
    """The comment at the end of the line; both, if each side wrote its own."""
    was, mine, other = (((item.statement.comment if item else None) or "").rstrip() for item in (base, ours, theirs))
    if other in (was, mine) or (mine != was and not other):
        return ours.statement.comment if ours else None
    if mine in (was, ""):
        return theirs.statement.comment if theirs else None
    return f"{mine}  {other}"


def comments_above(base: Item | None, ours: Item | None, theirs: Item | None) -> Sequence[str]:
    """Our comment lines without those that they removed, then those that they added."""
    versions = was, mine, other = [item.above if item else () for item in (base, ours, theirs)]
    if was in (mine, other):
        return other if mine == was else mine
    in_base, in_ours, in_theirs = (Counter(line.strip() for line in lines) for lines in versions)
    only_they_removed = (in_base - in_theirs) - (in_base - in_ours)
    only_they_added = (in_theirs - in_base) - (in_ours - in_base)
    return [*_some_of(mine, in_ours - only_they_removed), *_some_of(other, only_they_added)]


def _some_of(lines: Sequence[str], wanted: Counter[str]) -> Iterator[str]:
    for line in lines:
        wanted[line.strip()] -= 1
        if wanted[line.strip()] >= 0:
            yield line
