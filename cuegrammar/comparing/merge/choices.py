"""Three-way choices: between two versions of one item, and between their comments."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import attrs

from cuegrammar.comparing.merge.version import Item
from cuegrammar.model.rule import Rule

Choice = Literal["ours", "theirs", "conflict"]


def choose(base: Item | None, ours: Item | None, theirs: Item | None, base_is_learned: bool) -> Choice:
    """Whose version stands. None is a version too: the item is absent."""
    was, mine, other = (item and item.value for item in (base, ours, theirs))
    if mine == other:
        return "theirs" if base and ours and ours.text == base.text else "ours"  # a change of layout is kept too
    if was in (mine, other):
        return "theirs" if mine == was else "ours"
    if isinstance(mine, Rule) and isinstance(other, Rule):
        if mine.off and other.off:  # they agree on that, so only the numbers are left to settle
            mine, other = attrs.evolve(mine, off=False), attrs.evolve(other, off=False)
        elif base and not base_is_learned and mine.learned != other.learned:
            return "conflict"
    elif not (base_is_learned or any(item and item.learned for item in (ours, theirs))):
        return "conflict"
    claims = _claim(mine), _claim(other)
    return "conflict" if claims[0] == claims[1] else "ours" if claims[0] > claims[1] else "theirs"


def _claim(version: object) -> tuple[int | None, ...]:
    """What a learner could have done gives way: learned versions, smaller totals first, then the loss of a line."""
    if isinstance(version, Rule) and version.learned:
        return 0, version.total, version.count, -1 if version.weight is None else version.weight
    return (1,) if version is None else (2,)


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
    was, mine, other = (item.above if item else () for item in (base, ours, theirs))
    if was in (mine, other):
        return other if mine == was else mine
    counts = [Counter(line.strip() for line in lines) for lines in (was, mine, other)]
    removed = (counts[0] - counts[2]) - (counts[0] - counts[1])
    added = (counts[2] - counts[0]) - (counts[1] - counts[0])
    return [line for line in mine if not _used(removed, line)] + [line for line in other if _used(added, line)]


def _used(stock: Counter[str], line: str) -> bool:
    stock[line.strip()] -= 1
    return stock[line.strip()] >= 0
