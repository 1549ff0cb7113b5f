"""The engine and the reference interpreter give the same results."""

from hypothesis import given
from hypothesis import strategies as st

from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.testing import ReferenceTagger
from cuegrammar.testing.strategies import dialogues, rulesets
from tests.properties.drawing import MIN_CONFIDENCES, ROLES, approximately, draw_cases, loaded


@given(rulesets("vote", max_rules=20), MIN_CONFIDENCES, ROLES, st.data())
def test_engine_equals_reference_under_every_strategy(ruleset, min_confidence, roles, data):
    rules = loaded(ruleset)
    cases, dialogue = draw_cases(data, rules, size=10), data.draw(dialogues(rules))
    cases += [other._replace(text=case.text) for case in cases[:4] for other in cases]  # a tagger remembers answers
    for strategy in STRATEGIES:
        engine = rules.tagger(strategy, min_confidence, roles)
        reference = ReferenceTagger(rules, strategy, min_confidence, roles)
        ours, theirs = (
            [*(each.tag(*case) for case in cases), *each.tag_dialogue(dialogue)] for each in (engine, reference)
        )
        assert list(map(tuple, ours)) == list(map(approximately, theirs)), strategy


@given(rulesets(), st.data())
def test_a_rule_set_that_was_never_a_file_runs_the_same(ruleset, data):
    engine, reference = compile_tagger(ruleset), ReferenceTagger(ruleset)
    for case in draw_cases(data, ruleset):
        assert tuple(engine.tag(*case)) == approximately(reference.tag(*case))


@given(rulesets(), st.data())
def test_a_trace_lists_the_rules_that_match_with_the_winner_first(ruleset, data):
    ruleset = loaded(ruleset).ruleset
    tracer, reference = Tracer(ruleset), ReferenceTagger(ruleset)
    for case in draw_cases(data, ruleset):
        trace = tracer.trace(*case)
        assert sorted(match.rule.line for match in trace.matches) == [rule.line for rule in reference.matching(*case)]
        assert all(tuple(trace.tokens[start:end]) == rule.pattern.tokens for rule, start, end in trace.matches)
        assert all(start == 0 for rule, start, _ in trace.matches if not rule.pattern.tokens)
        if trace.matches and ruleset.strategy != "vote":
            assert trace.winner == trace.matches[0]
