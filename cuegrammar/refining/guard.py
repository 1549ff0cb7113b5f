"""Holds back the changes to a model that would break a `test` line which passes."""

from collections.abc import Sequence

import attrs

from cuegrammar.checking.examples import passes, trace_of
from cuegrammar.comparing.diff import Change
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.trace import Trace, Tracer
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet


def applied(ruleset: RuleSet, changes: Sequence[Change[Rule]]) -> RuleSet:
    """The model after these changes, for running only: its lines are those of no file."""
    gone = {change.old for change in changes}
    kept = (rule for rule in ruleset.rules if rule not in gone)
    return attrs.evolve(ruleset, rules=(*kept, *(change.new for change in changes if change.new)))


def breaking_changes(
    ruleset: RuleSet, changes: Sequence[Change[Rule]], strategy: str | None = None
) -> dict[Change[Rule], Example]:
    """The changes without which every passing test still passes, each with a test that it breaks."""
    if not ruleset.tests or not changes:
        return {}
    by_rule = {rule: change for change in changes for rule in (change.old, change.new) if rule and not rule.off}
    every = Tracer(attrs.evolve(ruleset, rules=tuple({*ruleset.rules, *by_rule})), strategy)
    standing = set(ruleset.rules)
    # Only the rules that match a test bear on it, so each is retried on a model of its own.
    cases = []
    for example in ruleset.tests:
        matching = [match.rule for match in trace_of(every, example).matches]
        small = attrs.evolve(ruleset, rules=tuple(rule for rule in matching if rule in standing))
        bearing = list(dict.fromkeys(by_rule[rule] for rule in matching if rule in by_rule))
        if bearing and passes(compile_tagger(small, strategy), example):
            cases.append((example, small, bearing))
    held: dict[Change[Rule], Example] = {}
    settled = False
    while not settled:  # holding a change back for one test can break another
        settled = True
        for example, small, bearing in cases:
            active = [change for change in bearing if change not in held]
            trace = trace_of(Tracer(applied(small, active), strategy), example)
            if trace.result.act != example.act:
                held[_culprit(trace, example, active)] = example
                settled = False
    return held


def _culprit(trace: Trace, example: Example, active: Sequence[Change[Rule]]) -> Change[Rule]:
    """The best new rule of the wrong act; else a change to a rule of the right act; else any."""
    by_new_rule = {change.new: change for change in active}
    wrong = (by_new_rule.get(match.rule) for match in trace.matches if match.rule.act == trace.result.act)
    weakened = (change for change in active if change.old and change.old.act == example.act)
    return next(filter(None, wrong), None) or next(weakened, active[0])
