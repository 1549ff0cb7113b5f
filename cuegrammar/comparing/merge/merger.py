"""Decides, item by item, whose version stands, and what its lines then are."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Literal

import attrs

from cuegrammar.comparing.diff import identity_under
from cuegrammar.comparing.merge.comments import comment_beside, comments_above
from cuegrammar.comparing.merge.placement import Outcome, weave
from cuegrammar.comparing.merge.side import Side
from cuegrammar.comparing.merge.version import Item, Key, Version
from cuegrammar.editing.lines import commented_out, fields_of, renumbered, with_comment, with_fields
from cuegrammar.model.rule import Identity, Rule
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.syntax.fields import spelling_value
from cuegrammar.syntax.parser import content_of
from cuegrammar.syntax.versions import with_format

Winners = dict[Key, Side]


class Merger:
    def __init__(self, bases: Sequence[Version], ours: Version, theirs: Version) -> None:
        """There are two bases if the ancestor holds conflicts: one for each way to settle them."""
        base = bases[0] if bases else None
        self._base = base.items if base else {}
        self._ours, self._theirs = self._sides = Side(base, ours), Side(base, theirs)
        self._winners: Winners = {}
        self._disputes: dict[Hashable, str] = {}  # for each name of a key, the conflict that it is part of
        for key in ours.items | theirs.items:
            if winner := self._winner(key):
                self._winners[key] = winner
            else:
                self._dispute(key)
        for other in bases[1:]:
            self._dispute_what_the_bases_dispute(other)
            self._dispute_rewrites(Side(other, ours), Side(other, theirs))
        self._dispute_rewrites(*self._sides)

    @property
    def conflicts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._disputes.values()))

    def result(self, favoured: Literal["ours", "theirs"]) -> tuple[str, tuple[str, ...]]:
        """The text with every conflict going one way, and the notes. Raises `RuleFileError` if it is not valid."""
        winners = self._settled(self._ours if favoured == "ours" else self._theirs)
        notes = []
        for key, reason in dict(_unwanted_learned_lines(winners, self._sides)).items():
            notes.append(f"left out, as {reason}: {winners[key].items[key]}")
            winners[key] = self._theirs if winners[key] is self._ours else self._ours
        smoothing = winners.get(Key("smoothing"), self._ours).version.document.ruleset.smoothing
        outcomes = {key: self._outcome(key, side, smoothing) for key, side in winners.items()}
        frame, other = self._sides
        if other.has_rearranged() and frame.has_rearranged():
            notes.append("both sides moved lines or blank lines, and our arrangement is kept")
        elif other.has_rearranged():
            frame, other = other, frame
        lines = weave(frame, other, outcomes)
        if (line_end := self._ours.version.document.line_end) != frame.version.document.line_end:
            lines = [content_of(line) + line_end for line in lines]
        return frame.version.document.with_lines(lines).text, tuple(notes)

    def dispute_what_may_clash(self, fault: str) -> None:
        """Changes that are valid apart are not so together: put in conflict those that can be the cause."""
        suspects = {key for side in self._sides for key in _twins(self._settled(side))}
        has_vote = any(side.version.document.ruleset.strategy == "vote" for side in self._sides)
        for key, item in (self._ours.items | self._theirs.items).items():
            lacks_weight = item.rule and not item.rule.pinned and item.rule.weight is None
            if item.entry.kind in ("strategy", "alias", "ignore", "default", "order") or (has_vote and lacks_weight):
                suspects.add(key)
        for key in suspects:
            if any(side.has_changed(key) for side in self._sides):
                self._dispute(key, about=f"together with the other side, {fault}")
        self._dispute_rewrites(*self._sides)

    def _settled(self, favoured: Side) -> Winners:
        keys = self._ours.items | self._theirs.items
        return {key: favoured if key.name in self._disputes else self._winners[key] for key in keys}

    def _winner(self, key: Key) -> Side | None:
        """The side whose version stands, though it be to lack the item. None is a conflict."""
        ours, theirs = self._sides
        base, mine, other = self._base.get(key), ours.items.get(key), theirs.items.get(key)
        if (mine and mine.value) == (other and other.value):
            return theirs if base and mine and mine.text == base.text else ours  # a change of layout is kept too
        if not (ours.has_changed(key) and theirs.has_changed(key)):
            return ours if ours.has_changed(key) else theirs
        if mine and other and mine.rule and other.rule and mine.rule.off and other.rule.off:
            by_hand = [side for side in self._sides if _has_own_numbers(side.items[key], base)]
        else:
            by_hand = [side for side in self._sides if side.is_by_hand(key)]
        if by_hand:
            return by_hand[0] if len(by_hand) == 1 else None
        if not (mine and other):
            return theirs if mine else ours
        if _evidence(mine) == _evidence(other) and mine.rule and not (ours.has_new_data or theirs.has_new_data):
            return None  # no learner gives one count two weights
        return max(self._sides, key=lambda side: (_evidence(item := side.items[key]), side.version.training, str(item)))

    def _dispute(self, *keys: Key, about: str | None = None) -> None:
        """Make these items one conflict."""
        known = [self._disputes[key.name] for key in keys if key.name in self._disputes]
        items = [side.items[key] for side in self._sides for key in keys if key in side.items]
        for key in keys if items else ():
            self._disputes[key.name] = about or (known[0] if known else str(items[0]))

    def _dispute_what_the_bases_dispute(self, other_base: Version) -> None:
        """The ancestor cannot say which side has changed such an item, so the sides must agree on it."""
        for key in self._ours.items | self._theirs.items:
            versions = (self._base, other_base.items, self._ours.items, self._theirs.items)
            first, second, mine, other = (_wording(items.get(key)) for items in versions)
            if first != second and mine != other:
                self._dispute(key)

    def _dispute_rewrites(self, ours: Side, theirs: Side) -> None:
        """A rewrite conflicts with any other hand change to its lines, and is in a conflict whole or not at all."""
        for side, other in ((ours, theirs), (theirs, ours)):
            for rewrite in side.rewrites:
                if any(_clashes(old, side, other) for old in rewrite.old):
                    self._dispute(*rewrite.old, *rewrite.new)
        families = [(*rewrite.old, *rewrite.new) for rewrite in (*ours.rewrites, *theirs.rewrites)]
        known = 0
        while known < len(self._disputes):
            known = len(self._disputes)
            for family in families:
                if any(key.name in self._disputes for key in family):
                    self._dispute(*family)

    def _outcome(self, key: Key, winner: Side, smoothing: int) -> Outcome:
        chosen = winner.items.get(key)
        versions = self._base.get(key), self._ours.items.get(key), self._theirs.items.get(key)
        item = chosen or versions[1] or versions[2]
        assert item
        text = _line_under(smoothing, chosen, winner.version) if chosen else item.text
        if item.entry.kind == "comment" or key.name in self._disputes or (chosen and not all(versions[1:])):
            return Outcome([*chosen.above, text] if chosen else [], bool(chosen))
        above, comment = comments_above(*versions), comment_beside(*versions)
        text = with_comment(text, item.statement, comment)
        if chosen:
            return Outcome([*above, text], True)
        return Outcome([*above, commented_out(text)] if above or comment else [], False)


def _clashes(old: Key, side: Side, other: Side) -> bool:
    """Whether the other side has done something else by hand to a line that this side has rewritten."""
    rewrite = side.rewrite_of[old]
    if rival := other.rewrite_of.get(old):
        return rival.new != rewrite.new and not (side.may_be_chance(rewrite) and other.may_be_chance(rival))
    if old in other.items:
        return old not in side.items and other.has_changed(old) and other.is_by_hand(old)
    is_learners_drop = other.shows_learning and not other.is_by_hand(old)
    return not (is_learners_drop or rewrite.new <= other.items.keys())


def _evidence(item: Item) -> tuple[int, int]:
    return (item.rule.total or 0, item.rule.count or 0) if item.rule else (0, 0)


def _wording(item: Item | None) -> list[list[str]] | None:
    return item and [line.split() for line in (*item.above, item.text)]


def _has_own_numbers(item: Item, base: Item | None) -> bool:
    """Whether a line that both sides have switched off has also been scored by hand."""
    assert item.rule
    rule = attrs.evolve(item.rule, off=False)
    if base and base.rule and attrs.evolve(base.rule, off=False) == rule:
        return False
    return not rule.learned or bool(base and _evidence(base) == _evidence(item))


def _line_under(smoothing: int, item: Item, version: Version) -> str:
    """An item's line for a file with this smoothing, in which it is learned only if it was."""
    document, rule = version.document, item.rule
    if item.entry.kind == "version" and document.ruleset.format_version > 1:
        return with_format(item.text, item.statement, 1)  # it is raised again if the result needs that
    if not rule or rule.count is None or rule.total is None or rule.smoothing == smoothing:
        return item.text
    if rule.learned:
        counted = Rule.counted(*rule.identity, rule.count, rule.total, rule.weight, smoothing)
        return renumbered(document, attrs.evolve(counted, line=rule.line))
    if attrs.evolve(rule, smoothing=smoothing).learned:
        uncounted = [field for field in item.statement.fields if field not in fields_of(item.statement, "COUNT")]
        return with_fields(document, item.entry.line, uncounted)
    return item.text


def _standing(winners: Winners) -> Iterator[tuple[Key, Side, Item]]:
    return ((key, side, side.items[key]) for key, side in winners.items() if key in side.items)


def _merged_aliases(winners: Winners) -> Aliases | None:
    """Those still to be applied to the items' phrases."""
    if not next(iter(winners.values())).version.aliases:
        return None
    spellings: dict[str, list[tuple[str, ...]]] = {"alias": [], "ignore": []}
    for _, _, item in _standing(winners):
        if item.entry.kind in spellings:
            spellings[item.entry.kind].append(tuple(map(spelling_value, item.statement.fields[1:])))
    return Aliases(spellings["alias"], [spelling for line in spellings["ignore"] for spelling in line])


def _twins(winners: Winners) -> Iterator[Key]:
    """The live rules that the merged aliases make one with another."""
    aliases = _merged_aliases(winners)
    groups: dict[Identity, list[Key]] = defaultdict(list)
    for key, _, item in _standing(winners) if aliases else ():
        if item.rule and not item.rule.off:
            groups[identity_under(aliases, item.rule)].append(key)
    return (key for keys in groups.values() if len(keys) > 1 for key in keys)


def _unwanted_learned_lines(winners: Winners, sides: tuple[Side, Side]) -> Iterator[tuple[Key, str]]:
    """The lines that one side's learner would not have added had it seen the other side's edits, and why."""
    aliases = _merged_aliases(winners)
    for side, other in (sides, sides[::-1]):
        edits: dict[tuple[str, ...], list[tuple[Identity, Rule]]] = defaultdict(list)
        for key, winner, item in _standing(winners):
            if item.rule and winner is other and other.has_changed(key) and other.is_by_hand(key):
                identity = identity_under(aliases, item.rule)
                edits[identity.pattern.tokens].append((identity, item.rule))
        for key, winner, item in _standing(winners):
            if not item.rule or winner is not side or key in other.items or side.is_by_hand(key):
                continue
            learned = identity_under(aliases, item.rule)
            if learned != identity_under(side.version.aliases, item.rule):
                yield key, "the other side reads its words otherwise"
            for own, rule in edits.get(learned.pattern.tokens, ()):
                covers = learned.pattern == own.pattern and set(learned.conditions) <= set(own.conditions)
                if rule.off and own.act == learned.act:
                    yield key, "the other side switched its phrase off"
                elif own == learned or (covers and own.act != learned.act and not (rule.off or rule.pinned)):
                    yield key, "the other side wrote a rule for its phrase"
