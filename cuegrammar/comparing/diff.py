"""What differs between two versions of a file, whatever their layout, comments and order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Generic, Literal, TypeVar

import attrs

from cuegrammar.editing.renaming import following_renames, renamed_acts
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import act_line, setting_lines

SMALL_PREDICTIVITY, SMALL_WEIGHT = 0.05, 25

Kind = Literal["added", "removed", "changed", "moved", "renamed"]
Subject = TypeVar("Subject")
Line = TypeVar("Line", Rule, Example)


@attrs.frozen
class Change(Generic[Subject]):
    kind: Kind
    old: Subject | None
    new: Subject | None


@attrs.frozen
class Difference:
    settings: list[Change[str]]  # header and `act` lines
    rules: list[Change[Rule]]
    tests: list[Change[Example]]

    def __bool__(self) -> bool:
        return bool(self.settings or self.rules or self.tests)


def diff(old: Document, new: Document) -> Difference:
    """A renamed act is one change, not one for each of its rules."""
    names = renamed_acts(old.ruleset, new.ruleset)
    before, after = following_renames(old, names).ruleset, new.ruleset
    renames = [Change("renamed", act_line(act), act_line(names[act])) for act in names if act not in before.acts]
    tests = _changes(before.tests, after.tests, [("moved", _utterance, _utterance)])
    return Difference([*renames, *_setting_changes(before, after)], rule_changes(before.rules, after.rules), tests)


def rule_changes(old: Sequence[Rule], new: Sequence[Rule]) -> list[Change[Rule]]:
    """A rule that the user moved, or gave other conditions, is one change, though its identity is another."""
    return _changes(
        old,
        new,
        [
            ("changed", _identity_and_state, _identity_and_state),
            ("moved", _without_act, _without_act),
            ("moved", _what_it_matches, lambda rule: None if rule.learned else _what_it_matches(rule)),
            ("changed", lambda rule: rule.identity, lambda rule: rule.identity),
            ("changed", _act_and_pattern, lambda rule: None if rule.learned else _act_and_pattern(rule)),
        ],
    )


def is_small(change: Change[Rule]) -> bool:
    """Whether a learned line has only had its numbers nudged, as more data does."""
    old, new = change.old, change.new
    if not (change.kind == "changed" and old and new and old.learned and new.learned):
        return False
    drift = round(abs((old.predictivity or 0) - (new.predictivity or 0)), 3)
    return drift <= SMALL_PREDICTIVITY and abs((old.weight or 0) - (new.weight or 0)) <= SMALL_WEIGHT


def _identity_and_state(rule: Rule) -> Hashable:
    return rule.identity, rule.off


def _without_act(rule: Rule) -> Hashable:
    return attrs.evolve(rule, act="")


def _what_it_matches(rule: Rule) -> Hashable:
    return rule.pattern, rule.conditions, rule.off


def _act_and_pattern(rule: Rule) -> Hashable:
    return rule.act, rule.pattern, rule.off


def _utterance(example: Example) -> Hashable:
    return attrs.evolve(example, act="")


def _changes(
    old: Sequence[Line],
    new: Sequence[Line],
    pairings: Sequence[tuple[Kind, Callable[[Line], Hashable], Callable[[Line], Hashable]]],
) -> list[Change[Line]]:
    """Pairs the lines that only one side has, by each pair of keys in turn."""
    gone: list[Line] = _beyond(old, new)
    come: list[Line] = _beyond(new, old)
    changes: list[Change[Line]] = []
    for kind, old_key, new_key in pairings:
        waiting: dict[Hashable, list[Line]] = defaultdict(list)
        for line in reversed(gone if come else []):
            waiting[old_key(line)].append(line)
        paired = [(line, earlier.pop() if (earlier := waiting.get(new_key(line))) else None) for line in come]
        changes += (Change(kind, earlier, line) for line, earlier in paired if earlier)
        taken = {id(earlier) for _, earlier in paired}
        gone = [line for line in gone if id(line) not in taken]
        come = [line for line, earlier in paired if not earlier]
    changes += (Change("added", None, line) for line in come)
    changes += (Change("removed", line, None) for line in gone)
    return sorted(changes, key=lambda change: [(each.act, each.line or 0) for each in (change.new, change.old) if each])


def _beyond(lines: Sequence[Line], others: Sequence[Line]) -> list[Line]:
    unmatched = Counter(others)
    left = []
    for line in lines:
        if spare := unmatched.get(line):
            unmatched[line] = spare - 1
        else:
            left.append(line)
    return left


def _setting_changes(old: RuleSet, new: RuleSet) -> Iterator[Change[str]]:
    before, after = _settings(old), _settings(new)
    for key in {**before, **after}:
        if before.get(key) != after.get(key):
            kind: Kind = "added" if key not in before else "changed" if key in after else "removed"
            yield Change(kind, before.get(key), after.get(key))


def _settings(ruleset: RuleSet) -> dict[tuple[str | None, ...], str]:
    aliases = tuple((first, *sorted(set(others))) for first, *others in ruleset.aliases)
    settings = setting_lines(attrs.evolve(ruleset, aliases=aliases))
    return settings | {("act", act): act_line(act) for act in ruleset.declared}
