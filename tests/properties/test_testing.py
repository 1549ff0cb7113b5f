"""`cuegrammar.testing` finds what it is there to find."""

import subprocess
import sys
from collections import Counter
from random import Random

import attrs
import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

import cuegrammar
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.model.conditions import KINDS
from cuegrammar.model.rule import Condition, Pattern, Rule
from cuegrammar.model.ruleset import STRATEGIES, Example, RuleSet
from cuegrammar.runtime.tokens import tokenise
from cuegrammar.testing import Case, EchoCase, ReferenceTagger, counterexample, witness
from cuegrammar.testing.cases import CaseBuilder
from cuegrammar.testing.strategies import rulesets, utterances
from tests.properties.drawing import draw_cases

BASE = """cues 2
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


def case_in(example):
    return example.text, example.speaker, example.after, example.turn, example.previous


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
        ("default other", 'default other\nalias "mhm" "uh huh"', None, Example("other", "uh huh")),
        ("0.6 +1", "0.6 +1 echo=none,some,most", None, Example("tell", "mhm")),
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
        case = case_in(found)
        assert tag_old(*case).act == found.act != tag_new(*case).act
    else:
        assert all(tag_old(*case).act == tag_new(*case).act for case in draw_cases(data, old))


def test_a_counter_example_is_minimal():
    rules = cuegrammar.loads(BASE + 'act request\n  "cancel" 0.99\n')
    tagger = rules.tagger()
    case = find(utterances(rules, containing="Cancel"), lambda case: tagger.tag(*case).act != "request")
    assert case in (Case("cancel do you"), Case("do you cancel"), Case("go left cancel"))


def test_witness_of_a_filler_and_of_an_echo():
    old = cuegrammar.loads('cues 2\ndefault other\nact x\n ^"a" 0.5\n any 0.4 echo=most\n')
    assert "um" in witness(old, cuegrammar.loads(old.dumps().replace("act x", 'ignore "u+m"\nact x'))).text
    found = witness(old, cuegrammar.loads(old.dumps().replace("most", "most,some")))
    assert (len(found.text.split()), len(found.previous.split())) == (3, 1)


def test_a_case_has_four_fields_unless_the_rules_ask_for_an_echo():
    plain = find(utterances(cuegrammar.loads(BASE)), lambda case: case.after)
    assert (len(plain), plain.previous) == (4, None)
    rules = cuegrammar.loads(BASE + "act restate\n any 0.9 echo=all\n")
    case = find(utterances(rules), lambda case: rules.tagger().tag(*case).act == "restate")
    assert isinstance(case, EchoCase)
    assert set(tokenise(case.text)) <= set(tokenise(case.previous))


CANCEL = 'cues 2\ndefault other\nignore "um"\nalias "cancel" "call off"\nact request\n"cancel" 0.9 {}\nact bye\n{}\n'


@pytest.mark.parametrize(
    ("guard", "rival", "expected"),
    [
        ("", '"go" 0.8', None),
        ("", '^"go"$ 0.95', None),
        ("", '^"um"$ 0.95', None),
        ("", '"go" 0.95', Example("bye", "cancel go")),
        ("", '^"call off it"$ 0.95 after=other turn=same', Example("bye", "cancel it", None, "other", "same")),
        ('without="do not"', '"go" 0.8', Example("bye", "cancel do not go")),
        ("words=1-4", '"go" 0.8', Example("bye", "blah blah blah cancel go")),
        ('end=open\n"cancel" 0.9 end=question,stop without="x"\n"cancel"$', '^"go" 0.8', "go cancel blah!"),
        ('words=1-3\n"cancel" 0.9 without="x"\n"x" after=bye', '"go" 0.8 after!=other', "go cancel x blah"),
    ],
)
def test_counterexample_gets_past_every_guard_that_has_a_gap(guard, rival, expected):
    rules = cuegrammar.loads(CANCEL.format(guard, rival))
    found = counterexample(rules, "cancel", never="bye")
    if expected is None:
        assert found is None
        return
    assert rules.tagger().tag(*case_in(found)).act == found.act == "bye"
    assert sorted(tokenise(found.text)) == sorted(tokenise(getattr(expected, "text", expected)))
    assert isinstance(expected, str) or case_in(found)[1:] == case_in(expected)[1:]


def test_counterexample_may_share_words_with_its_rival():
    for rival in ('^"please cancel" 0.95 words=3', '"it now"$ 0.95 words=3'):
        found = counterexample(cuegrammar.loads(CANCEL.format("", rival)), "cancel it", never="bye")
        assert found.text in ("please cancel it", "cancel it now")


def test_counterexample_to_always_may_be_the_default_or_a_team_of_votes():
    rules = cuegrammar.loads(CANCEL.format('without="no"', ""))
    assert counterexample(rules, ["Call off", "now"], always="request").act == "other"
    assert counterexample(rules, ["Call off", "now"], always=["request", "other"]) is None
    team = "\n".join(f'"w{at}" 0.5 +1' for at in range(40))
    found = counterexample(cuegrammar.loads(CANCEL.format("+20.5", team)), "cancel", always="request", strategy="vote")
    assert (found.act, len(found.text.split())) == ("bye", 22)


@pytest.mark.parametrize("claim", [{}, {"always": "ask", "never": "tell"}, {"never": "aks"}, {"always": []}])
def test_a_claim_that_could_not_fail_is_refused(claim):
    with pytest.raises(cuegrammar.CuegrammarError, match="claim"):
        counterexample(cuegrammar.loads(BASE), "mill", **claim)


@settings(max_examples=settings().max_examples // 3)
@given(rulesets(max_rules=8), st.sampled_from(["a", "b a", "mm-hm"]), st.data())
def test_a_counterexample_is_real_and_is_found_where_chance_finds_one(ruleset, phrase, data):
    tag = ReferenceTagger(ruleset).tag
    builder, random = CaseBuilder([ruleset], phrase), data.draw(st.randoms(use_true_random=True))
    cases = [builder.case(random.sample(ruleset.rules, len(ruleset.rules) // 3), random.choice) for _ in range(60)]
    for act in {tag(*case).act for case in cases if builder.has_phrases(case.text)}:
        found = counterexample(ruleset, phrase, never=act)
        assert tag(*case_in(found)).act == act
        assert builder.has_phrases(found.text)


@pytest.mark.parametrize("run", range(5))
def test_one_rival_among_hundreds_of_rules_is_met_at_hypothesis_defaults(run):
    crowd = "".join(f'act act{at % 12}\n"w{at}" 0.{at % 99:02}\n' for at in range(600))
    rules = cuegrammar.loads(CANCEL.format("", '^"see you" 0.95 after=act3 end=stop') + crowd)
    tagger = rules.tagger()

    @seed(run)
    @settings(max_examples=100, phases=[Phase.generate])
    @given(utterances(rules, containing="cancel"))
    def cancel_is_never_bye(case):
        assert tagger.tag(*case).act != "bye"

    with pytest.raises(AssertionError):
        cancel_is_never_bye()


@given(rulesets(), st.data())
def test_utterances_contain_what_was_asked(ruleset, data):
    case = data.draw(utterances(ruleset, containing=["x, Cancel", "uh"]))
    assert " x cancel " in f" {' '.join(tokenise(case.text))} "
    assert "uh" in tokenise(case.text)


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
    assert seen.keys() >= {"pinned", "rule", "default", *KINDS}
    assert seen["contest"] > seen["all"] / 10


def test_only_the_strategies_need_hypothesis():
    script = "import sys; sys.modules['hypothesis'] = None; import cuegrammar.testing; print('fine', flush=True); "
    done = subprocess.run([sys.executable, "-c", script + "import cuegrammar.testing.strategies"], capture_output=True)
    assert done.stdout.strip() == b"fine"
    assert b"pip install '.[testing]'" in done.stderr
