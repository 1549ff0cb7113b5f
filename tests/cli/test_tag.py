import csv
import json
import subprocess

import openpyxl
import pytest

from tests.paths import CUEGRAMMAR, EXAMPLES

RULES = """\
cues 1
default say
act ask
  ^"do you"  0.8  8/10
act yes
  "yeah"  0.9  after=ask
act order
  "go"  0.6  speaker=giver
"""


@pytest.fixture(autouse=True)
def rules(tmp_path):
    (tmp_path / "r.cues").write_text(RULES)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_record_a_row_with_interleaved_dialogues_and_empty_utterances(run, tmp_path):
    (tmp_path / "in.csv").write_text("dialogue,speaker,text,act\n1,giver,Do you?,ask\n2,f,yeah,\n1,f,yeah,yes\n2,f,,\n")
    first, *others = records(run("tag", "r.cues", "in.csv"))
    assert first == {
        "dialogue": "1",
        "speaker": "giver",
        "text": "Do you?",
        "act": "ask",
        "confidence": 0.8,
        "source": "rule",
        "line": 4,
        "gold": "ask",
    }
    assert [(each["act"], each["source"]) for each in others] == [
        ("say", "default"),
        ("yes", "rule"),
        ("say", "default"),
    ]


def test_an_abstention_still_feeds_the_next_utterance(run):
    results = records(run("tag", "r.cues", "--min-confidence", 0.85, stdin="giver: do you\nf: yeah\n"))
    assert [(each["act"], each["source"]) for each in results] == [(None, "abstained"), ("yes", "rule")]


def test_a_given_role_supplies_the_context(run, tmp_path):
    (tmp_path / "in.csv").write_text("dialogue,speaker,text,act\n1,giver,mill?,ASK\n1,f,yeah,yes\n")
    assert [each["act"] for each in records(run("tag", "r.cues", "in.csv", "--given", "giver"))] == ["ask", "yes"]
    assert json.loads(run("eval", "r.cues", "in.csv", "--given", "giver", "--json").stdout)["utterances"] == 1


def test_stops_before_any_output_when_no_speaker_has_a_role(run, tmp_path):
    (tmp_path / "in.txt").write_text("Pilot: go\nTower: yeah\n")
    stopped = run("tag", "r.cues", "in.txt", "-o", "out.csv", code=2)
    assert "--role Pilot=giver" in stopped.stderr
    assert not (tmp_path / "out.csv").exists()
    assert records(run("tag", "r.cues", "in.txt", "--role", "Pilot=giver"))[0]["act"] == "order"
    assert records(run("tag", "r.cues", "in.txt", "--ignore-roles"))[0]["act"] == "say"


def test_a_role_that_first_speaks_very_late_loses_no_row(run, tmp_path):
    (tmp_path / "in.csv").write_text("speaker,text\n" + "f,hm\n" * 10_050 + "giver,go\n")
    results = records(run("tag", "r.cues", "in.csv"))
    assert (len(results), results[-1]["act"]) == (10_051, "order")


def test_says_what_it_assumes_of_rows_with_no_dialogue(run, tmp_path):
    (tmp_path / "in.csv").write_text("speaker,text\ngiver,do you\nf,yeah\n")
    assumed, alone = run("tag", "r.cues", "in.csv"), run("tag", "r.cues", "in.csv", "--independent")
    assert "assumed to be one dialogue" in assumed.stderr
    assert (records(assumed)[1]["act"], records(alone)[1]["act"], alone.stderr) == ("yes", "say", "")


def test_spreadsheets_keep_their_columns_and_text_stays_text(run, tmp_path):
    (tmp_path / "in.csv").write_text("Note;Speaker;Utterance\nx;giver;=1+1 go\ny;f;\x1b[31m[bold]red\n")
    run("tag", "r.cues", "in.csv", "-o", "out.csv")
    run("tag", "r.cues", "in.csv", "-o", "out.xlsx")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        row = next(csv.DictReader(stream))
    assert (row["Note"], row["act"], row["Utterance"][0] != "=") == ("x", "order", True)
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["C2"]
    assert (cell.value, cell.data_type) == ("=1+1 go", "s")
    assert "\\x1b[31m[bold]red" in run("tag", "r.cues", "in.csv", "--to", "table").stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["absent.cues", "in.csv"], "absent.cues: No such file"),
        (["builtin:none", "in.csv"], "builtin:ami"),
        (["r.cues", "in.csv", "-o", "in.csv"], "also an input"),
        (["r.cues", "in.csv", "-o", "no/folder.csv"], "no/folder.csv"),
        (["r.cues", "in.csv", "--strategy", "vote"], "r.cues:4:3: error [missing-weight]"),
        (["r.cues", "in.csv", "--min-confidence", "nan"], "from 0 to 1"),
        (["r.cues", "in.csv", "--role", "giver"], "NAME=ROLE"),
    ],
)
def test_a_mistake_gets_a_message_and_exit_code_2(run, tmp_path, arguments, says):
    (tmp_path / "in.csv").write_text("speaker,text\ngiver,go\n")
    assert says in run("tag", *arguments, code=2).stderr


def test_a_corpus_in_place_of_the_rules_gets_one_short_message(run):
    message = run("tag", EXAMPLES / "helpdesk.csv", "r.cues", code=2).stderr
    assert (message.count("error ["), "Is this a rule file?" in message) == (1, True)


@pytest.mark.parametrize("line", ["do you\n", '{"text": "do you"}\n'])
def test_a_pipe_is_answered_at_once_and_may_close_quietly(tmp_path, line):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*CUEGRAMMAR, "tag", "r.cues"], cwd=tmp_path, text=True, **pipes) as process:
        process.stdin.write(line)
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["act"] == "ask"
        process.stdout.close()
        process.stdin.write(line)
        process.stdin.close()
        remarks = process.stderr.read()
    assert process.returncode == 0
    assert "--role" in remarks
    assert all(remark.startswith(("warning:", "note:")) for remark in remarks.splitlines())


BOT_LINES = """\
{"dialogue": 1, "speaker": "bot", "act": "ask", "id": 1}
{"dialogue": 1, "speaker": "Kim", "text": "yeah", "id": 2}
{"dialogue": 2, "text": "yeah", "after": "ask"}
{"dialogue": 2, "text": "yeah
{"dialogue": 3, "text": "go"}
"""


def test_jsonl_on_a_pipe_is_answered_as_by_a_bundle(run):
    done = run("tag", "r.cues", "--role", "*=giver", stdin=BOT_LINES, code=2)
    assert [each.get("act") for each in records(done)] == ["ask", "yes", "yes", None, "order"]
    assert (records(done)[1]["id"], "line 4" in records(done)[3]["error"]) == (2, True)
    run("bundle", "r.cues", "--role", "*=giver", "-o", "tagger.py")
    bundled = subprocess.run([CUEGRAMMAR[0], "tagger.py"], input=BOT_LINES, capture_output=True, text=True)
    assert (records(bundled), bundled.returncode) == (records(done), 2)
    table = run("tag", "r.cues", "--role", "*=giver", "--to", "csv", stdin=BOT_LINES, code=2).stdout
    assert [row["act"] for row in csv.DictReader(table.splitlines())] == ["ask", "yes", "yes", "order"]


@pytest.mark.parametrize(
    ("line", "options"),
    [('{"utterance": "do you", "label": "x"}', []), ('{"text": "do you", "act": "x"}', ["--column", "act=act"])],
)
def test_a_label_on_a_pipe_is_gold(run, line, options):
    [answer] = records(run("tag", "r.cues", *options, stdin=line))
    assert (answer["act"], answer["gold"]) == ("ask", "x")


def test_a_folders_files_are_dialogues_and_a_sheet_names_the_rule(run, tmp_path):
    (tmp_path / "calls").mkdir()
    (tmp_path / "calls/a.csv").write_text("speaker,text\ngiver,do you\n")
    (tmp_path / "calls/b.csv").write_text("speaker,text\nf,yeah\n")
    rows = csv.DictReader(run("tag", "r.cues", "calls", "--to", "csv").stdout.splitlines())
    assert [(row["dialogue"], row["act"], row["rule"]) for row in rows] == [
        ("a", "ask", '^"do you" 0.800 8/10'),
        ("b", "say", ""),
    ]


def test_tagging_loads_no_heavy_library(tmp_path):
    command = [CUEGRAMMAR[0], "-X", "importtime", *CUEGRAMMAR[1:], "tag", "r.cues"]
    imports = subprocess.run(command, cwd=tmp_path, input="go\n", capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "lark" in loaded
    assert not loaded & {"numpy", "scipy", "rich", "lxml", "jinja2", "hypothesis"}
