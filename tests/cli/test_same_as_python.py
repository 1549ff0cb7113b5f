"""Each command is a client of the library: it gives what the same call gives in Python."""

import json
import shutil
from pathlib import Path

import attrs
import pytest

import cuegrammar
from corpora_adapters import CorpusError, read
from cuegrammar.notation import written
from tests.paths import EXAMPLES

CORPUS, MORE = EXAMPLES / "helpdesk.csv", EXAMPLES / "more-calls.csv"
BY_HAND = """\
cues 1
default inform
act thank
 "thanks" 0.9
 "thanks a lot"   0.5
 test "Thanks."
 test "Cheers."
act greet
 "hello" 0.9 speaker=agent
"""


@pytest.fixture(autouse=True)
def files(run):
    Path("r.cues").write_text(BY_HAND)
    shutil.copy(CORPUS, "in.csv")


def as_json(data):
    return json.loads(json.dumps(data))


def test_learn(run):
    run("learn", CORPUS, "-o", "new.cues", "--strategy", "cascade", "--label", "thank=thanks")
    learned = cuegrammar.learn(read(CORPUS, labels={"thank": "thanks"}), strategy="cascade")
    assert Path("new.cues").read_text() == learned.dumps()


def test_crossval(run):
    printed = run("crossval", CORPUS, "--folds", 3, "--preset", "webb", "--json").stdout
    assert json.loads(printed) == as_json(cuegrammar.crossval(CORPUS, folds=3, preset="webb").as_json())


@pytest.mark.parametrize("corpus", [CORPUS, read(CORPUS), list(read(CORPUS))], ids=["path", "corpus", "rows"])
def test_tag(run, corpus):
    printed = map(json.loads, run("tag", "r.cues", CORPUS, "--min-confidence", 0.6).stdout.splitlines())
    tagged = cuegrammar.load("r.cues").tag(corpus, min_confidence=0.6)
    keys = ("text", "act", "confidence", "source", "line")
    assert [tuple(map(row.get, keys)) for row in printed] == [(row.text, *result) for row, result in tagged]


def test_tagging_in_python_is_lazy():
    def endless():
        while True:
            yield {"speaker": "agent", "text": "hello"}

    assert next(cuegrammar.load("r.cues").tag(endless())).result.act == "greet"


def test_check(run):
    printed = json.loads(run("check", "r.cues", "--corpus", CORPUS, "--json").stdout)
    found = cuegrammar.load("r.cues").check(CORPUS)
    assert "shadowed" in {each.code for each in found}
    assert printed == as_json([attrs.asdict(each) for each in found])
    Path("r.cues").write_text(BY_HAND + ' "x" 1.5\n')
    assert [each.code for each in cuegrammar.check("r.cues")] == ["bad-predictivity", "shadowed"]


def test_test(run):
    report = cuegrammar.load("r.cues").test()
    assert (report.passed, report.ok) == (1, False)
    assert run("test", "r.cues", code=1).stdout == f"{report.failures[0]}\nr.cues: 1 test passed, 1 failed\n"


def test_fmt(run):
    rules = cuegrammar.load("r.cues")
    assert (rules.format(), rules.format()) == (True, False)
    run("fmt", "r.cues")
    assert Path("r.cues").read_text() == rules.dumps()


def test_update(run):
    rules = cuegrammar.load("r.cues")
    assert rules.update(CORPUS).changes
    run("update", "r.cues", CORPUS)
    assert Path("r.cues").read_text() == rules.dumps()


def test_suggest(run):
    printed = json.loads(run("suggest", "r.cues", CORPUS, "-n", 2, "--json").stdout)
    suggested = cuegrammar.load("r.cues").suggest(CORPUS, 2)
    assert len(suggested) == 2
    assert [each["new"]["text"] for each in printed] == [written(each.change.new) for each in suggested]


def test_bundle(run):
    run("bundle", "r.cues", "-o", "a.py", "--role", "*=agent")
    cuegrammar.load("r.cues").bundle("b.py", roles={"*": "agent"})
    assert Path("a.py").read_bytes() == Path("b.py").read_bytes()


def test_merge(run):
    base, ours, theirs = (cuegrammar.load("r.cues") for _ in range(3))
    ours.add("thank", '"ta"')
    theirs.add("greet", '"hi"')
    ours.save("ours.cues")
    theirs.save("theirs.cues")
    run("merge", "r.cues", "ours.cues", "theirs.cues")
    merged = cuegrammar.merge(base, ours, theirs)
    assert ('"ta"' in merged.text, '"hi"' in merged.text, merged.conflicts) == (True, True, ())
    assert Path("ours.cues").read_text() == merged.text


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda rules: list(rules.tag([{"speaker": "Kim", "text": "hi"}])), 'roles={"Kim": "agent"}'),
        (lambda rules: list(rules.tag([{"said": "hi"}])), 'columns={"text": "NAME"}'),
        (lambda rules: rules.tag(["hello", "thanks"]), "tag_dialogue"),
        (lambda rules: rules.tag("in.csv", min_confidence=2), "min_confidence"),
        (lambda rules: rules.tag("in.csv", strategy="best"), "no strategy"),
        (lambda rules: rules.tag("absent.csv"), "absent.csv"),
        (lambda rules: rules.remove("thank"), "name an act and"),
        (lambda rules: rules.bundle("x.js"), r"\.py"),
        (lambda rules: rules.save("no/folder.cues"), "no/folder.cues"),
        (lambda rules: cuegrammar.load("absent.cues"), "absent.cues"),
        (lambda rules: cuegrammar.learn("in.csv", max_rules=0), "max_rules"),
        (lambda rules: cuegrammar.learn([{"text": "hi"}]), "columns="),
        (lambda rules: cuegrammar.crossval("in.csv", folds=1), "folds"),
    ],
)
def test_a_python_error_is_ours_and_advises_python_arguments(call, says):
    with pytest.raises((cuegrammar.CuegrammarError, CorpusError), match=says) as raised:
        call(cuegrammar.load("r.cues"))
    assert "--" not in str(raised.value)


def test_every_public_name_exists():
    assert all(getattr(cuegrammar, name) for name in cuegrammar.__all__)
