"""No command loses a user's work by writing."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import cuegrammar
from tests.paths import CUEGRAMMAR, EXAMPLES

RULES = 'cues 1\ndefault say\nact ask\n  "do you"  0.8\n'
TABLE = "dialogue,text,act\n1,do you,ask\n"


@pytest.fixture(autouse=True)
def files(run):
    Path("r.cues").write_text(RULES)
    Path("folder").mkdir()
    Path("folder/a.csv").write_text(TABLE)


def test_edits_made_at_once_all_arrive():
    editors = [
        subprocess.Popen([*CUEGRAMMAR, "edit", "add", "r.cues", "ask", f'"{word}"'], stderr=subprocess.DEVNULL)
        for word in "abcdef"
    ]
    assert [each.wait() for each in editors] == [0] * 6
    assert len(cuegrammar.load("r.cues").ruleset.rules) == 7
    assert sorted(path.name for path in Path().iterdir()) == ["folder", "r.cues"]


def test_a_killed_editor_blocks_nobody(run):
    script = "import os, cuegrammar\nwith cuegrammar.edit('r.cues'): os.kill(os.getpid(), 9)"
    assert subprocess.call([sys.executable, "-c", script]) == -9
    run("edit", "add", "r.cues", "ask", '"can you"')


def test_an_edit_block_that_fails_saves_nothing():
    with pytest.raises(cuegrammar.CuegrammarError), cuegrammar.edit("r.cues") as rules:
        rules.add("ask", '"can you"')
        rules.remove("ask", '"absent"')
    assert Path("r.cues").read_text() == RULES


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_learn_refuses_a_file_that_appeared_meanwhile(run, monkeypatch, force):
    def slowly(*arguments, learn=cuegrammar.learn, **settings):
        Path("new.cues").write_text(RULES)
        return learn(*arguments, **settings)

    monkeypatch.setattr(cuegrammar, "learn", slowly)
    assert "nothing is written" in run("learn", EXAMPLES / "helpdesk.csv", "-o", "new.cues", *force, code=2).stderr
    assert Path("new.cues").read_text() == RULES


@pytest.mark.parametrize(
    "command",
    [
        ["tag", "r.cues", "folder", "-o"],
        ["convert", "folder", "-o"],
        ["learn", "folder", "--force", "-o"],
        ["update", "r.cues", "folder", "--force", "-o"],
        ["eval", "r.cues", "folder", "--html"],
    ],
    ids=lambda command: command[0],
)
def test_no_output_replaces_an_input_inside_a_folder(run, command):
    assert "also an input" in run(*command, "folder/a.csv", code=2).stderr
    assert Path("folder/a.csv").read_text() == TABLE


def test_no_output_replaces_standard_input():
    with Path("folder/a.csv").open() as stdin:
        done = subprocess.run([*CUEGRAMMAR, "tag", "r.cues", "-o", "folder/a.csv"], stdin=stdin, capture_output=True)
    assert (done.returncode, Path("folder/a.csv").read_text()) == (2, TABLE)


@pytest.mark.parametrize("name", ["other.cues", "other.txt", "other.py"])
@pytest.mark.parametrize(
    "command",
    [
        ["tag", "r.cues", "folder", "-o"],
        ["convert", "folder", "-o"],
        ["eval", "r.cues", "folder", "--html"],
        ["bundle", "r.cues", "-o"],
    ],
    ids=lambda command: command[0],
)
def test_no_output_replaces_a_rule_file_with_something_else(run, command, name):
    Path(name).write_text("# mine\n" + RULES, encoding="utf-16")
    run(*command, name, code=2)
    assert Path(name).read_text(encoding="utf-16") == "# mine\n" + RULES


def test_a_folders_own_output_is_not_read_back(run):
    run("tag", "r.cues", "folder", "-o", "folder/out.csv")
    first = Path("folder/out.csv").read_bytes()
    run("tag", "r.cues", "folder", "-o", "folder/out.csv")
    assert Path("folder/out.csv").read_bytes() == first


@pytest.mark.parametrize(
    "command",
    [["edit", "off", "r.cues", "--line", 4], ["fmt", "r.cues"], ["learn", "folder", "-o", "r.cues", "--force"]],
    ids=lambda command: command[0],
)
def test_a_read_only_file_is_left_alone(run, command):
    Path("r.cues").chmod(0o444)
    assert "read-only" in run(*command, code=2).stderr
    assert Path("r.cues").read_text() == RULES


@pytest.mark.parametrize("command", [["test"], ["check", "--strict"], ["fmt", "--check"]], ids=lambda each: each[0])
def test_a_verdict_survives_a_closed_pipe(command):
    Path("r.cues").write_text(RULES + '  "do you know"  0.1\n' + "".join(f'  test "no {n}"\n' for n in range(500)))
    with subprocess.Popen([*CUEGRAMMAR, *command, "r.cues"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 1


def test_the_file_remembers_how_its_corpus_is_read(run):
    rows = (EXAMPLES / "helpdesk.csv").read_text().replace("dialogue,speaker,text,act", "dialogue,speaker,said,kind")
    Path("in.csv").write_text(rows)
    options = ["--column", "text=said", "--column", "act=kind", "--label", "thank=ta", "--missing", "greet"]
    options += ["--given", "staff", "--role", "agent=staff"]
    run("learn", "in.csv", "-o", "new.cues", *options)
    assert "role" not in " ".join(cuegrammar.load("new.cues").ruleset.meta)
    scoring = ["eval", "new.cues", "in.csv", "--json"]
    scores = json.loads(run(*scoring, "--role", "agent=staff").stdout)
    assert scores == json.loads(run(*scoring, *options).stdout)
    assert ("ta" in scores["acts"], "thank" in scores["acts"], "greet" in scores["acts"]) == (True, False, False)
