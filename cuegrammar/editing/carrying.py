"""Carries all that a user wrote in a file into one that has been learned afresh."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

import attrs

from cuegrammar.editing.draft import Draft
from cuegrammar.editing.edits import finished
from cuegrammar.editing.lines import commented_out, renumbered, with_comment
from cuegrammar.editing.outline import Entry, entries_of
from cuegrammar.editing.renaming import label_map, with_acts_renamed
from cuegrammar.editing.spellings import with_spellings_of
from cuegrammar.learning.opening_comment import KEEPS_EVERYTHING, opening_comment
from cuegrammar.learning.settings import RECORDED_KEYS
from cuegrammar.model.overlap import contains, implies
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import STRATEGIES, RuleSet
from cuegrammar.syntax.conditions import condition_value
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.fields import name_value, spelling_value
from cuegrammar.syntax.parser import Statement, content_of

_LIGHTEST, _HEAVIEST = 10, 700  # hundredths: enough to beat the default, and the log-odds of 0.999


@attrs.frozen
class Carried:
    """The new file, and how many lines of each kind it has from the old one."""

    document: Document
    rules: int  # live ones
    off: int
    tests: int
    comments: int
    settings: int
    weighted: int  # of the rules, those that had no weight and needed one under vote
    replaced: tuple[str, ...]  # `default` and `order` lines that were taken for the learner's, and are now otherwise


def carry_over(old: Document, new: Document) -> Carried:
    """`new`, as a learner wrote it, with the user's rules, `off` lines, tests, comments and settings of `old`.

    A learned line of `new` goes if an `off` line bars it, or if it would undo a rule of the user's.
    """
    carrier = _Carrier(_reading_like(old, new.ruleset), _reading_like(new, old.ruleset))
    lines = [content_of(line) + old.line_end for line in finished(carrier.draft).lines]
    own, stock = [rule for rule in old.ruleset.rules if not rule.learned], _stock_comments(old.ruleset)
    return Carried(
        attrs.evolve(new, has_byte_order_mark=old.has_byte_order_mark).with_lines(lines),
        rules=sum(not rule.off for rule in own),
        off=sum(rule.off for rule in own),
        tests=len(old.ruleset.tests),
        comments=sum(_is_users_comment(each, stock) for each in old.statements),
        settings=carrier.counts["settings"] + sum(each.kind in ("alias", "ignore") for each in old.statements),
        weighted=carrier.counts["weighted"],
        replaced=tuple(carrier.replaced),
    )


def _reading_like(document: Document, other: RuleSet) -> Document:
    """The document with the other's names of acts, aliases and ignored spellings too."""
    known = label_map(document.ruleset)
    names = {label: act for label, act in label_map(other).items() if act and label not in known}
    return with_spellings_of(with_acts_renamed(document, names) if names else document, other)


class _Carrier:
    """Goes through the old file once, and drafts each entry's place in the new one."""

    def __init__(self, old: Document, new: Document) -> None:
        self._old, self._new = old, new
        self.draft = Draft(new)
        self.counts: Counter[str] = Counter()
        self.replaced: list[str] = []
        self._rules = {rule.line: rule for rule in old.ruleset.rules}
        self._learned_acts = {rule.act for rule in old.ruleset.rules if rule.learned}
        self._stock = _stock_comments(old.ruleset)
        undoing = set(_undoing(old.ruleset, new.ruleset))
        for rule in undoing:
            self.draft.replace(rule.line or 0)
        self._heirs = {rule.identity: rule.line for rule in new.ruleset.rules if rule not in undoing}
        self._new_entries = entries_of(new)
        self._places: dict[Hashable, int] = {
            subject: entry.line for entry in self._new_entries for subject in _subjects(new.statements[entry.line - 1])
        }
        entries = entries_of(old)
        for entry, following in zip(entries, [*entries[1:], None], strict=True):
            self._carry(entry, ends_paragraph=following is not None and following.kind == "blank")

    def _carry(self, entry: Entry, ends_paragraph: bool) -> None:
        rule = self._rules.get(entry.line)
        if entry.kind == "comment":
            self._carry_comment(entry, ends_paragraph)
        elif entry.kind == "act":
            self._carry_act(entry)
        elif entry.act is None:
            if entry.kind != "blank":
                self._carry_setting(entry)
        elif rule and rule.learned:
            if heir := self._heirs.get(rule.identity):
                self._carry_comments(entry, heir)
            elif self._has_comments(entry):
                self.draft.add(entry.act, *self._above(entry), commented_out(self._text(entry.line)))
        elif entry.kind != "blank":
            self.draft.add(entry.act, *self._above(entry), self._fitted(rule) if rule else self._text(entry.line))

    def _carry_comment(self, entry: Entry, ends_paragraph: bool) -> None:
        """A blank line follows, or it would come to belong to the next statement."""
        if _is_users_comment(self._old.statements[entry.line - 1], self._stock):
            lines = [self._text(entry.line), *[""] * ends_paragraph]
            if entry.act is not None:
                self.draft.add(entry.act, *lines)
            elif all(each.kind == "blank" for each in self._old.statements[: entry.line]):
                self.draft.insert_after(0, *lines)
            else:
                self.draft.insert_after(max(each.line for each in self._new_entries if each.act is None), *lines)

    def _carry_act(self, entry: Entry) -> None:
        act, (subject,) = entry.act or "", _subjects(self._old.statements[entry.line - 1])
        if place := self._places.pop(subject, None):
            self._carry_comments(entry, place)
        elif self._has_comments(entry):
            self.draft.open_block(act, *self._above(entry), self._text(entry.line))
        elif act not in self._learned_acts or act in self._named_by_the_user:
            self.draft.end_of(act)  # declares it

    def _carry_setting(self, entry: Entry) -> None:
        statement, text = self._old.statements[entry.line - 1], self._text(entry.line)
        places = sorted({self._places[each] for each in _subjects(statement) if each in self._places})
        rivals = [self._new.statements[place - 1] for place in places]
        if self._is_users_setting(entry, statement, rivals):
            self.counts["settings"] += statement.kind not in ("alias", "ignore")
            for place in places:
                self.draft.replace(place)
            if places:
                self.draft.insert_after(places[0], *self._above(entry), text)
            else:
                self.draft.add_setting(statement.kind, *self._above(entry), text)
            return
        if statement.kind in ("default", "order") and statement.fields[1] not in (each.fields[1] for each in rivals):
            self.replaced.append(" ".join(statement.fields))
        if places:
            self._carry_comments(entry, places[0])
        elif self._has_comments(entry):
            self.draft.add_setting(statement.kind, *self._above(entry), commented_out(text))

    def _is_users_setting(self, entry: Entry, statement: Statement, rivals: Sequence[Statement]) -> bool:
        """A learner writes `default` and `order` lines too, so they are the user's only on some evidence."""
        if statement.kind == "meta":
            return not rivals and name_value(statement.fields[1]) not in RECORDED_KEYS
        if statement.kind in ("default", "order"):
            is_foreign = statement.kind == "default" and name_value(statement.fields[1]) not in self._new.ruleset.acts
            is_foreign = is_foreign and name_value(statement.fields[1]) not in self._learned_acts
            return is_foreign or not self._learned_acts or self._has_comments(entry)
        return statement.kind in ("alias", "ignore")

    def _fitted(self, rule: Rule) -> str:
        """A user's line, with the numbers that it needs to run, and to stay the user's, in the new file."""
        ruleset, fitted = self._new.ruleset, rule
        if attrs.evolve(rule, smoothing=ruleset.smoothing).learned:
            fitted = attrs.evolve(fitted, count=None, total=None)
        if ruleset.strategy == "vote" and rule.predictivity is not None and rule.weight is None and not rule.off:
            self.counts["weighted"] += 1
            fitted = attrs.evolve(fitted, weight=_weight_for(rule.predictivity))
        return self._text(rule.line or 0) if fitted == rule else renumbered(self._old, fitted)

    def _carry_comments(self, entry: Entry, place: int) -> None:
        if self._has_comments(entry):
            text, comment = content_of(self._new.lines[place - 1]), self._old.statements[entry.line - 1].comment
            self.draft.replace(place, *self._above(entry), with_comment(text, self._new.statements[place - 1], comment))

    @cached_property
    def _named_by_the_user(self) -> set[str | None]:
        ruleset = self._old.ruleset
        own = attrs.evolve(ruleset, rules=tuple(rule for rule in ruleset.rules if not rule.learned))
        return {*own.values_asked("after"), *(test.after for test in ruleset.tests)}

    def _has_comments(self, entry: Entry) -> bool:
        return bool(self._above(entry) or self._old.statements[entry.line - 1].comment)

    def _above(self, entry: Entry) -> list[str]:
        lines = range(entry.first, entry.line)
        return [self._text(line) for line in lines if _is_users_comment(self._old.statements[line - 1], self._stock)]

    def _text(self, line: int) -> str:
        return content_of(self._old.lines[line - 1])


def _subjects(statement: Statement) -> list[Hashable]:
    """What an `act` line or a setting is about, the same in any file."""
    kind, fields = statement.kind, statement.fields
    if kind in ("act", "meta"):
        return [(kind, name_value(fields[1]))]
    if kind in ("default", "order"):
        return [(kind, role) for role in (condition_value(fields[2], None).names if fields[2:] else [None])]
    if kind in ("alias", "ignore"):
        return [spelling_value(field) for field in fields[1:]]
    return [kind] if kind in ("version", "strategy", "smoothing") else []


def _undoing(old: RuleSet, new: RuleSet) -> Iterator[Rule]:
    """The newly learned lines that an `off` line bars, or that twin, widen or take over a user's rule."""
    own = defaultdict(list)
    for rule in old.rules:
        if not rule.learned:
            own[rule.pattern.tokens].append(rule)
    tolerated = {rule.identity for rule in old.rules if rule.learned}
    for rule in new.rules:
        for mine in own.get(rule.pattern.tokens, ()):
            is_barred = mine.act == rule.act and (mine.off or mine.identity == rule.identity)
            covers = contains(mine.pattern.anchored, rule.pattern.anchored) or not rule.pattern.tokens
            covers = covers and all(implies(mine, condition) for condition in rule.conditions)
            if is_barred or (covers and not mine.off and rule.identity not in tolerated):
                yield rule


def _weight_for(predictivity: float) -> int:
    """The log-odds, with which a rule that matches alone gives the confidence that it gave before."""
    if not 0 < predictivity < 1:
        return _HEAVIEST if predictivity else _LIGHTEST
    return min(max(round(100 * math.log(predictivity / (1 - predictivity))), _LIGHTEST), _HEAVIEST)


def _stock_comments(ruleset: RuleSet) -> set[str]:
    """What a learner may have written there, even if the strategy or the smoothing has been changed since."""
    versions = (
        attrs.evolve(ruleset, strategy=each, smoothing=k) for each in STRATEGIES for k in (0, ruleset.smoothing)
    )
    return {f"# {line}".rstrip() for version in versions for line in [*opening_comment(version), KEEPS_EVERYTHING]}


def _is_users_comment(statement: Statement, stock: set[str]) -> bool:
    return statement.comment is not None and statement.comment.rstrip() not in stock
