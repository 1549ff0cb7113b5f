"""`cuegrammar.testing` finds what it is there to find."""

import subprocess
import sys
from collections import Counter
from random import Random

import attrs
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import cuegrammar
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.model.rule import Condition, Pattern, Rule
from cuegrammar.model.ruleset import STRATEGIES, Example, RuleSet
from cuegrammar.runtime.tokens import tokenise
from cuegrammar.testing import Case, ReferenceTagger, witness
from cuegrammar.testing.strategies import rulesets, utterances
from tests.properties.drawing import draw_cases

BASE = """cues 1
strategy cascade
default other
order ask,tell
act ask
  "do you" 0.8 +1
  "any" 0.7 +1 speaker=giver after=tell turn=new words=3+ end=question with="mill"
act tell
  "go left" 0.9 +1.5
  "mhm" 0.6 +1
"""


@pytest.mark.parametrize(
    ("old", "new", "strategy", "expected"),
    [
        ("default other", "default tell", None, Example("other", "")),
        ("default other", "default other\ndefault ask speaker=b", None, Example("other", "", "b")),
        ("order ask,tell", "order tell,ask", None, Example("ask", "go left do you")),
        ("order ask,tell", "order tell,ask", "vote", None),
        ("strategy cascade", "strategy vote", None, Example("ask", "go left do you")),
        ("default other", 'default other\nalias "mhm" "uh-huh"', None, Example("other", "uh-huh")),
        ('"do you"', '^"do you"', None, Example("ask", "blah do you")),
        ('"any"', 'off "any"', None, Example("ask", "any blah mill?", "giver", "tell", "new")),
        ("0.8 +1", "0.95 +1", "max-predictivity", Example("tell", "do you go left")),
        ("0.8 +1", "0.85 +1", "max-predictivity", None),
        ("0.8 +1", "0.8 +2", "vote", Example("tell", "do you go left")),
        ('"do you"', '"Do you,"  ', None, None),
    ],
)
def test_witness_of_one_change(old, new, strategy, expected):
    found = witness(cuegrammar.loads(BASE), cuegrammar.loads(BASE.replace(old, new)), strategy)

    def in_any_word_order(example):
        return example and (attrs.evolve(example, text=example.text.endswith("?")), sorted(tokenise(example.text)))

    assert in_any_word_order(found) == in_any_word_order(expected)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_witness_finds_one_changed_number_among_thousands_of_rules(strategy):
    random = Random(1)
    crowd = [
        Rule(f"act{at % 12}", Pattern((f"w{at}",)), (), random.choice((0.3, 0.9)), weight=random.choice((7, 900)))
        for at in range(4000)
    ]
    rival = Rule("rival", Pattern(("rare",)), (Condition.among("after", ["act3"]),), 0.501, weight=51)
    changed = Rule("changed", Pattern(("word",)), (Condition("after", True, ("act1",)),), 0.5, weight=50)
    old, new = (
        RuleSet(strategy=strategy, defaults={None: "act0"}, rules=(*crowd, rival, rule))
        for rule in (changed, attrs.evolve(changed, predictivity=0.502, weight=52))
    )
    found = witness(old, new)
    assert (found.act, sorted(found.text.split()), found.after) == ("rival", ["rare", "word"], "act3")


@settings(max_examples=settings().max_examples // 3)
@given(rulesets(max_rules=6), st.data())
def test_a_witness_is_real_and_is_found_where_chance_finds_a_difference(old, data):
    new = attrs.evolve(old, rules=old.rules[1:])
    tag_old, tag_new = ReferenceTagger(old).tag, ReferenceTagger(new).tag
    if found := witness(old, new):
        case = Case(found.text, found.speaker, found.after, found.turn)
        assert tag_old(*case).act == found.act != tag_new(*case).act
    else:
        assert all(tag_old(*case).act == tag_new(*case).act for case in draw_cases(data, old))


def test_a_counter_example_is_minimal():
    rules = cuegrammar.loads(BASE + 'act request\n  "cancel" 0.99\n')
    tagger = rules.tagger()
    case = find(utterances(rules, containing="Cancel"), lambda case: tagger.tag(*case).act != "request")
    assert case == Case("cancel do you")


@given(rulesets(), st.data())
def test_utterances_contain_what_was_asked(ruleset, data):
    case = data.draw(utterances(ruleset, containing="b, Cancel"))
    assert " b cancel " in f" {' '.join(tokenise(case.text))} "


def test_containing_needs_a_token():
    with pytest.raises(cuegrammar.CuegrammarError, match="has no tokens"):
        utterances(containing="?")


def test_drawn_utterances_meet_the_drawn_rules():
    seen = Counter()

    @given(rulesets(), st.data())
    def draw(ruleset, data):
        for case in draw_cases(data, ruleset):
            matches = ReferenceTagger(ruleset).matching(*case)
            seen.update([compile_tagger(ruleset).tag(*case).source, "all"])
            seen.update({condition.key for rule in matches for condition in rule.conditions})
            seen["contest"] += len({rule.act for rule in matches}) > 1

    draw()
    assert seen.keys() >= {"pinned", "rule", "default", "speaker", "after", "turn", "words", "end", "with", "without"}
    assert seen["contest"] > seen["all"] / 10


def test_only_the_strategies_need_hypothesis():
    script = "import sys; sys.modules['hypothesis'] = None; import cuegrammar.testing; print('fine', flush=True); "
    done = subprocess.run([sys.executable, "-c", script + "import cuegrammar.testing.strategies"], capture_output=True)
    assert done.stdout.strip() == b"fine"
    assert b"pip install '.[testing]'" in done.stderr
