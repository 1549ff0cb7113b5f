"""`update` starts from the file, and changes a line only on good evidence."""

import dataclasses
import random
from functools import cache
from pathlib import Path

import pytest

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.model.ruleset import STRATEGIES
from tests.editing.samples import header
from tests.paths import EXAMPLES

CUES = {
    act: [f"{act}{letter}" for letter in "abcdefghijkl"] for act in ("ask", "agree", "thank", "refuse", "greet", "tell")
}
FILLERS = ["well", "so", "the", "thing", "really", "now", "that", "one", "here", "there"]
LEARNERS = [*({"strategy": strategy} for strategy in STRATEGIES), {"preset": "webb"}, {"preset": "louwerse"}]
for_each_learner = pytest.mark.parametrize("learner", LEARNERS, ids=lambda each: next(iter(each.values())))
for_each_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


def talk(first, last, also=None):
    """Dialogues of 15 rows with one cue each, some rare, and a tenth mislabelled. `also` is a row that each has."""
    rows = []
    for number in range(first, last):
        chance = random.Random(number)
        for _ in range(15):
            act = chance.choice([*CUES, "tell"])
            words = [*chance.choices(FILLERS, k=3), *chance.choices(CUES[act], [1 / rank for rank in range(1, 13)])]
            label = chance.choice(list(CUES)) if chance.random() < 0.1 else act
            rows.append(Utterance(" ".join(chance.sample(words, 4)), label, None, f"d{number}"))
        if also:
            rows.insert(-chance.randrange(1, 15), Utterance(*also, None, f"d{number}"))
    return rows


@cache
def _learned(dialogues, learner):
    return cuegrammar.learn(talk(0, dialogues), **dict(learner)).dumps()


def learned(dialogues, **learner):
    return cuegrammar.loads(_learned(dialogues, tuple(learner.items())))


def churn(done):
    return sum(change.kind != "changed" for change in done.changes)


def without_fingerprint(rules):
    return cuegrammar.loads("".join(line for line in rules.dumps().splitlines(True) if "fingerprint" not in line))


@for_each_learner
@pytest.mark.parametrize("refit", [False, True])
def test_its_own_data_changes_no_byte(learner, refit):
    for rules in (learned(40, **learner), without_fingerprint(learned(40, **learner))):
        before = rules.dumps()
        assert "already learned" in rules.update(talk(0, 40), refit=refit).reason
        assert rules.dumps() == before


@for_each_learner
@pytest.mark.parametrize(("refit", "most"), [(False, 0.05), (True, 0.1)])
def test_a_little_more_data_changes_little_and_only_once(learner, refit, most):
    rules, corpus = learned(60, **learner), talk(0, 63)
    size = len(rules.ruleset.rules)
    done = rules.update(corpus, refit=refit)
    assert churn(done) <= most * size
    assert (done.held_out.utterances, done.held_out.is_flattered) == (45, False)
    assert not rules.update(corpus, refit=refit).changes


@for_each_strategy
def test_a_refit_to_four_times_the_data_is_as_good_as_learning_afresh(strategy):
    rules, test = learned(15, strategy=strategy), talk(100, 160)
    done = rules.update(talk(0, 60), refit=True)
    assert done.held_out.after > done.held_out.before
    assert rules.evaluate(test).accuracy >= learned(60, strategy=strategy).evaluate(test).accuracy - 0.01
    assert not rules.update(talk(0, 60), refit=True).changes
    assert not rules.check()


def test_refits_in_small_steps_come_to_choose_afresh():
    rules, chosen_on = learned(15), []
    for dialogues in (21, 30):
        rules.update(talk(0, dialogues), refit=True)
        chosen_on.append(rules.ruleset.meta["chosen-on"].split()[0])
    assert chosen_on == ["225", "450"]


@for_each_learner
def test_a_new_act_is_learned(learner):
    rules = learned(40, **learner)
    done = rules.update(talk(0, 40) + talk(40, 52, also=("so sorry", "apologise")))
    assert rules.tagger().tag("so sorry").act == "apologise"
    assert {change.kind for change in done.changes} == {"added"}
    assert rules.ruleset.meta["corpus"] == "792 labelled utterances in 52 dialogues"


@for_each_strategy
@pytest.mark.parametrize("refit", [False, True])
@pytest.mark.parametrize("phrase", ["sorry", "sorry what"])
def test_a_users_line_is_never_silenced(strategy, refit, phrase):
    rules = learned(15, strategy=strategy)
    rules.add("ask", f'"{phrase}" 0.8' + " +2" * (strategy == "vote"))
    rules.update(talk(0, 15) + talk(15, 45, also=("sorry", "apologise")), refit=refit)
    assert rules.tagger().tag(phrase).act == "ask"
    assert "shadowed" not in {each.code for each in rules.check()}
    assert all(rule.conditions for rule in rules.find(phrase) if rule.learned and rule.pattern.tokens == (phrase,))


@for_each_strategy
def test_a_negated_test_keeps_passing(strategy):
    rules = cuegrammar.loads(header(strategy))
    rules.add_test("apologise", "sorry", previous="Well?", negated=True)
    done = rules.update(talk(0, 20, also=("sorry", "apologise")))
    assert done.changes
    assert rules.test().ok
    # Under vote the best list of changes does without the barred lines from the start, so none is held back.
    assert strategy == "vote" or set(done.held_back.values()) == set(rules.ruleset.tests)


def test_a_sheet_of_corrections_alone_adds_nothing_and_is_told_why():
    rules = learned(40)
    corrections = [Utterance(row.text, "refuse") for row in talk(50, 55) if row.act == "ask"]
    for refit in (False, True):
        done = rules.update(corrections, refit=refit)
        assert not done.changes
        assert "suggest()" in done.reason
    assert "too few dialogues" in rules.update(talk(50, 52)).reason


def test_a_sorted_sheet_cannot_change_a_file_that_uses_context():
    rules = cuegrammar.loads(header() + "act greet\nany 0.5 1/2 turn=first\n")
    assert "sorted by label" in rules.update(sorted(talk(0, 20), key=lambda row: row.act), refit=True).reason


def test_smoothing_comes_only_with_a_refit_and_takes_no_line_from_its_user():
    text = header() + 'act ask\n"aska" 1.000 2/2\n"thing" 0.5 2/2\n'
    added, refitted = cuegrammar.loads(text), cuegrammar.loads(text)
    assert added.update(talk(0, 20)).changes
    assert (added.ruleset.smoothing, added.dumps()[:6]) == (0, "cues 1")
    refitted.update(talk(0, 20), refit=True)
    assert refitted.ruleset.smoothing
    (own,) = (rule for rule in refitted.find() if not rule.learned)
    assert (own.pattern.tokens, own.predictivity) == (("thing",), 0.5)


def test_the_cues_line_rises_with_echo():
    rows = []
    for row in talk(0, 30):
        rows += [row, dataclasses.replace(row, act="repeat")][: 1 + (len(row.text) % 3 == 0)]
    rules = cuegrammar.loads(header())
    rules.update(rows)
    assert rules.ruleset.values_asked("echo")
    assert rules.dumps().startswith("cues 2")


def test_new_lines_are_read_through_the_files_aliases_and_hold_nothing_private():
    rules = cuegrammar.loads(header().replace("cues 1", "cues 2") + 'ignore "um"\nalias "sorry" "my bad"\n')
    corpus = talk(0, 15, also=("my um bad", "other")) + talk(15, 30, also=("um my bad", "apologise"))
    corpus += talk(30, 45, also=("5550123", "number"))
    assert not [each for each in rules.suggest(corpus, 50) if "5550123" in each.change.new.pattern.tokens]
    rules.update(corpus)
    assert rules.tagger().tag("sorry").act == "apologise"
    assert not {"um", "5550123"} & {token for rule in rules.find() for token in rule.pattern.tokens}


def test_learn_with_force_carries_a_users_work_over(run):
    corpus, file = EXAMPLES / "helpdesk.csv", Path("a.cues")
    run("learn", corpus, "-o", file, "--ignore", "U+m+")
    run("edit", "add", file, "thank", '"ta"  # northern')
    assert (
        "carried over from the earlier rules: 1 rule, 1 comment" in run("learn", corpus, "-o", file, "--force").stderr
    )
    assert all(words in file.read_text() for words in ('ignore "u+m+"', "# northern"))
    file.write_text(broken := file.read_text() + "oops\n")
    assert "mend or delete it" in run("learn", corpus, "-o", file, "--force", code=2).stderr
    assert file.read_text() == broken
    assert "does not follow a letter" in run("learn", corpus, "-o", "b.cues", "--ignore", "+um", code=2).stderr
