"""The engine and the reference interpreter give the same results."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.rule import Condition, Pattern, Rule
from cuegrammar.model.ruleset import STRATEGIES, RuleSet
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


def words(random, most):
    return tuple(random.choices("abc", k=random.randint(1, most)))


def crowded(random):
    """Phrases that overlap in every way, and one phrase under many conditions."""

    def some_conditions():
        asked = [Condition.among("speaker", "p", random.random() < 0.5), Condition.among("after", random.choice("xyz"))]
        return tuple(condition for condition in asked if random.random() < 0.3)

    anchors = (False,) * 9 + (True,)
    asked = [(Pattern(words(random, 4), *random.choices(anchors, k=2)), some_conditions()) for _ in range(50)]
    for longest in range(5, random.choice((6, 45))):
        asked.append((Pattern(("a",)), (*some_conditions(), Condition("words", False, (random.randrange(6), longest)))))
    rules = [
        Rule(random.choice("xyz"), *each, random.randrange(10) / 10, weight=random.randrange(40)) for each in asked
    ]
    distinct = tuple({rule.identity: rule for rule in rules}.values())
    return loaded(RuleSet(defaults={None: "x"}, orders={"p": ("z", "y")}, rules=distinct))


@settings(max_examples=settings().max_examples // 4)
@given(st.randoms(use_true_random=True))
def test_engine_equals_reference_where_phrases_repeat_and_conditions_crowd(random):
    rules, contexts = crowded(random), [(None, "p", "q"), (None, *"xyz")]
    cases = [(" ".join(words(random, 14)), *map(random.choice, contexts)) for _ in range(25)]
    for strategy in STRATEGIES:
        engine, reference = rules.tagger(strategy), ReferenceTagger(rules, strategy)
        for case in cases:
            assert tuple(engine.tag(*case)) == approximately(reference.tag(*case)), (strategy, case)
