"""The files in grammars/ pass their own tests, and `builtin:en` keeps its four promises."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuegrammar
from cuegrammar.testing import counterexample
from cuegrammar.testing.strategies import utterances
from tests.paths import GRAMMARS

ENGLISH = cuegrammar.load("builtin:en")
TAGGER = ENGLISH.tagger()
ACTS = "yes no unsure backchannel ask_yes_no ask_open request greet bye thanks sorry repeat wait inform"
AGREEING_IDIOMS = ("no problem", "not a problem", "no worries", "no doubt", "why not", "do not mind")
WITHOUT_SUBSTANCE = """
    yeah yep okay k mm-hmm right all righty good great fine cool nice neat interesting really very how wow whoa gosh
    gee ooh aw yikes huh ha haha lol dear my goodness god gotcha understood noted understand know see hear got mean
    saying go on i you it that what is are um umm ummm uh uhh uhm er erm hm hmm hmmm mm mmm ah ahh oh ohh well so and
    but then anyway actually
"""


@pytest.mark.parametrize("path", sorted(GRAMMARS.glob("*.cues")), ids=lambda path: path.name)
def test_a_ready_file_passes_its_test_lines(path):
    assert cuegrammar.load(path).test().ok


def test_english_is_small_and_has_its_acts():
    assert sorted(ENGLISH.ruleset.acts) == sorted(ACTS.split())
    assert len(ENGLISH.ruleset.rules) <= 600


@pytest.mark.parametrize(
    "refusal",
    ["nope", "never", "no thanks", "of course not", "don't want", "I refuse"],
)
def test_a_refusal_is_never_yes(refusal):
    assert counterexample(ENGLISH, refusal, never="yes") is None


@pytest.mark.parametrize("negative", ["no", "not"])
def test_only_a_few_whole_idioms_make_a_negative_agree(negative):
    def is_idiom(rule):
        whole = rule.pattern.at_start and rule.pattern.at_end
        return whole and any(idiom in " ".join(rule.pattern.tokens) for idiom in AGREEING_IDIOMS)

    others = attrs.evolve(ENGLISH.ruleset, rules=tuple(rule for rule in ENGLISH.ruleset.rules if not is_idiom(rule)))
    assert counterexample(others, negative, never="yes") is None
    assert counterexample(ENGLISH, negative, never="yes")


@pytest.mark.parametrize("word", ["zxqv", "cancel", "no"])
def test_a_word_of_substance_is_never_backchannel(word):
    assert counterexample(ENGLISH, word, never="backchannel") is None


def test_backchannel_rules_name_no_word_of_substance():
    for rule in (rule for rule in ENGLISH.ruleset.live_rules if rule.act == "backchannel"):
        phrases = [rule.pattern.tokens, *(phrase for condition in rule.conditions for phrase in condition.phrases)]
        assert {word for phrase in phrases for word in phrase} <= set(WITHOUT_SUBSTANCE.split())


@given(st.lists(st.from_regex(r"zx[a-z]{1,6}", fullmatch=True), min_size=1, max_size=20), utterances(ENGLISH))
def test_unknown_words_get_the_default_in_any_context(words, case):
    for mark in ("", ".", "!"):
        result = TAGGER.tag(" ".join(words) + mark, *case[1:])
        assert (result.act, result.source) == ("inform", "default")


def known_phrases():
    """The words of each phrase in the rules, and of each test line."""
    rules = ENGLISH.ruleset.live_rules
    phrases = {rule.pattern.tokens for rule in rules if rule.pattern.tokens}
    phrases |= {phrase for rule in rules for condition in rule.conditions for phrase in condition.phrases}
    return phrases | {tuple(test.text.rstrip(".?!").split()) for test in ENGLISH.ruleset.tests}


@pytest.mark.parametrize("filler", ["um", "Uh,", "erm", "ummm", "well,", "so", "oh", "you know,", "I mean"])
def test_a_filler_changes_nothing(filler):
    for words in known_phrases():
        plain = " ".join(words)
        if "huh" in words or "do you know" in plain:  # "uh huh" and "do you know" are phrases of their own
            continue
        places = [0] if " " in filler else range(len(words) + 1)
        texts = [" ".join((*words[:at], filler, *words[at:])) for at in places]
        for after, mark in ((None, ""), ("ask_yes_no", "."), ("inform", "?")):
            expected = TAGGER.tag(plain + mark, after=after).act
            assert [text for text in texts if TAGGER.tag(text + mark, after=after).act != expected] == []
