"""Nothing that tells who spoke reaches a rule file, unless the user asks."""

import random

import pytest

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.learning.matrix.dataset import encode
from cuegrammar.model.ruleset import STRATEGIES
from tests.learning.corpora import invented

SMALL_TALK = ["I think the parcel will help", "Well, I don't know the way", "OK, I'll help", "Is that OK"]
SECRETS = {
    "it is 555 0123": {"555", "0123"},
    "order a7x": {"a7x"},
    "jane.doe@mailbox.com": {"jane", "doe", "mailbox", "com"},
    "see https://widgets.example/help": {"https", "widgets", "example"},
    "jane at mailbox dot com": {"jane", "at", "mailbox", "dot", "com"},
    "at 12 baker street, leeds": {"12", "baker", "street", "leeds"},
    "over to you, Meredith": {"meredith"},
    "ask Mrs. Okafor": {"mrs", "okafor"},
    "Спасибо, Наташа": {"наташа"},
    "that was priya's idea": {"priya's"},
    "田中さん": {"田"},
}


def calls(text, speakers=("Priya Shah", "田中")):
    rows = [(each, "talk") for each in SMALL_TALK * 5] + [(text, "secret")]
    return [Utterance(*row, speakers[at % 2], f"d{number}") for number in range(12) for at, row in enumerate(rows)]


def private_in(rows):
    data = encode(rows)
    return {word for word, is_private in zip(data.vocabulary, data.private, strict=True) if is_private}


@pytest.mark.parametrize("text", SECRETS)
def test_what_is_private_is_found_and_nothing_else(text):
    assert private_in(calls(text)) == SECRETS[text]


def test_a_capital_that_grammar_or_a_style_asks_for_makes_no_name():
    verbs = "gehen kommen sehen sagen warten fragen rufen zahlen bleiben lesen hören suchen finden"
    rows = [Utterance(f"Können Sie {verb}", "xy"[at % 2], None, f"d{at % 3}") for at, verb in enumerate(verbs.split())]
    assert not private_in(rows)
    assert private_in([Utterance(row.text.replace("Sie", "Acme"), "greet") for row in rows]) == {"acme"}
    assert private_in([Utterance(row.text.replace("Sie", "Uta"), row.act, "Uta") for row in rows]) == {"uta"}
    for style in (str.upper, str.title):
        assert not private_in([Utterance(style(row.text), row.act) for row in calls("thank you so much")])


def test_everyday_words_cannot_spell_an_address():
    rows = calls("at 3 parcel way")
    assert private_in(rows) & {"parcel", "way"}


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_strategy_learns_a_secret_unless_asked(strategy):
    chance = random.Random(0)
    rows = [row for text in ("Yes, Meredith", "5550123", "jane@mailbox.com") for row in calls(text, (None, None))]
    rows += [Utterance(chance.choice(["Yes, fine", "yes", "good"]), "talk", None, row.dialogue) for row in rows[::4]]
    rows.sort(key=lambda row: (row.dialogue, chance.random()))
    secrets = ("meredith", "5550123", "jane", "mailbox")
    guarded, kept = (cuegrammar.learn(rows, strategy=strategy, keep_private=keep).dumps() for keep in (False, True))
    assert not any(secret in guarded for secret in secrets)
    assert any(secret in kept for secret in secrets)
    assert "keeps everything" in kept


def test_people_who_behave_like_roles_are_not_named():
    rows = invented(lambda _: ("Alice", "Bob"))
    rules = cuegrammar.learn(rows)
    assert "alice" not in rules.dumps().lower()
    assert "may be people" in rules.training.notes[0]
    assert cuegrammar.learn(rows, speakers=True).ruleset.roles


def test_a_role_is_named_but_not_the_people_beside_it():
    assert cuegrammar.learn(invented(lambda number: ("Teacher", f"Pat{'ao'[number % 2]}"))).ruleset.roles == {"teacher"}


def test_teacher_and_student_are_roles_even_in_one_lesson():
    lesson = [Utterance(row.text, row.act, row.speaker, "only") for row in invented(lambda _: ("Teacher", "student"))]
    assert cuegrammar.learn(lesson).ruleset.meta["speakers"] == "yes"


def test_a_preset_says_that_it_keeps_everything():
    rules = cuegrammar.learn(calls("it is 555 0123"), preset="webb")
    assert rules.find("555")
    assert "keeps everything" in rules.dumps()
    assert "keeps everything" in rules.training.notes[0]
