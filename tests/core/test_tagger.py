"""The tagger as an object: sessions, results and arguments. tests/conformance has what it decides."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import compress, product

import pytest

import cuegrammar
from cuegrammar import Result
from cuegrammar.compile.tables import compile_tables, compile_tagger
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.runtime.bits import MOST_REMEMBERED_CONTEXTS
from cuegrammar.testing import ReferenceTagger

RULES = cuegrammar.loads("""cues 1
default other
act ask
  any    0.6  +0.4  end=question
act answer
  "yes"  0.9  +2    after=ask  turn=new
act more
  "yes"  0.8  +1    turn=same
act greet
  "yes"  0.7  +1    turn=first
act order
  "go"   0.7  +1    speaker=giver
""")


def from_lines(*lines):
    return cuegrammar.loads("\n".join(["cues 1", "default other", *lines]))


def test_a_session_remembers_what_it_tagged_and_what_it_was_told():
    live = RULES.tagger().session()
    assert live.tag("yes", "A").act == "greet"
    assert live.tag("yes", "a").act == "more"
    live.observe("ask", speaker="bot")
    assert live.tag("yes", "A").act == "answer"
    live.observe("an act that the file lacks", speaker="bot")
    assert live.tag("yes", "A").act == "other"
    live.observe("ask")
    assert live.tag("yes", "A").act == "other"


def test_an_observed_act_needs_no_rule_of_its_own():
    live = from_lines("act answer", "any after=prompt").tagger().session()
    live.observe("prompt")
    assert live.tag("four").act == "answer"


def test_sessions_share_nothing():
    tagger = RULES.tagger()
    first, second = tagger.session(), tagger.session()
    first.tag("well?", "A")
    assert (second.after, second.tag("yes", "B").act, first.tag("yes", "B").act) == (None, "greet", "answer")


def test_an_abstention_is_still_the_preceding_act():
    live = RULES.tagger(min_confidence=0.7).session()
    assert live.tag("well?", "A") == Result(None, 0.6, "abstained", 4)
    assert live.tag("yes", "B") == Result("answer", 0.9, "rule", 6)


def test_turns_go_by_speakers_and_conditions_by_roles():
    live = RULES.tagger().session()
    assert live.tag("go?", "Ana", role="giver").act == "order"
    live.observe("ask", "Ana")
    assert live.tag("yes", "Bo", role="giver").act == "answer"


def test_an_empty_speaker_has_no_turn_but_falls_under_everyone():
    dialogue = [("A", "yes"), ("", "yes"), ("", "yes"), ("", "go")]
    tagger = RULES.tagger(roles={"*": "giver"})
    live = tagger.session()
    results = [live.tag(text, speaker) for speaker, text in dialogue]
    assert results == tagger.tag_dialogue(dialogue)
    assert [result.act for result in results] == ["greet", "other", "other", "order"]


def test_a_dialogue_may_be_texts_alone_and_lazy():
    assert [result.act for result in RULES.tagger().tag_dialogue(iter(["yes", "so?"]))] == ["greet", "ask"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: RULES.tagger().tag_dialogue("yes"), TypeError, "^tag_dialogue takes a list of utterances"),
        (lambda: RULES.tagger().tag("yes", turn="next"), ValueError, "one of first, new, same, not 'next'"),
        (lambda: RULES.tagger(min_confidence=1.5), ValueError, "from 0 to 1, not 1.5"),
        (lambda: RULES.tagger(min_confidence=-0.1), ValueError, "from 0 to 1"),
        (lambda: RULES.tagger(min_confidence=float("nan")), ValueError, "from 0 to 1"),
        (lambda: RULES.tagger("votes"), cuegrammar.CuegrammarError, "'votes'; choose from max-predictivity, cascade"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_vote_needs_weights_whoever_asks_for_it():
    rules = from_lines("act x", '"a"', '"b" 0.5', 'off "c" 0.5', '"d" 0.5 +0')
    with pytest.raises(cuegrammar.RuleFileError) as raised:
        rules.tagger("vote")
    assert [(error.code, error.line) for error in raised.value.diagnostics] == [("missing-weight", 5)]
    with pytest.raises(cuegrammar.CuegrammarError, match=r'^"b" 0\.500: under vote'):
        compile_tagger(rules.ruleset, "vote")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_taggers_and_results_survive_pickling(strategy):
    tagger = RULES.tagger(strategy, 0.65, {"Ana": "giver"})
    dialogue = [("Ana", "go"), ("Ana", "so?"), ("Bo", "yes")]
    copy, results = pickle.loads(pickle.dumps((tagger, tagger.tag_dialogue(dialogue))))
    assert copy.tag_dialogue(dialogue) == results
    assert [result.act for result in results] == ["order", None, "answer"]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_threads_can_share_a_tagger(strategy):
    cases = list(product(["yes", "go yes?", ""], ["giver", "B"], ["ask", None], ["first", "new", "same"])) * 20
    shared, own = RULES.tagger(strategy), RULES.tagger(strategy)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda case: shared.tag(*case), cases)) == [own.tag(*case) for case in cases]


def test_results_are_values():
    result = RULES.tagger().tag("so?")
    assert repr(result) == "Result(act='ask', confidence=0.6, source='rule', line=4)"
    assert len({result, Result("ask", 0.6, "rule", 4), Result("ask", 0.6, "rule", 5)}) == 2
    assert result != "ask"
    with pytest.raises(AttributeError):
        result.act = "other"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_lengths_are_exact_in_long_utterances(strategy):
    rules = from_lines("act x", "any 1 +1 words=127-129", "act y", "any 1 +1 words=300+", "act a", "any turn=new")
    acts = [rules.tagger(strategy).tag("a " * length).act for length in (126, 127, 128, 129, 130, 299, 300)]
    assert acts == ["other", "x", "x", "x", "other", "other", "y"]


@pytest.mark.parametrize("hundredths", [2**16 - 1, 2**16, 2**32])
def test_huge_sums_neither_overflow_nor_spill_into_another_act(hundredths):
    whole, rest = divmod(hundredths, 100_000_000)
    heavy = [f'"w{number}" 1 +1000000' for number in range(whole)]
    tagger = from_lines("act a", *heavy, f"any 1 +{rest / 100}", "act b", "any 1 +0.01").tagger("vote")
    assert tagger.tag(" ".join(f"w{number}" for number in range(whole))) == Result("a", 1.0, "rule", 4)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_an_answer_for_one_context_is_not_reused_for_another(strategy):
    rules = from_lines(
        "order z,y speaker=p",
        *("act x", '"a" 0.9 +2 turn=new'),
        *("act y", '"b a" 0.5 +1 after=x'),
        *("act z", '"c b a" 0.1 +0.1 end=stop', '"a" 0.2 +0.1'),
    )
    tagger, reference = rules.tagger(strategy), ReferenceTagger(rules, strategy)
    for case in product(["a", "b a", "c b a", "c b a."], [None, "p"], [None, "x"], [None, "new"]):
        assert tagger.tag(*case).line == reference.tag(*case).line, case


def test_tables_alone_make_a_tagger_that_never_abstains():
    assert cuegrammar.Tagger(compile_tables(RULES.ruleset)[0]).tag("") == Result("other", 0.0, "default", None)


def test_a_vote_too_large_to_pack_in_advance_gives_the_same_results():
    lines = ["act x", '"a" 1 +1', '"a b" 1 +0.5 turn=new', "act y", '"b" 1 +1.25', '"b a" 1 +0.1']
    unused = [line for number in range(2100) for line in (f"act z{number}", f'"w{number}" 1 +1')]
    small, large = from_lines(*lines).tagger("vote"), from_lines(*lines, *unused).tagger("vote")
    cases = list(product(["a b", "a b a b", "b a a", "c"], [None], [None], [None, "new"]))
    assert [large.tag(*case) for case in cases] == [small.tag(*case) for case in cases]
    assert [large.tag(*case).act for case in cases[:2]] == ["y", "x"]


@pytest.mark.parametrize("strategy", ["max-predictivity", "vote"])
def test_a_phrase_that_has_met_more_contexts_than_it_remembers_gives_the_same_results(strategy):
    words = "abcdefghijklmno"
    lines = [line for word in words for line in (f"act {word}", f'"z" 1 +1 with="{word}"')]
    tagger = from_lines(*lines).tagger(strategy)
    subsets = ["".join(compress(words, chosen)) for chosen in product((True, False), repeat=len(words))]
    assert len(subsets) > MOST_REMEMBERED_CONTEXTS
    assert [tagger.tag(" ".join("z" + each)).act for each in subsets] == [each[:1] or "other" for each in subsets]


def test_speakers_may_be_numbered_from_zero():
    tagger = cuegrammar.loads("cues 1\ndefault other\nact again\n any speaker=0 turn=same\n").tagger()
    assert [result.act for result in tagger.tag_dialogue([(0, "a"), (0, "b"), (1, "c")])] == ["other", "again", "other"]


def test_a_vote_may_have_no_voters():
    tagger = compile_tagger(from_lines("act x", '"a"', '"b" 1 +0').ruleset, "vote")
    assert [tagger.tag(text).source for text in "ab"] == ["pinned", "default"]


def test_any_run_of_marks_is_an_ending():
    assert [RULES.tagger().tag(text).act for text in ("so?!", "so ? ", "so!!")] == ["ask", "ask", "other"]


def test_a_trace_has_the_first_span_of_each_pattern():
    trace = Tracer(from_lines("act x", '"b c"', '"a"$', "any").ruleset).trace("a b c b c a")
    assert [(start, end) for _, start, end in trace.matches] == [(1, 3), (5, 6), (0, 0)]
