"""What a reviewer expects of learned rules, beyond their accuracy."""

import random
from collections import Counter

import pytest

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.learning.selective import tuning
from cuegrammar.model.ruleset import STRATEGIES
from tests.learning.corpora import HELPDESK, helpdesk_rules

each_strategy = pytest.mark.parametrize("strategy", STRATEGIES)
each_ranked_strategy = pytest.mark.parametrize("strategy", ["max-predictivity", "cascade"])


def dialogues(turns_of, count=30):
    """`turns_of(number, chance)` gives one dialogue's (speaker, text, act) triples."""
    chance = random.Random(0)
    return [
        Utterance(text, act, speaker, f"d{number}")
        for number in range(count)
        for speaker, text, act in turns_of(number, chance)
    ]


def nonsense(chance):
    return "".join(chance.choices("bcdfghjklm", k=7))


def words_in(rules):
    return {token for rule in rules.ruleset.rules for token in rule.pattern.tokens}


@each_strategy
def test_no_context_silences_a_plain_cue_of_the_demo(strategy):
    rules = helpdesk_rules(strategy)
    tagger = rules.tagger()
    contexts = [(None, "first"), *((after, turn) for after in rules.ruleset.acts for turn in ("new", "same"))]
    for text, act in (("thank you", "thank"), ("Thank you.", "thank"), ("Bye.", "close")):
        assert {tagger.tag(text, who, *each).act for who in ("agent", "customer") for each in contexts} == {act}


@each_strategy
def test_a_context_that_alone_tells_the_act_is_kept_but_yields_to_a_plain_cue(strategy):
    def call(number, chance):
        asked = [("a", "your name", "ask"), ("b", nonsense(chance), "answer")]
        filler = [("b", nonsense(chance), "say") for _ in range(4)]
        return [*filler, *asked, *asked, *filler, *[("b", "thank you", "thank")] * (number % 3 == 0)]

    tagger = cuegrammar.learn(dialogues(call), strategy=strategy, speakers=False).tagger()
    assert [tagger.tag(text, "b", "ask", "new").act for text in ("smith", "thank you")] == ["answer", "thank"]


@each_strategy
def test_an_act_that_one_role_alone_has_is_given_to_no_other(strategy):
    tagger = helpdesk_rules(strategy).tagger()
    for role, foreign in (("agent", {"request"}), ("customer", {"apologise", "instruct"})):
        assert foreign.isdisjoint(row.act for row in HELPDESK if row.speaker == role)
        assert foreign.isdisjoint(tagger.tag(row.text, role).act for row in HELPDESK)


@each_strategy
def test_each_role_has_a_default_of_its_own_acts(strategy):
    def lesson(number, chance):
        return [(role, nonsense(chance), f"{role}_talk") for role in ("teacher", "student", "teacher")] + [
            ("teacher", "why", "press")
        ]

    tagger = cuegrammar.learn(dialogues(lesson), strategy=strategy).tagger()
    assert [tagger.tag(text, "student").act for text in ("new words", "why")] == ["student_talk"] * 2


@each_strategy
def test_every_rule_is_smoothed_and_right_in_three_dialogues(strategy):
    def chat(number, chance):
        habit = [("a", "golly", "wonder")] * 8 * (number < 2)
        return [("a", "hello", "greet"), ("b", nonsense(chance), "say"), ("a", nonsense(chance), "say"), *habit]

    rules = cuegrammar.learn(dialogues(chat), strategy=strategy)
    assert rules.ruleset.smoothing == 2
    assert all(rule.learned and rule.predictivity < 1 and rule.act != "wonder" for rule in rules.ruleset.rules)
    everything = cuegrammar.learn(dialogues(chat), strategy=strategy, keep_private=True)
    assert "wonder" in {rule.act for rule in everything.ruleset.rules}


@each_strategy
def test_a_topic_word_is_not_learned_but_one_speakers_marker_is(strategy):
    def chat(number, chance):
        usual = [("a", f"the {nonsense(chance)}", "say" if at % 5 else "opine") for at in range(20)]
        topic = [("b", f"{nonsense(chance)} taxes", "opine" if at % 3 else "say") for at in range(15)]
        rows = usual + (topic + [("b", "aye", "agree")] * 15) * (number < 4)
        return chance.sample(rows, len(rows))

    words = words_in(cuegrammar.learn(dialogues(chat), strategy=strategy, independent=True))
    assert "aye" in words
    assert "taxes" not in words


@each_ranked_strategy
def test_a_word_that_only_comes_with_a_situation_is_left_to_any(strategy):
    def route(number, chance):
        for _ in range(40):
            length = chance.choice([3, 12])
            words = [chance.choice(["the", *[nonsense(chance)] * 5]) for _ in range(length)]
            yield "a", " ".join(words), chance.choices(["check", "say"], [4, 1] if length > 3 else [1, 9])[0]
            if chance.random() < 0.2:
                yield "a", " ".join([words[0], "why", *words[2:]]), "ask"

    rules = cuegrammar.learn(dialogues(route, count=300), strategy=strategy, independent=True)
    assert words_in(rules) == {"why"}
    assert rules.tagger().tag("go " * 12).act == "check"


@each_ranked_strategy
def test_a_spelled_out_number_decides_no_tag(strategy):
    def lesson(number, chance):
        cued = chance.choice([("twenty-three", "answer"), ("seven", "answer"), ("why", "ask")])
        return [("a", *cued), ("a", nonsense(chance), "say"), ("a", nonsense(chance), "say")]

    assert words_in(cuegrammar.learn(dialogues(lesson), strategy=strategy, independent=True)) == {"why"}


@each_ranked_strategy
def test_a_rare_word_is_not_sure_of_a_common_act_by_luck(strategy):
    rows = [Utterance("go on", "say")] * 400 + [Utterance("well", "agree")] * 290
    rows += [Utterance("well fine", "agree")] * 2 + [Utterance("fine", "agree")] * 17
    result = cuegrammar.learn(rows, strategy=strategy).tagger().tag("fine")
    assert result.act == "agree"
    assert result.confidence < 0.9


@each_strategy
def test_echo_is_learned_where_it_pays(strategy):
    def lesson(number, chance):
        for _ in range(6):
            answer = nonsense(chance)
            yield "a", answer, "say"
            yield ("b", answer, "restate") if chance.random() < 0.4 else ("b", nonsense(chance), "say")

    tagger = cuegrammar.learn(dialogues(lesson), strategy=strategy).tagger()
    said = [("a", "seven"), ("b", "seven"), ("a", "nine"), ("b", "ten")]
    assert [result.act for result in tagger.tag_dialogue(said)] == ["say", "restate", "say", "say"]


@each_strategy
def test_balance_gives_a_rare_act_its_weak_cue(strategy):
    rows = [Utterance("hmm", "doubt" if at % 20 < 9 else "say") for at in range(100)]
    rows += [Utterance("go on", "say")] * 3_000
    tags = [cuegrammar.learn(rows, strategy=strategy, balance=each).tagger().tag("hmm").act for each in (False, True)]
    assert tags[1] == "doubt"
    assert strategy != "vote" or tags[0] == "say"


@each_strategy
def test_text_without_marks_is_tagged_above_the_baseline_where_a_missing_mark_is_a_cue(strategy):
    def meeting(number, chance):
        for _ in range(40):
            words = " ".join(chance.choices(["we", "it", "so", "that", "did"], k=3))
            kinds = [(f"{words}.", "say"), (words, "broken"), ("yeah.", "agree")]
            yield "a", *chance.choices(kinds, [6, 1, 3])[0]

    rows = dialogues(meeting)
    tagger = cuegrammar.learn(rows, strategy=strategy).tagger()
    right = sum(tagger.tag(row.text.rstrip(".")).act == row.act for row in rows)
    assert right > max(Counter(row.act for row in rows).values())


@each_strategy
def test_random_labels_give_rules_no_worse_than_the_baseline(strategy):
    def chat(number, chance):
        texts = (" ".join(chance.choices("abcdefghijklmnop", k=4)) for _ in range(20))
        return [("a", text, chance.choices("xyz", [2, 1, 1])[0]) for text in texts]

    held_out = cuegrammar.learn(dialogues(chat), strategy=strategy).training.held_out
    assert held_out.accuracy >= held_out.majority


@each_strategy
def test_a_huge_corpus_is_counted_whole_though_part_of_it_chooses(strategy, monkeypatch):
    monkeypatch.setattr(tuning, "MOST_ROWS", 150)
    rules = cuegrammar.learn(HELPDESK, strategy=strategy).ruleset.rules
    plain = [rule for rule in rules if not rule.conditions and rule.pattern == (("thanks",), False, False)]
    said = sum("thanks" in row.text.lower() for row in HELPDESK)
    assert [(rule.act, rule.count, rule.total) for rule in plain] == [("thank", said, said)]
