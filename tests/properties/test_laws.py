"""What someone who edits a rule file can rely on."""

import attrs
from hypothesis import given
from hypothesis import strategies as st

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.testing import ReferenceTagger
from cuegrammar.testing.strategies import dialogues, rule_files, rulesets
from tests.properties.drawing import MIN_CONFIDENCES, ROLES, draw_cases, loaded, verdicts


@given(rulesets("vote"), st.data())
def test_the_order_of_lines_changes_no_tag(ruleset, data):
    printed, shuffled = loaded(ruleset), cuegrammar.loads(data.draw(rule_files(ruleset)))
    cases = draw_cases(data, ruleset)
    for strategy in STRATEGIES:
        assert verdicts(printed.tagger(strategy), cases) == verdicts(shuffled.tagger(strategy), cases)


@given(rulesets(), st.data())
def test_rules_that_do_not_match_change_nothing(ruleset, data):
    ruleset = loaded(ruleset).ruleset
    tagger, reference = compile_tagger(ruleset), ReferenceTagger(ruleset)
    for case in draw_cases(data, ruleset):
        only_matches = attrs.evolve(ruleset, rules=tuple(reference.matching(*case)))
        assert compile_tagger(only_matches).tag(*case) == tagger.tag(*case)


@given(rulesets(), st.data())
def test_an_off_line_equals_its_absence(ruleset, data):
    kept = tuple(ruleset.live_rules[::2])
    switched_off = tuple(attrs.evolve(rule, off=rule not in kept) for rule in ruleset.rules)
    cases = draw_cases(data, ruleset)
    with_lines, without = (loaded(attrs.evolve(ruleset, rules=rules)).tagger() for rules in (switched_off, kept))
    assert verdicts(with_lines, cases) == verdicts(without, cases)


@given(rulesets("vote"), st.sampled_from(STRATEGIES), MIN_CONFIDENCES, st.data())
def test_a_pinned_rule_that_matches_wins(ruleset, strategy, min_confidence, data):
    rules = loaded(ruleset)
    tagger, reference = rules.tagger(strategy, min_confidence), ReferenceTagger(rules)
    for case in draw_cases(data, rules):
        pins = {(rule.act, 1, "pinned", rule.line) for rule in reference.matching(*case) if rule.pinned}
        result = tagger.tag(*case)
        assert tuple(result) in pins if pins else result.source != "pinned"


@given(rulesets(), MIN_CONFIDENCES, ROLES, st.data())
def test_live_equals_batch(ruleset, min_confidence, roles, data):
    tagger, dialogue = loaded(ruleset).tagger(None, min_confidence, roles), data.draw(dialogues(ruleset))
    live = tagger.session()
    assert [live.tag(text, speaker) for speaker, text in dialogue] == tagger.tag_dialogue(dialogue)


@given(rulesets(), st.data())
def test_interleaved_dialogues_are_independent(ruleset, data):
    rules, both = loaded(ruleset), {name: data.draw(dialogues(ruleset)) for name in "AB"}
    remaining = {name: iter(dialogue) for name, dialogue in both.items()}
    turns = data.draw(st.permutations([name for name, dialogue in both.items() for _ in dialogue]))
    corpus = [Utterance(text, speaker=who, dialogue=name) for name in turns for who, text in [next(remaining[name])]]
    rows = list(tag_corpus(rules.tagger(), corpus))
    for name, dialogue in both.items():
        assert [row.result for row in rows if row.utterance.dialogue == name] == rules.tagger().tag_dialogue(dialogue)
