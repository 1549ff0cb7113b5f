import json
from pathlib import Path

import pytest

from cuegrammar.checking.examples import run_tests
from cuegrammar.checking.lint import check
from cuegrammar.syntax.document import Document
from tests.editing.samples import header

RANKED, CASCADE, VOTE = header(), header("cascade"), header("vote")
IGNORING = 'cues 2\nignore "u+m+" "you know"\ndefault other\n'


def warnings(head, body):
    """The warnings for a body whose lines are parted by semicolons."""
    return check(Document.parse(head + body.replace("; ", "\n")))


@pytest.mark.parametrize(
    ("head", "body", "code", "at", "advice"),
    [
        (RANKED, 'act a; "hello"; act b; "cancel"; test "hello, cancel"', "tie", '"cancel"', "priority=1"),
        (IGNORING, 'act a; "x" 0.8; test not "x y"; act b; "y" 0.8', "tie", '"y"', "raise the predictivity"),
        (RANKED, 'act a; ^"ok" 0.8; act b; "ok"$ 0.8', "tie", '"ok"$', "line 5"),
        (RANKED, "act a; any 0.6 after=a; act b; any 0.6 end=question", "tie", "any", "line 5"),
        (IGNORING, 'act a; "do you know" 0.9', "ignored-words", '"do you know"', 'reads as "do"'),
        (IGNORING, 'act a; "no" without="umm"', "ignored-words", 'without="umm"', "other words"),
        (IGNORING, "act a; any echo=all turn=first", "never-matches", "echo=all", "precedes"),
        (IGNORING, 'act a; ^"x"$ echo=most,some', "never-matches", "echo=most,some", "length"),
        (IGNORING, 'act a; any 0.9 echo=all,most; act b; "x" 0.5 echo=all', "shadowed", '"x"', "line 5"),
        (VOTE, 'act b; "x" priority=2; act a; "x" priority=2', "tie", '"x"', "priority=3"),
        (RANKED, 'act a; "x" 0.5 1/2; act b; "x" 0.5 1/2', "tie", '"x"', "never win"),
        (CASCADE, 'act a; ^"x"$ 0.9 turn=new; act b; ^"x"$ 0.9 speaker=s', "tie", '^"x"$', "pin"),
        (VOTE, 'act a; "x" 0.5 +1; act b; "x y" 0.9 +1', "tie", '"x y"', "weight"),
        (RANKED, 'act a; off "x" 0.5 1/2; "X" 0.9', "off-twin", '"X"', "line 5"),
        (RANKED, 'act a; "x" 0.9 +2', "ignored-number", "+2", "pin"),
        (VOTE, 'act a; "x" 0.9 1/2 +2', "ignored-number", "0.9", "pin"),
        (VOTE, 'act a; "x" 0.9 +0', "ignored-number", "+0", "adds nothing"),
        (header("vote", "order a"), "act a", "ignored-order", "order", "pin"),
        (CASCADE, 'act a; "x" 0.99; act b; "y z" 0.5 1/2', "outranked-number", "0.99", "pin"),
        (CASCADE, 'act a; "x" 0.99; act b; "x z" 0.6', "outranked-number", "0.99", "line 7"),
        (RANKED, 'act a; "you" 0.9; act b; ^"thank you" 0.8 turn=new', "shadowed", '^"thank you"', "line 5"),
        (VOTE, 'act a; any speaker!=s; act b; "x" 0.9 +1 speaker=t', "shadowed", '"x"', "priority=1"),
        (RANKED, 'act a; "x" words=1-3 without="n" priority=1; act b; ^"x y"$', "shadowed", '^"x y"$', "priority=2"),
        (RANKED, 'act a; "y" 0.9; "x" 0.8 with="y z"', "shadowed", '"x"', "same act"),
        (header("cascade", "order b"), 'act a; "x" 0.9 9/10; act b; "x" 0.1 1/10', "shadowed", '"x"', "line 8"),
        (RANKED, 'act a; "x y" words=1', "never-matches", "words=1", "length"),
        (RANKED, 'act a; "x y" without="y"', "never-matches", 'without="y"', "bars"),
        (RANKED, 'act a; ^"x"$ with="y"', "never-matches", 'with="y"', "whole utterance"),
        (RANKED, 'act a; "x" turn=first after=a', "never-matches", "after=a", "precedes"),
        (RANKED, 'act query; "x" after=querry', "unknown-act", "after=querry", "did you mean query?"),
        (header("cascade", "order a,Query"), "act a; act query", "unknown-act", "a,Query", "did you mean query?"),
        (RANKED, 'act a; test "x" after=zzz', "unknown-act", "after=zzz", "act zzz"),
        (RANKED, 'act a; "what?"', "lost-characters", '"what?"', "end=question"),
        (RANKED, 'act a; "^yes"', "lost-characters", '"^yes"', "outside the quotes"),
        (RANKED, 'act a; any with="x","C++"', "lost-characters", 'with="x","C++"', 'write "c"'),
    ],
)
def test_a_warning_has_its_code_place_and_advice(head, body, code, at, advice):
    (warning,) = warnings(head, body)
    assert (warning.severity, warning.code) == ("warning", code)
    assert warning.text[warning.column - 1 : warning.end_column - 1] == at
    assert advice in f"{warning.message} {warning.hint}"


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (RANKED, 'act a; "hello"; "hi"; act b; "cancel" priority=1'),
        (RANKED, 'act a; "hello"; test "hello, cancel"; act b; "cancel"'),
        (RANKED, 'act a; "book" 0.8; ^"hi" 0.8; act b; "thanks" 0.8; "bye"$ 0.8; test "thanks"'),
        (RANKED, 'act a; "my" 0.8 with="order"; act b; "my" 0.8 with="bill"'),
        (VOTE, 'act a; "book" 0.8 +1; act b; "thanks" 0.8 +1'),
        (IGNORING, 'act a; ^"um"$; "you know"; any 0.5 with="um"'),
        (IGNORING, 'act a; any 0.9 echo=all,most,some,none; act b; "x" 0.5'),
        (RANKED, 'act a; ^"yes"; ^"yes"$; act b; ^"no"; ^"no"$'),
        (RANKED, 'act a; "x" speaker=s; act b; "x" speaker!=s'),
        (RANKED, 'act a; "x" 1.0 3/3; act b; "y" 1.0 3/3'),
        (RANKED, 'act a; "x" 0.9 turn=new; act b; "x y" 0.8'),
        (RANKED, 'act a; "x"; act b; "x y"'),
        (RANKED, 'act a; off "x"; ^"x" 0.5 1/2 +1; off "what?" after=zzz'),
        (RANKED, 'act a; "It’s Straße" 0.9; "要求" 0.8; ^""$ end=question; "x" 0.7 after=other'),
        (VOTE, 'act a; "x" 0.9 +2; act b; "x y" 0.1 +1'),
        (header("cascade", "order a,b", "order b,a speaker=s"), 'act a; "x" 0.5; act b; "x" 0.5'),
    ],
)
def test_sound_rules_get_no_warning(head, body):
    assert warnings(head, body) == []


def test_exit_codes_and_json(run):
    Path("warned.cues").write_text(RANKED + 'act a\n"what?" 0.5\n')
    Path("broken.cues").write_text(RANKED + 'act a\n"what?"\n<<<<<<< ours\n')
    assert "warned.cues:5:1: warning [lost-characters]" in run("check", "warned.cues").stdout
    run("check", "--strict", "warned.cues", code=1)
    assert "[missing-weight]" in run("check", "--strategy", "vote", "warned.cues", code=1).stdout
    run("check", "missing.cues", code=2)
    found = json.loads(run("check", "--json", "broken.cues", code=1).stdout)
    assert [(each["line"], each["code"]) for each in found] == [(5, "lost-characters"), (6, "conflict-marker")]


def test_a_flood_of_one_warning_is_cut_short(run):
    Path("a.cues").write_text(RANKED + "act a\n" + "".join(f'"w{n}!"\n' for n in range(25)))
    assert "and 5 more [lost-characters]" in run("check", "a.cues").stdout
    assert len(json.loads(run("check", "--json", "a.cues").stdout)) == 25


def test_a_corpus_shows_stale_counts_and_idle_rules(run):
    rules = ['"x" 0.667 2/3', '"y" 1.0 5/5', '"z" 0.5 1/2', '"w" 0.1', '"v" 0.9 9/10 after=a']
    Path("a.cues").write_text(RANKED + "act a\n" + "\n".join(rules))
    Path("c.csv").write_text("dialogue,text,act\n1,x w,a\n1,v,a\n1,x,other\n1,x y,a\n")
    found = json.loads(run("check", "a.cues", "--corpus", "c.csv", "--json").stdout)
    assert [(each["line"], each["code"]) for each in found] == [
        (6, "stale-count"),
        (7, "never-fires"),
        (8, "never-fires"),
    ]
    assert "1/1" in found[0]["message"]


def test_a_failing_test_line_shows_the_rule_that_won(run):
    Path("a.cues").write_text(RANKED + 'act a\n"x" 0.9\ntest "x"\nact b\n"y" 0.5\ntest "x y"\ntest "z"\n')
    output = run("test", "a.cues", code=1).stdout
    assert 'expected b, got a; line 5 won: "x" 0.900' in output
    assert "got other; the default applies" in output
    assert "1 test passed, 2 failed" in output
    Path("none.cues").write_text(RANKED)
    assert "no test lines" in run("test", "none.cues", code=1).stdout


def test_negated_tests_and_preceding_texts():
    body = 'act a\nany 0.9 echo=all\ntest "Um, x" previous="x y"\ntest not "x"\ntest not "x" previous="x"\n'
    report = run_tests(Document.parse(IGNORING + body))
    (failure,) = report.failures
    assert (report.passed, report.ok, bool(report)) == (2, False, False)
    assert (failure.line, failure.column, failure.message) == (
        8,
        10,
        "expected any act but a; line 5 won: any 0.900 echo=all",
    )
