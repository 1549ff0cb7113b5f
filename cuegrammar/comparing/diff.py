"""What differs between two versions of a file, whatever their layout, comments and order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Literal

import attrs

from cuegrammar.comparing.renames import renamed_acts
from cuegrammar.editing.renaming import LABEL_PREFIX, with_acts_renamed
from cuegrammar.model.conditions import Condition
from cuegrammar.model.rule import Identity, Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import act_line, setting_lines

SMALL_PREDICTIVITY, SMALL_WEIGHT = 0.05, 25  # the weight is in hundredths

Kind = Literal["added", "removed", "changed", "moved", "renamed"]


@attrs.frozen
class Change[Subject]:
    """One difference: in a rule, in a test, or in the text of a header or `act` line."""

    kind: Kind  # a rule or test is "moved" to another act; an act is "renamed", or joined to another
    old: Subject | None  # None if it was added
    new: Subject | None  # None if it was removed

    @property
    def small(self) -> bool:
        """Whether a learned line has only had its numbers nudged, as more data does."""
        old, new = self.old, self.new
        if not (isinstance(old, Rule) and isinstance(new, Rule) and old.learned and new.learned):
            return False
        is_weighed_by_hand = (old.count, old.total) == (new.count, new.total) and old.weight != new.weight
        return (
            old.identity == new.identity
            and not is_weighed_by_hand
            and round(abs((old.predictivity or 0) - (new.predictivity or 0)), 3) <= SMALL_PREDICTIVITY
            and abs((old.weight or 0) - (new.weight or 0)) <= SMALL_WEIGHT
        )


@attrs.frozen
class Difference:
    """All the changes between two files. It is false if there are none."""

    settings: tuple[Change[str], ...]  # header and `act` lines
    rules: tuple[Change[Rule], ...]
    tests: tuple[Change[Example], ...]

    def __bool__(self) -> bool:
        return bool(self.settings or self.rules or self.tests)


def diff(old: Document, new: Document) -> Difference:
    """A renamed act is one change, which stands for its rules, for `after=` and for the `meta` line that records it."""
    names = renamed_acts(old.ruleset, new.ruleset)
    before, after = (with_acts_renamed(old, names) if names else old).ruleset, new.ruleset
    renames = [Change("renamed", act_line(act), act_line(name)) for act, name in names.items()]
    records = {(LABEL_PREFIX + act, name) for act, name in names.items()} - before.meta.items()
    meta = {key: value for key, value in after.meta.items() if (key, value) not in records}
    settings = (*renames, *_setting_changes(before, attrs.evolve(after, meta=meta)))
    return Difference(settings, _rule_changes(before, after), _test_changes(before, after))


def identity_under(aliases: Aliases | None, rule: Rule) -> Identity:
    """The identity that a rule has once its phrases are read by these aliases, if any."""
    if aliases is None:
        return rule.identity
    conditions = tuple(
        Condition.among(each.key, (tuple(aliases.apply(list(phrase))) for phrase in each.phrases))
        if each.phrases
        else each
        for each in rule.conditions
    )
    return Identity(rule.act, rule.pattern._replace(tokens=tuple(aliases.apply(list(rule.pattern.tokens)))), conditions)


def _rule_changes(old: RuleSet, new: RuleSet) -> tuple[Change[Rule], ...]:
    """A rule that was moved, respelled, or given other anchors or conditions is one change, despite its identity."""
    aliases = Aliases(new.aliases, new.ignored)
    pairs = _Pairs(old.rules, new.rules)
    pairs.match("changed", lambda rule: (rule.identity, rule.off))
    pairs.match("moved", lambda rule: attrs.evolve(rule, act=""))
    pairs.match("moved", lambda rule: (rule.pattern, rule.conditions, rule.off), only=_is_users)
    pairs.match("changed", lambda rule: rule.identity)
    if (old.aliases, old.ignored) != (new.aliases, new.ignored):
        pairs.match("changed", lambda rule: identity_under(aliases, rule))
    pairs.match("changed", lambda rule: (rule.act, rule.pattern, rule.off), only=_is_users)
    pairs.match("changed", lambda rule: (rule.act, rule.pattern.tokens, rule.off), only=_is_users)
    pairs.match("changed", lambda rule: (rule.act, rule.pattern.tokens, rule.count, rule.total))
    return pairs.changes()


def _is_users(rule: Rule) -> bool:
    return not rule.learned


def _test_changes(old: RuleSet, new: RuleSet) -> tuple[Change[Example], ...]:
    pairs = _Pairs(old.tests, new.tests)
    pairs.match("moved", lambda test: attrs.evolve(test, act=""))
    pairs.match("changed", lambda test: (test.act, test.text))
    return pairs.changes()


class _Pairs[Line: Rule | Example]:
    """Pairs the lines that only the old file has with those that only the new one has."""

    def __init__(self, old: Sequence[Line], new: Sequence[Line]) -> None:
        self._gone: list[Line] = _beyond(old, new)
        self._come: list[Line] = _beyond(new, old)
        self._paired: list[Change[Line]] = []

    def match(self, kind: Kind, key: Callable[[Line], Hashable], only: Callable[[Line], bool] = bool) -> None:
        """Pair the remaining lines that have one key. `only` says which new lines may be paired."""
        waiting: dict[Hashable, list[Line]] = defaultdict(list)
        for line in reversed(self._gone):
            waiting[key(line)].append(line)
        unpaired = []
        for line in self._come:
            if only(line) and (alike := waiting.get(key(line))):
                self._paired.append(Change(kind, alike.pop(), line))
            else:
                unpaired.append(line)
        self._come = unpaired
        self._gone = sorted((line for alike in waiting.values() for line in alike), key=lambda line: line.line or 0)

    def changes(self) -> tuple[Change[Line], ...]:
        """All of them, by act and line."""
        changes = [*self._paired]
        changes += (Change("added", None, line) for line in self._come)
        changes += (Change("removed", line, None) for line in self._gone)
        changes.sort(key=lambda change: [(each.act, each.line or 0) for each in (change.new, change.old) if each])
        return tuple(changes)


def _beyond[Line: Rule | Example](lines: Sequence[Line], others: Sequence[Line]) -> list[Line]:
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
    settings = setting_lines(attrs.evolve(ruleset, aliases=aliases, ignored=tuple(sorted(ruleset.ignored))))
    return settings | {("act", act): act_line(act) for act in ruleset.declared}
