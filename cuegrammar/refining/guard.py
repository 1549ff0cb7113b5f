"""Keeps learned changes from undoing a user's work: their rules, their `off` lines and their passing tests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import attrs

from cuegrammar.checking.examples import passes, trace_of
from cuegrammar.comparing.diff import Change
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.trace import Trace, Tracer
from cuegrammar.model.overlap import implies, parts_of
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.refining.standings import ranking
from cuegrammar.syntax.printer import phrase_text

_MARKS = {"question": "?", "exclamation": "!", "stop": ".", "open": ""}


def applied(ruleset: RuleSet, changes: Sequence[Change[Rule]]) -> RuleSet:
    """The model after these changes, for running only: its lines are those of no file."""
    gone = {change.old for change in changes}
    kept = (rule for rule in ruleset.rules if rule not in gone)
    return attrs.evolve(ruleset, rules=(*kept, *(change.new for change in changes if change.new)))


def shadowing(ruleset: RuleSet, rivals: Iterable[Rule], rules: Iterable[Rule]) -> Iterator[tuple[Rule, Rule]]:
    """Each scored rival that matches wherever a rule does and outranks it, with that rule. A vote has none."""
    if ruleset.strategy == "vote":
        return
    key, by_phrase = ranking(ruleset), defaultdict(list)
    for rival in rivals:
        by_phrase[rival.pattern.anchored].append(rival)
    for rule in rules:
        for rival in (rival for part in dict.fromkeys(parts_of(rule)) for rival in by_phrase.get(part, ())):
            if all(implies(rule, each) for each in rival.conditions) and key(rival) < key(rule):
                yield rival, rule


class Guard:
    def __init__(self, ruleset: RuleSet) -> None:
        self._ruleset = ruleset
        self._own = [rule for rule in ruleset.live_rules if not rule.learned]
        self._own_by_phrase: dict[tuple[str, ...], list[Rule]] = defaultdict(list)
        for rule in self._own:
            if rule.pattern.tokens:
                self._own_by_phrase[rule.pattern.tokens].append(rule)
        self._present = {rule.identity for rule in ruleset.rules}
        self._switched_off = {(rule.act, rule.pattern.tokens) for rule in ruleset.rules if rule.off}

    def is_users_phrase(self, rule: Rule) -> bool:
        return rule.pattern.tokens in self._own_by_phrase

    def may_add(self, rules: Sequence[Rule]) -> list[bool]:
        shadows = {rival.identity for rival, _ in shadowing(self._ruleset, rules, self._own)}
        return [rule.identity not in shadows and self._is_free(rule) for rule in rules]

    def _is_free(self, rule: Rule) -> bool:
        """A user's phrase gets no variant under its act, which would undo the edit; elsewhere, only a narrower."""
        if rule.identity in self._present or (rule.act, rule.pattern.tokens) in self._switched_off:
            return False
        return not any(
            own.act == rule.act or all(implies(own, each) for each in rule.conditions)
            for own in self._own_by_phrase.get(rule.pattern.tokens, ())
        )

    def holds_back(self, changes: Sequence[Change[Rule]]) -> dict[Change[Rule], Example | Rule]:
        """The changes that must not be made, each with the test that it breaks or the user's rule that it silences."""
        renewals = {change.new: change for change in changes if change.old and change.new}
        already = set(shadowing(self._ruleset, filter(None, (change.old for change in renewals.values())), self._own))
        held: dict[Change[Rule], Example | Rule] = {
            renewals[rival]: own
            for rival, own in shadowing(self._ruleset, renewals, self._own)
            if (renewals[rival].old, own) not in already
        }
        witnesses = {example: own for own in self._own if not own.pinned for example in _witnesses(own)}
        tests = dict.fromkeys((*self._ruleset.tests, *witnesses))
        rest = [change for change in changes if change not in held]
        for change, example in breaking_changes(attrs.evolve(self._ruleset, tests=tuple(tests)), rest).items():
            held[change] = example if example.line else witnesses[example]
        return held


def _witnesses(rule: Rule) -> Iterator[Example]:
    """A user's phrase, said alone, is as good as a test: if it gets their act now, it must still."""

    def choices(key: str, *usual: str | None) -> Sequence[str | None]:
        condition = rule.condition(key)
        return condition.values[:1] if condition and not condition.negated else usual

    if rule.pattern.tokens:
        (speaker,), (after,) = choices("speaker", None), choices("after", None)
        for turn in choices("turn", None, "new" if after else "first"):
            for end in choices("end", "open", "stop"):
                yield Example(rule.act, phrase_text(rule.pattern.tokens) + _MARKS[end or ""], speaker, after, turn)


def breaking_changes(ruleset: RuleSet, changes: Sequence[Change[Rule]]) -> dict[Change[Rule], Example]:
    """The changes without which every passing test still passes, each with a test that it breaks."""
    if not ruleset.tests or not changes:
        return {}
    by_rule = {rule: change for change in changes for rule in (change.old, change.new) if rule and not rule.off}
    every = Tracer(attrs.evolve(ruleset, rules=tuple(dict.fromkeys((*ruleset.rules, *by_rule)))))
    standing = set(ruleset.rules)
    # Only the rules that match a test bear on it, so each is retried on a model of its own.
    cases = []
    for example in ruleset.tests:
        matching = [match.rule for match in trace_of(every, example).matches]
        small = attrs.evolve(ruleset, rules=tuple(rule for rule in matching if rule in standing))
        bearing = list(dict.fromkeys(by_rule[rule] for rule in matching if rule in by_rule))
        if bearing and passes(compile_tagger(small), example):
            cases.append((example, small, bearing))
    held: dict[Change[Rule], Example] = {}
    settled = False
    while not settled:  # holding a change back for one test can break another
        settled = True
        for example, small, bearing in cases:
            active = [change for change in bearing if change not in held]
            tracer = Tracer(applied(small, active))
            if not passes(tracer.tagger, example):
                held[_culprit(trace_of(tracer, example), active)] = example
                settled = False
    return held


def _culprit(trace: Trace, active: Sequence[Change[Rule]]) -> Change[Rule]:
    """The best rule of the wrong act that is new or stronger; else a change that weakens another act; else any."""

    def strength(rule: Rule | None) -> tuple[int, float]:
        return (rule.weight or 0, rule.predictivity or 0) if rule else (-1, 0)

    stronger = {change.new: change for change in active if strength(change.new) > strength(change.old)}
    wrong = (stronger.get(match.rule) for match in trace.matches if match.rule.act == trace.result.act)
    weakened = (each for each in active if each.old and each.old.act != trace.result.act and each.new not in stronger)
    return next(filter(None, wrong), None) or next(weakened, active[0])
