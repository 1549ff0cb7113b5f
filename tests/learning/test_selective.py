import dataclasses

import pytest

import cuegrammar
from corpora_adapters import CorpusError, Utterance, read
from cuegrammar.checking.lint import check
from cuegrammar.editing.formatting import format_document
from cuegrammar.model.ruleset import STRATEGIES
from tests.learning.corpora import HELPDESK, helpdesk_rules, invented
from tests.paths import EXAMPLES

each_strategy = pytest.mark.parametrize("strategy", STRATEGIES)
CALL = ["greet", "inform", "apologise", "ask_yes_no", "no", "request", "yes", "ask_open", "inform", "thank", "close"]


def condition_keys(rules):
    return {condition.key for rule in rules.ruleset.rules for condition in rule.conditions}


@each_strategy
@pytest.mark.parametrize("marks", ["", ".,?"])
def test_tags_a_new_call_with_or_without_its_punctuation(strategy, marks):
    call = [(row.speaker, row.text.strip(marks)) for row in read(EXAMPLES / "call.txt")]
    results = helpdesk_rules(strategy).tagger().tag_dialogue(call)
    assert sum(result.act == act for result, act in zip(results, CALL, strict=True)) >= 9


@each_strategy
def test_a_learned_file_is_formatted_free_of_warnings_and_has_rules_for_each_act(strategy):
    rules = helpdesk_rules(strategy)
    assert check(rules.document) == []
    assert format_document(rules.document).text == rules.dumps()
    assert {rule.act for rule in rules.ruleset.rules} == {row.act for row in HELPDESK}


@each_strategy
def test_limits_and_thresholds_hold(strategy):
    options = {"strategy": strategy, "dev": HELPDESK[:14]}
    assert len(cuegrammar.learn(HELPDESK[14:], max_rules=5, **options).ruleset.rules) in (4, 5)
    rules = cuegrammar.learn(HELPDESK[14:], min_count=6, min_predictivity=0.8, punctuation=False, **options)
    assert rules.ruleset.rules
    assert all(rule.count >= 6 and rule.predictivity >= 0.8 for rule in rules.ruleset.rules)
    assert "end" not in condition_keys(rules)


@each_strategy
def test_no_context_is_used_without_dialogues(strategy):
    rows = [dataclasses.replace(row, dialogue=None) for row in HELPDESK]
    assert not condition_keys(cuegrammar.learn(rows[30:], dev=rows[:30], strategy=strategy)) & {"after", "turn"}


@pytest.mark.parametrize(
    ("speakers", "option", "expected"),
    [
        (lambda number: ("pilot", "tower"), None, True),
        (lambda number: ("pilot", "tower"), False, False),
        (lambda number: (f"caller {number}", f"clerk {number % 9}"), None, False),
        (lambda number: "AB" if number % 2 else "BA", None, False),
    ],
)
def test_speaker_is_used_only_for_roles(speakers, option, expected):
    rules = cuegrammar.learn(invented(speakers), dev=invented(speakers, 40)[360:], speakers=option)
    assert bool(rules.ruleset.roles) == expected


def test_lines_that_differ_in_one_value_are_folded():
    asks = [("is it", "ask"), ("isn't it", "check"), ("it is", "say"), ("do it", "order"), ("look", "alert")]
    turns = [[("a", *ask), ("b", "yeah", "yes" if ask[1] in ("ask", "check") else "ack")] for ask in asks]
    rows = [
        Utterance(text, act, who, f"{n}{at}")
        for n in range(20)
        for at, pair in enumerate(turns)
        for who, text, act in pair
    ]
    (rule,) = (rule for rule in cuegrammar.learn(rows).ruleset.rules if rule.act == "yes")
    assert (rule.condition("after").values, rule.count, rule.total) == (("ask", "check"), 40, 40)


def test_one_wrong_tag_does_not_spoil_the_rest_of_a_dialogue():
    """Only "bye" tells the closing apart, and it lasts to the end. `any after=close` would fit that perfectly."""
    acts = ["say"] * 8 + ["close"] * 3
    rows = [
        Utterance("bye" if at == 8 else f"w{number}x{at}", act, "ab"[at % 2], str(number))
        for number in range(20)
        for at, act in enumerate(acts)
    ]
    results = cuegrammar.learn(rows).tagger().tag_dialogue([("a", "bye"), ("b", "hello"), ("a", "again")])
    assert [result.act for result in results] == ["close", "say", "say"]


def test_a_given_role_is_context_and_is_not_learned():
    rules = cuegrammar.learn(read(EXAMPLES / "helpdesk.csv", given=["agent"]))
    assert "instruct" not in {rule.act for rule in rules.ruleset.rules}
    assert rules.ruleset.values_asked("after") <= set(rules.ruleset.acts)


@pytest.mark.parametrize(
    ("label", "says"),
    [
        ("text", "different labels"),
        ("speaker", "each speaker always"),
        ("dialogue", "never changes"),
        ("file", "same label"),
    ],
)
def test_warns_of_a_wrong_label_column(label, says):
    with pytest.warns(UserWarning, match=says):
        cuegrammar.learn([dataclasses.replace(row, act=getattr(row, label)) for row in HELPDESK], preset="webb")


def test_warns_of_dialogues_shared_with_dev_whatever_their_ids():
    dev = [dataclasses.replace(row, dialogue="other") for row in HELPDESK if row.dialogue == "call03"]
    with pytest.warns(UserWarning, match="also in the training corpus"):
        cuegrammar.learn(HELPDESK, dev=dev, preset="webb")


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"strategy": "best"}, "no strategy"),
        ({"preset": "webb", "strategy": "vote"}, "no weights"),
        ({"tune": True, "min_count": 3}, "either"),
        ({"meta": {"seed": "mine"}}, "records a setting"),
        ({"meta": {"note": "\ud800"}}, "surrogate"),
        ({"max_rules": 0}, "at least 1"),
    ],
)
def test_refuses_settings_that_make_no_sense(options, says):
    with pytest.raises(cuegrammar.CuegrammarError, match=says):
        cuegrammar.learn(HELPDESK, **options)


@pytest.mark.parametrize("rows", [[], [Utterance("no label")]])
def test_refuses_a_corpus_with_no_labels(rows):
    with pytest.raises(CorpusError, match="no utterance"):
        cuegrammar.learn(rows)
    with pytest.raises(CorpusError, match="no utterance"):
        cuegrammar.learn(HELPDESK, dev=rows)
