"""The line protocol that bundles and `cuegrammar tag` share."""

import json

import pytest

import cuegrammar
from cuegrammar.runtime.pipe import Pipe

RULES = cuegrammar.loads("""cues 2
default other
act yes
  "ok"  0.8  after=confirm
act answer
  "ok"  0.9  after=confirm  turn=new
act repeat
  any   0.5  echo=all
act order
  "go"  0.5  speaker=giver
""")


def answers(*records, roles=None, **options):
    lines = [each if isinstance(each, str) else json.dumps(each) for each in records]
    return list(Pipe(RULES.tagger(roles=roles), **options).answers(lines))


def acts(*records, **options):
    return [answer.get("act") for answer in answers(*records, **options)]


def test_plain_lines_are_one_dialogue():
    assert acts("", "seven\n", "Seven.\n", '{"text": "ok"}') == ["other", "other", "repeat", "other"]


def test_a_known_act_is_context_for_its_own_dialogue():
    own = {"dialogue": 1, "speaker": "bot", "act": "confirm", "text": "At seven?"}
    first, elsewhere, reply = answers(own, {"dialogue": 2, "text": "ok"}, {"dialogue": 1, "speaker": 0, "text": "ok"})
    assert first == own | {"dialogue": "1", "confidence": 1.0, "source": "given", "line": None}
    assert (elsewhere["act"], reply["act"]) == ("other", "answer")
    assert acts(own, {"dialogue": "1", "text": "seven"}) == ["confirm", "repeat"]


def test_after_names_the_line_before_or_a_turn_that_was_not_sent():
    reply = {"speaker": "Ana", "text": "ok", "after": "confirm"}
    assert acts({"speaker": "bot", "text": "Seven?"}, reply) == ["other", "answer"]
    assert acts(reply, reply | {"after": None}, reply | {"after": "other"}) == ["yes", "repeat", "other"]


def test_independent_lines_have_only_the_context_that_they_bring():
    lines = {"act": "confirm"}, {"text": "ok"}, {"text": "ok", "after": "confirm"}
    assert acts(*lines, independent=True) == ["confirm", "other", "yes"]


def test_own_keys_come_back_and_hide_nothing():
    (answer,) = answers({"id": [7], "text": "hi", "confidence": 0.4, "input_confidence": 1, "error": None})
    assert answer == {
        "dialogue": None,
        "speaker": None,
        "text": "hi",
        "act": "other",
        "confidence": 0,
        "source": "default",
        "line": None,
        "id": [7],
        "input_input_confidence": 0.4,
        "input_confidence": 1,
        "input_error": None,
    }


def test_a_labelled_corpus_is_not_passed_off_as_tagged():
    with pytest.warns(UserWarning, match="no line was tagged"):
        assert {answer["source"] for answer in answers(*[{"text": "hi", "act": "yes"}] * 2)} == {"given"}


def test_another_taggers_guess_is_not_a_known_act():
    (answer,) = answers({"text": "hi", "act": "yes", "source": "rule"})
    assert (answer["act"], answer["input_act"]) == ("other", "yes")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "in double quotes: column 2"),
        ("[1]", "expected a JSON object"),
        ('{"txt": "a"}', 'under "text"'),
        ('{"text": 5, "act": "yes"}', 'under "text"'),
        ('{"text": "a", "after": ["yes"]}', 'under "after"'),
        ('{"text": "\udcff"}', "not UTF-8"),
        pytest.param('{"a":' * 200_000, "nested too deeply", id="deep"),
        pytest.param(json.dumps({"text": "a" * 5_000_001, "after": "yes"}), "the limit is 5,000,000", id="long"),
    ],
)
def test_a_bad_line_gets_an_error_and_disturbs_nothing(line, cause):
    pipe = Pipe(RULES.tagger())
    _, bad, reply = pipe.answers(['{"act": "confirm"}', " ", line, '{"text": "ok"}'])
    assert bad["error"].startswith("standard input, line 3: ")
    assert cause in bad["error"]
    assert ("act" in bad, reply["act"], pipe.bad_lines) == (False, "yes", 1)


def test_an_error_carries_the_keys_by_which_a_caller_knows_its_line():
    assert answers({"id": 7, "dialogue": "a"})[0].keys() == {"error", "id", "dialogue"}


def test_records_may_be_translated():
    assert acts({"say": "go"}, roles={"*": "giver"}, translate=lambda record: {"text": record["say"]}) == ["order"]
