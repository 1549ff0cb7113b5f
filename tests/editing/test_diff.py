import json
from pathlib import Path

import pytest

from cuegrammar.editing.formatting import format_document
from cuegrammar.syntax.document import Document
from tests.editing.samples import EDITED, edited, header, squeezed


@pytest.fixture
def diff(run):
    def diff(old, new, *options):
        Path("old.cues").write_text(old)
        Path("new.cues").write_text(new)
        return run("diff", "old.cues", "new.cues", *options).stdout

    return diff


def test_layout_order_spelling_and_comments_do_not_count(diff):
    start = EDITED.index("act yes")
    shuffled = EDITED[: EDITED.index("# Questions")] + EDITED[start:] + EDITED[EDITED.index("act query") : start]
    respelled = edited(shuffled, ('^"yeah"$', '^"Yeh"$'), ('"yeh" "yea+"', '"yea+" "yeh"'), ("0.600", ".6"))
    assert diff(EDITED, format_document(Document.parse(respelled)).text) == "no differences\n"


def test_each_kind_of_change_is_named(diff):
    new = edited(
        EDITED,
        ("max-predictivity", "cascade"),
        ("0.900  90/100", "0.905  181/200"),
        ("0.600  60/100", "0.300  60/200"),
        ('meta corpus "sample"', "default yes speaker=Bot"),
        lambda rules: rules.move("query", '"the mill"', to="other"),
        lambda rules: rules.set("query", '"any chance" end=question', conditions="turn=new"),
        lambda rules: rules.remove("yes", '"yes please" without="no"'),
        lambda rules: rules.add_test("other", "hm"),
        lambda rules: rules.rename_act("yes", "agree"),
        lambda rules: rules.add("agree", '"sure"'),
        lambda rules: rules.add("agree", '"yes please" 0.5 without="no"'),
    )
    assert squeezed(diff(EDITED, new)) == [
        "renamed act yes -> act agree",
        "changed strategy max-predictivity -> strategy cascade",
        'removed meta corpus "sample"',
        "added default agree speaker=bot",
        'added agree "sure"',
        'changed agree "yes please" without="no" -> "yes please" 0.500 without="no"',
        'changed other "okay" 0.600 60/100 -> "okay" 0.300 60/200',
        'moved query -> other "the mill" 0.750 3/4 -> "the mill" 0.750',
        'added query off "the mill"',
        'changed query "any chance" 0.900 end=question -> "any chance" 0.900 turn=new',
        'added other test "hm"',
        "small changes of numbers in 1 learned rule",
    ]
    data = json.loads(diff(EDITED, new, "--json"))
    assert [each["old"]["line"] for each in data["rules"] if each["small"]] == [9]


def test_a_small_change_by_hand_is_listed(diff):
    assert "0.910" in diff(EDITED, edited(EDITED, ("0.900  90/100", "0.91  90/100")))


def test_a_learned_line_changed_in_an_editor_is_one_change_and_never_small(diff):
    old = header() + 'act a\n"x" 0.5 1/2 +1\n"y" 0.5 1/2\n'
    assert squeezed(diff(old, edited(old, ("+1", "+1.1"), ('"y"', '^"y"')))) == [
        'changed a "x" 0.500 1/2 +1.00 -> "x" 0.500 1/2 +1.10',
        'changed a "y" 0.500 1/2 -> ^"y" 0.500 1/2',
    ]


def test_joining_two_acts_is_one_change(diff):
    joined = edited(EDITED, lambda rules: rules.rename_act("query", "yes"))
    assert squeezed(diff(EDITED, joined)) == ["renamed act query -> act yes"]


def test_the_additions_of_format_2_are_compared(diff):
    old = header() + 'act a\n"uh huh" 0.5 1/2\n"so"\ntest "so"\n'
    settings = 'smoothing 2\nignore "um" "er"\nalias "uh-huh" "uh huh"\nact a'
    rules = ("0.5 1/2", "0.25 1/2"), ('"so"', '"so" echo=all'), ('test "so"', 'test not "so" previous="no"')
    new = edited(old, ("cues 1", "cues 2"), ("act a", settings), *rules)
    assert squeezed(diff(old, new)) == [
        "added smoothing 2",
        'added alias "uh-huh" "uh huh"',
        'added ignore "er" "um"',
        'changed a "uh huh" 0.500 1/2 -> "uh-huh" 0.250 1/2',
        'changed a "so" -> "so" echo=all',
        'changed a test "so" -> test not "so" previous="no"',
    ]
    assert diff(new, edited(new, ('ignore "um" "er"', 'ignore "er"\nignore "um"'))) == "no differences\n"


@pytest.mark.parametrize("strategy", ["max-predictivity", "cascade", "vote"])
def test_a_corpus_shows_which_change_fixed_or_broke_what(diff, strategy):
    old = header(strategy) + 'act q\n"bad" 0.5 +1\n"idle" 0.5 +1\nact y\n"yes" 0.9 +1 after=q\n'
    new = edited(
        old,
        ('"bad"', 'off "bad"'),
        ("act y", '"do" 0.8 +1\nact y'),
        ("default other", "default other\ndefault y speaker=c"),
    )
    rows = ["a,do you,q", "b,yes,y", "a,do it,other", "a,bad,other", "c,hm,y", "a,hm,other"]
    Path("c.csv").write_text("dialogue,speaker,text,act\n" + "".join(f"1,{row}\n" for row in rows))
    found = json.loads(diff(old, new, "--corpus", "c.csv", "--json"))["corpus"]
    assert (found["old_accuracy"], found["new_accuracy"]) == (2 / 6, 5 / 6)
    causes = {}
    for each in found["causes"]:
        cause = each["cause"] if isinstance(each["cause"], str) else each["cause"]["new"]["text"]
        causes[cause] = [[row["text"] for row in each[outcome]] for outcome in ("fixed", "broken")]
    assert causes == {
        '"do" 0.800 +1.00': [["do you"], ["do it"]],
        'off "bad" 0.500 +1.00': [["bad"], []],
        "another preceding act": [["yes"], []],
        "the settings": [["hm"], []],
    }
    assert 'broken c.csv:4 "do it" other -> q' in squeezed(diff(old, new, "--corpus", "c.csv"))


def test_a_witness_is_an_utterance_that_the_files_tag_differently(diff):
    new = edited(EDITED, lambda rules: rules.switch_off("query", '"the mill"'))
    assert 'witness "the mill" query -> other' in squeezed(diff(EDITED, new, "--witness"))
    assert json.loads(diff(EDITED, EDITED, "--witness", "--json"))["witness"] is None


def test_explain_shows_the_utterances_for_and_against_the_winner(run):
    Path("a.cues").write_text(EDITED)
    Path("c.csv").write_text(
        "dialogue,text,act\n1,the mill?,query\n1,pass the mill,go\n1,pass the mill,go\n1,hm,other\n"
    )
    assert squeezed(run("explain", "a.cues", "The mill", "--corpus", "c.csv").stdout)[4:] == [
        "line 11 matches 3 labelled utterances",
        "for: 1",
        'c.csv:2 "the mill?" query',
        "against: 2 (go 2)",
        'c.csv:3 "pass the mill" go',
    ]
    assert "this default decides 1 labelled utterance" in run("explain", "a.cues", "er", "--corpus", "c.csv").stdout
