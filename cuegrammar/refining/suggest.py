"""Proposes the few edits that would fix most errors. Each is measured by tagging the corpus again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from cuegrammar.checking.examples import passes
from cuegrammar.comparing.diff import Change
from cuegrammar.comparing.impact import Impact, compare
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.evidence import scored
from cuegrammar.evaluation.running import Tagged, tag_corpus
from cuegrammar.evaluation.trace import Trace, Tracer
from cuegrammar.learning.extension import extend
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.model.utterance import Utterance, is_given
from cuegrammar.refining.guard import applied


class Suggestion(NamedTuple):
    change: Change[Rule]  # a line to add, or one to switch off
    impact: Impact  # once the suggestions before it are taken


class _Run(NamedTuple):
    ruleset: RuleSet
    rows: list[Tagged[Any]]
    passing: set[Example]


def suggest(
    ruleset: RuleSet,
    utterances: Iterable[Utterance],
    most: int = 5,
    strategy: str | None = None,
    min_confidence: float = 0.0,
    independent: bool = False,
) -> list[Suggestion]:
    """Edits that each fix more than they break, and break no passing `test` line. The most helpful come first."""
    corpus = list(utterances)

    def run(rules: RuleSet) -> _Run:
        tagger = compile_tagger(rules, strategy, min_confidence)
        passing = {example for example in rules.tests if passes(tagger, example)}
        return _Run(rules, list(tag_corpus(tagger, corpus, independent)), passing)

    def attempt(before: _Run, change: Change[Rule]) -> tuple[_Run, Impact] | None:
        after = run(applied(before.ruleset, [change]))
        impact = compare(before.rows, after.rows)
        return (after, impact) if impact.gain > 0 and before.passing <= after.passing else None

    state = run(_occurring(ruleset, corpus, strategy))
    additions = extend(ruleset, corpus, most=2 * most, strategy=strategy).added
    candidates: list[Change[Rule]] = [Change("added", None, rule) for rule in additions]
    harmful = _harmful(Tracer(state.ruleset, strategy), state.rows)[:most]
    candidates += (Change("changed", rule, attrs.evolve(rule, off=True)) for rule in harmful)
    gains = {change: outcome[1].gain for change in candidates if (outcome := attempt(state, change))}
    suggestions: list[Suggestion] = []
    for change in sorted(gains, key=lambda change: -gains[change]):
        if len(suggestions) < most and (outcome := attempt(state, change)):
            state, impact = outcome
            suggestions.append(Suggestion(change, impact))
    return suggestions


def _occurring(ruleset: RuleSet, corpus: Sequence[Utterance], strategy: str | None) -> RuleSet:
    """The rules whose pattern occurs in the corpus or a test. They tag both as all do, and compile sooner."""
    tracer = Tracer(ruleset, strategy)
    texts = {row.text for row in corpus if not is_given(row)} | {example.text for example in ruleset.tests}
    lines = {match.rule.line for trace in map(tracer.trace, texts) for match in trace.matches + trace.unmet}
    return attrs.evolve(ruleset, rules=tuple(rule for rule in ruleset.rules if rule.line in lines))


def _harmful(tracer: Tracer, rows: Sequence[Tagged[Any]]) -> list[Rule]:
    """The rules whose absence would gain most, as far as can be told with each utterance's context held still."""
    gains: Counter[Rule] = Counter()
    for row in scored(rows):
        trace, label = tracer.retrace(row), row.utterance.act
        for rule, act in _acts_without(trace, tracer):
            gains[rule] += (act == label) - (trace.result.act == label)
    return [rule for rule, gain in gains.most_common() if gain > 0]


def _acts_without(trace: Trace, tracer: Tracer) -> Iterator[tuple[Rule, str]]:
    """Each rule on which the decision hangs, with the act that comes next."""
    if not trace.winner:
        return
    winner, default = trace.winner.rule, tracer.ruleset.default_for(trace.role)
    others = [match.rule for match in trace.matches if match is not trace.winner]
    if tracer.strategy != "vote" or (others and others[0].pinned):
        yield winner, others[0].act if others else default
        return
    sums = [*trace.sums, (default, 0)]
    if winner.pinned:
        yield winner, sums[0][0]
        return
    (_, top), (runner_up, second) = sums[:2]
    voters = (rule for rule in (winner, *others) if rule.act == winner.act)
    yield from ((rule, runner_up) for rule in voters if top - (rule.weight or 0) <= second)
