"""What one side of a merge has done to the base, and whether a person or a learner did it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import attrs

from cuegrammar.comparing.diff import identity_under
from cuegrammar.comparing.merge.version import Item, Key, Training, Version, corpus_size, spellings_of
from cuegrammar.learning.settings import RECORDED_KEYS
from cuegrammar.model.ruleset import Example

# Learners record these too, but only as a person chose them.
_OPTIONS = {"preset", "max-rules", "min-count", "min-predictivity", "seed"}
_LEARNERS_META = {("meta", key) for key in RECORDED_KEYS - _OPTIONS}

Likeness = Callable[[Item], Hashable]


class Rewrite(NamedTuple):
    """Lines that a person has made into others. It is one of each, unless the file cannot show which became which."""

    old: tuple[Key, ...]
    new: frozenset[Key]


class Side:
    def __init__(self, base: Version | None, version: Version) -> None:
        self.version, self.items = version, version.items
        self._base = base.items if base else {}
        self._base_training = base.training if base else Training()
        self.has_new_data = version.training != self._base_training
        self._has_learned = self.has_new_data or any(
            old.learned and new.learned and _count(old) != _count(new) for old, new in self._kept_items()
        )
        has_respelled = base and spellings_of(base.document.ruleset) != spellings_of(version.document.ruleset)
        self.shows_learning = bool(self._has_learned or has_respelled)  # a new alias mends learned lines too
        self.rewrites = list(self._find_rewrites())
        self.rewrite_of = {key: rewrite for rewrite in self.rewrites for key in (*rewrite.old, *rewrite.new)}

    def has_changed(self, key: Key) -> bool:
        old, new = self._base.get(key), self.items.get(key)
        return (old and old.value) != (new and new.value)

    def is_by_hand(self, key: Key) -> bool:
        """Whether only a person can have made this side's change to an item."""
        old, new = self._base.get(key), self.items.get(key)
        if key in self.rewrite_of or not all(self._is_learners(key, each) for each in (old, new) if each):
            return True
        if old and new:
            return old.learned and _count(old) == _count(new)  # no learner changes a weight without its count
        # A file with no fingerprint does not show whether a learner has added or dropped lines.
        return bool(self._base_training.fingerprint) and not self.shows_learning

    def may_be_chance(self, rewrite: Rewrite) -> bool:
        """Whether a learner can have done it, by dropping one line and adding another with the same numbers."""
        items = [*map(self._base.__getitem__, rewrite.old), *map(self.items.__getitem__, rewrite.new)]
        return self._has_learned and all(item.learned for item in items)

    def has_rearranged(self) -> bool:
        """Whether it has put the user's lines in another order, or parted or joined paragraphs."""
        kept = {key for key, item in self.items.items() if key in self._base and not item.learned}
        if [key for key in self._base if key in kept] != [key for key in self.items if key in kept]:
            return True
        neighbours = set(pairwise(self._base)).intersection(pairwise(self.items))
        return any(self._base[key].follows_blank != self.items[key].follows_blank for _, key in neighbours)

    def _is_learners(self, key: Key, item: Item) -> bool:
        if item.entry.kind == "smoothing":  # a new K alone would leave the counted lines behind
            counted = [rule for rule in self.version.document.ruleset.live_rules if rule.total]
            return 2 * sum(rule.learned for rule in counted) > len(counted)
        if key.name == ("meta", "corpus"):
            return self._has_learned and (item is self._base.get(key) or bool(corpus_size(str(item.value))))
        if item.entry.kind == "meta":
            return self._has_learned and key.name in _LEARNERS_META
        return item.learned

    def _kept_items(self) -> Iterator[tuple[Item, Item]]:
        return ((self._base[key], item) for key, item in self.items.items() if key in self._base)

    def _find_rewrites(self) -> Iterator[Rewrite]:
        """Groups the base's lines that are gone with new lines, by ever looser likeness."""
        gone = {key: item for key, item in self._base.items() if key not in self.items and _can_be_rewritten(item)}
        come = {key: item for key, item in self.items.items() if key not in self._base and _can_be_rewritten(item)}
        own = {key: item for key, item in come.items() if not self._is_learners(key, item)}
        counted = {key: item for key, item in come.items() if item.learned}
        # A learned line that a new alias has respelled is still the learner's.
        for key, item in list(gone.items()) if self.version.aliases else ():
            if item.rule and item.learned and counted.pop(Key(identity_under(self.version.aliases, item.rule)), None):
                del gone[key]
        places = _places(self._base, self.items) | _places(self.items, self._base)

        def place(item: Item) -> Hashable:
            return item.entry.kind, item.entry.act, places[item.entry, item.text]

        def with_numbers(likeness: Likeness) -> Likeness:
            """Among a learner's many new lines a count may recur by chance, so there the weight must match too."""
            return lambda item: (likeness(item), _count(item), self._has_learned and item.rule and item.rule.weight)

        yield from _take_alike(gone, own, _without_act)
        switched_off = {key: old for key, old in self._base.items() if old.learned and _is_off(self.items.get(key))}
        yield from _take_alike(switched_off, own, _without_act)  # `edit move` leaves an `off` line behind
        # An update often drops one rare phrase and adds another with the same count, so there more must be alike.
        likenesses = (_end_of_phrase(0), _end_of_phrase(-1)) if self._has_learned else (place, _act)
        for likeness in (_without_act, _act_and_words, *likenesses):
            yield from _take_alike(gone, counted, with_numbers(likeness))
        yield from _take_alike(gone, own, _act_and_words)
        if self._has_learned:
            gone = {key: item for key, item in gone.items() if not self._is_learners(key, item)}
        yield from _take_alike(gone, own, place)


def _take_alike(gone: dict[Key, Item], come: dict[Key, Item], likeness: Likeness) -> Iterator[Rewrite]:
    """Removes from both the lines that are like some in the other."""
    old: dict[Hashable, list[Key]] = defaultdict(list)
    new: dict[Hashable, list[Key]] = defaultdict(list)
    for groups, items in ((old, gone), (new, come)):
        for key, item in items.items():
            groups[likeness(item)].append(key)
    for alike in filter(new.__contains__, old):
        for items, keys in ((gone, old[alike]), (come, new[alike])):
            for key in keys:
                del items[key]
        yield Rewrite(tuple(old[alike]), frozenset(new[alike]))


def _places(items: Mapping[Key, Item], others: Mapping[Key, Item]) -> dict[Hashable, Key | None]:
    """For each item that the others lack, the last item before it that they have."""
    places: dict[Hashable, Key | None] = {}
    last = None
    for key, item in items.items():
        if key in others:
            last = key
        else:
            places[item.entry, item.text] = last
    return places


def _can_be_rewritten(item: Item) -> bool:
    return item.entry.kind not in ("act", "comment")


def _is_off(item: Item | None) -> bool:
    return bool(item and item.rule and item.rule.off)


def _count(item: Item) -> tuple[int | None, int | None] | None:
    return (item.rule.count, item.rule.total) if item.rule else None


def _without_act(item: Item) -> Hashable:
    if isinstance(item.value, Example):
        return attrs.evolve(item.value, act="")
    return (item.rule.pattern, item.rule.conditions, item.rule.off) if item.rule else item.statement.fields


def _act(item: Item) -> Hashable:
    return item.entry.act


def _end_of_phrase(end: int) -> Likeness:
    """A rule with only the first, or the last, word of its phrase."""

    def likeness(item: Item) -> Hashable:
        rule = item.rule
        return rule and (rule.act, rule.conditions, rule.pattern.tokens and rule.pattern.tokens[end])

    return likeness


def _act_and_words(item: Item) -> Hashable:
    if isinstance(item.value, Example):
        return item.value.act, item.value.text
    return (item.rule.act, item.rule.pattern.tokens) if item.rule else item.statement.fields[:2]
