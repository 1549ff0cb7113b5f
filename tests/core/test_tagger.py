"""The tagger as an object: sessions, results and arguments. tests/conformance has what it decides."""

import copy
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import compress, product

import pytest

import cuegrammar
from cuegrammar import Result
from cuegrammar.compile.tables import compile_tables, compile_tagger
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.runtime.lone_words import MOST_WORDS_AND_OUTCOMES
from cuegrammar.runtime.ranked import MOST_SHORTLISTED
from cuegrammar.runtime.vote import MOST_REMEMBERED_CONTEXTS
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
    live.observe("greet", speaker="bot")
    assert live.tag("yes", "A").act == "other"
    live.observe("ask")
    assert live.tag("yes", "A").act == "other"


def test_an_observed_act_needs_no_rule_of_its_own():
    live = from_lines("act answer", "any after=prompt").tagger().session()
    live.observe("prompt")
    assert live.tag("four").act == "answer"


def test_an_act_that_the_file_never_names_gets_one_warning():
    tagger = from_lines("order first", "act Answer", 'off "a" after=prompt', 'test "a" after=hello').tagger()
    live = tagger.session()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for act in ("other", "first", "Answer", "prompt", "hello", None, "answer", "answer"):
            live.observe(act)
        for act in ("answer", "promt", "promt"):
            tagger.tag("a", after=act)
    assert [str(each.message) for each in caught] == [
        "the rules never name the act 'answer'; the nearest is 'Answer'",
        "the rules never name the act 'promt'; the nearest is 'prompt'",
    ]


def test_a_warning_points_at_the_caller():
    with pytest.warns(UserWarning, match="never name") as caught:
        RULES.tagger().session().observe("aks")
        RULES.tagger().tag("a", after="aks")
    assert [each.filename for each in caught] == [__file__] * 2


ECHOING = cuegrammar.loads("""cues 2
default other
ignore "um"
alias "uh-huh" "uh huh"
act restate
  any  0.9  +1  echo=all  turn=new
act new
  any  0.5  +1  echo=none
""")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_echo_compares_with_the_text_that_was_tagged_or_observed(strategy):
    live = ECHOING.tagger(strategy).session()
    assert [live.tag(*turn).act for turn in [("uh huh seven", "A"), ("Um, uh-huh.", "B")]] == ["other", "restate"]
    live.observe("other", "A", "um six")
    assert [live.peek(text, "B").act for text in ("six", "seven", "um", "six seven")] == [
        "restate",
        "new",
        "new",
        "other",
    ]
    live.observe("other", "A")
    assert live.tag("six", "B").act == "other"


def test_peeking_does_not_move_on():
    live = RULES.tagger().session()
    assert [live.peek("so?", "A").act, live.peek("yes", "A").act, live.tag("yes", "A").act] == ["ask", "greet", "greet"]


@pytest.mark.parametrize("duplicate", [copy.copy, lambda session: pickle.loads(pickle.dumps(session))])
def test_a_copy_of_a_session_goes_its_own_way(duplicate):
    live = ECHOING.tagger().session()
    live.tag("seven", "A")
    other = duplicate(live)
    assert (other.after, other.tag("seven", "B").act, live.tag("seven", "B").act) == ("other", "restate", "restate")


def test_roles_are_mapped_once_and_by_pattern():
    tagger = RULES.tagger(roles={"T*": "giver", "*": "follower"})
    live = tagger.session()
    assert [tagger.tag("go", speaker).act for speaker in ("t2", "giver", None)] == ["order", "other", "other"]
    assert [live.tag("go", "Ana", role).act for role in ("giver", "T2", None)] == ["order", "other", "other"]


def test_the_dialogues_of_a_table_go_on_between_calls():
    table = RULES.tagger(roles={"Ana": "giver"}).dialogues()
    first = table.tag(["so?", "yes", "hm"], ["A", "A", "bot"], None, [1, 2, 3], [None, None, "ask"])
    assert [result.act for result in first[:2]] == ["ask", "greet"]
    assert first[2] == Result("ask", 1.0, "given", None)
    second = table.tag(["yes"] * 3 + ["go"] * 2, ["B", "A", "B", "Ana", "Ana"], [*[None] * 4, "x"], [1, 2, 3, 4, 5])
    assert [result.act for result in second] == ["answer", "more", "answer", "order", "other"]


def test_independent_rows_have_no_context():
    results = RULES.tagger().dialogues(independent=True).tag(["yes", "so?", "yes"], ["A", "A", "B"])
    assert [result.act for result in results] == ["other", "ask", "other"]


def test_a_row_past_a_limit_is_named():
    with pytest.raises(cuegrammar.CuegrammarError) as raised:
        RULES.tagger().dialogues().tag(["a"] * 700 + ["a" * 5_000_001])
    assert raised.value.row == 700


def test_a_vote_gives_its_sums():
    tagger = RULES.tagger("vote")
    reading = tagger.reading("yes?", "B", "ask", "new")
    assert tagger.vote_sums(*reading) == {"answer": 200, "ask": 40, "greet": 0, "more": 0, "order": 0}
    assert tagger.decide(*reading) == tagger.tag("yes?", "B", "ask", "new")
    assert RULES.tagger().vote_sums(*reading) == {}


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
        (lambda: RULES.tagger(min_confidence="1"), TypeError, "must be a number, not '1'"),
        (lambda: RULES.tagger(roles=["giver"]), TypeError, "^roles must map speakers to roles"),
        (lambda: RULES.tagger().tag(None), TypeError, "^text must be a string, not NoneType"),
        (lambda: RULES.tagger().tag("a", previous=1), TypeError, "^previous must be a string, not int"),
        (lambda: RULES.tagger().tag("a", ["A"]), TypeError, "^speaker and turn must"),
        (lambda: RULES.tagger().session().tag(b"a"), TypeError, "^text must be a string, not bytes"),
        (lambda: RULES.tagger().session().peek("a", ["A"]), TypeError, "^a speaker or role must"),
        (lambda: RULES.tagger().session().observe("ask", text=1), TypeError, "^text must be a string"),
        (lambda: RULES.tagger().tag_dialogue(None), TypeError, "^tag_dialogue takes a list"),
        (lambda: RULES.tagger().tag_dialogue([{"text": "a", "speaker": "A"}]), TypeError, "^utterance 1 is neither"),
        (lambda: RULES.tagger().tag_dialogue(["a", ("A", 1.0)]), TypeError, "^utterance 2 is neither"),
        (lambda: RULES.tagger().tag_dialogue([("A", "a", "ask")]), TypeError, "^utterance 1 is neither"),
        (lambda: RULES.tagger("votes"), cuegrammar.CuegrammarError, "'votes'; choose from max-predictivity, cascade"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message) as raised:
        call()
    assert isinstance(raised.value, cuegrammar.CuegrammarError)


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
    thawed, results = pickle.loads(pickle.dumps((tagger, tagger.tag_dialogue(dialogue))))
    assert thawed.tag_dialogue(dialogue) == results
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


def test_a_vote_too_large_to_pack_gives_the_same_results():
    lines = ["act x", '"a" 1 +1', '"a b" 1 +0.5 turn=new', "act y", '"b" 1 +1.25', '"b a" 1 +0.1']
    unused = [line for number in range(8200) for line in (f"act z{number}", f'"w{number}" 1 +1')]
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


@pytest.mark.parametrize("pattern", ["any", '"z"'])
def test_a_ranking_that_has_met_more_contexts_than_it_remembers_gives_the_same_results(pattern):
    names = [f"n{number}" for number in range(260)]
    lines = [line for name in names for line in (f"act {name}", f"{pattern} speaker={name} after={name}")]
    tagger, pairs = from_lines(*lines).tagger(), list(product(names, names))
    assert len(pairs) > MOST_SHORTLISTED
    assert [tagger.tag("z", *pair).act for pair in pairs] == [a if a == b else "other" for a, b in pairs]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_crowded_phrase_competes_with_the_longer_ones_that_end_in_it(strategy):
    crowd = [f'"a" 0.{number + 10} +1 words={number}' for number in range(1, 50)]
    longer = ['"b a" 0.125 +1 turn=new', '"b a" 0.9 +1 without="c"', 'any 0.135 +1 with="c b","d" without="e"']
    rules = from_lines("act x", *crowd, "act y", *longer)
    tagger, reference = rules.tagger(strategy), ReferenceTagger(rules, strategy)
    for words in product("abcde", repeat=3):
        for case in product([" ".join(words), " ".join(words[1:])], [None], [None], [None, "new"]):
            assert tagger.tag(*case).line == reference.tag(*case).line, case


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("rules", [RULES, ECHOING])
def test_a_word_that_recurs_is_tagged_in_its_own_context(rules, strategy):
    turns = list(product(["A", "giver", None], ["yes", "Yes?", "um, yes", "uh huh", "go", "go yes", "um", "?"]))
    dialogue = [turn for pair in product(turns, turns) for turn in pair]
    ours, theirs = (each.tag_dialogue(dialogue) for each in (rules.tagger(strategy), ReferenceTagger(rules, strategy)))
    assert [result.line for result in ours] == [result.line for result in theirs]


def test_a_tagger_forgets_words_when_it_has_met_too_many():
    tagger = RULES.tagger()
    dialogue = [text for number in range(MOST_WORDS_AND_OUTCOMES + 1) for text in (f"w{number}", "so?")]
    assert [result.act for result in tagger.tag_dialogue(dialogue)] == ["other", "ask"] * (len(dialogue) // 2)
    assert len(tagger._engine.lone_words.by_spaced_text) < MOST_WORDS_AND_OUTCOMES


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
