import csv
import io
import json
from pathlib import Path

import pytest

import cuegrammar
from corpora_adapters import Utterance, read
from tests.report.pages import embedded


def counts(tallies):
    return {name: tally.utterances for name, tally in tallies.items()}


def test_acts_are_counted_by_speaker_by_dialogue_and_by_what_they_follow(unlabelled):
    summary = unlabelled().summary("test.csv")
    assert (summary.utterances, summary.words, summary.default, summary.seconds) == (8, 30, 1, None)
    assert counts(summary.acts) == {"agree": 4, "ask": 2, "inform": 1, "thank": 1}
    customer = summary.speakers["customer"]
    assert (customer.share, customer.word_share, counts(customer.acts)) == (0.5, 17 / 30, {"agree": 3, "ask": 1})
    assert (customer.acts["ask"].share, customer.acts["ask"].word_share) == (1 / 4, 7 / 17)
    assert [each.default_share for each in summary.dialogues.values()] == [0, 0.25]
    assert counts(summary.dialogues["2"].speakers["agent"].acts) == {"agree": 1, "inform": 1}
    assert {act: counts(each.acts) for act, each in summary.after.items()} == {
        "agree": {"agree": 1, "ask": 1, "thank": 1},
        "ask": {"agree": 2},
        "inform": {"agree": 1},
    }


def test_time_roles_abstentions_and_interleaved_dialogues(unlabelled):
    rules = unlabelled()
    talk = [
        Utterance("Do you?", speaker="Ann", dialogue="a", start=0.0, end=3.0),
        Utterance("Hm", speaker="Bo", dialogue="b", start=0.0, end=1.0),
        Utterance("Yeah", speaker="ANN", dialogue="a"),
        Utterance("Yeah", dialogue="b", start=2.0, end=6.0),
    ]
    summary = rules.summary(talk, min_confidence=0.5, roles={"ann": "host", "*": "guest"})
    assert {name: (each.seconds, each.time_share) for name, each in summary.speakers.items()} == {
        "Ann": (3, 3 / 8),
        "": (4, 4 / 8),
        "Bo": (1, 1 / 8),
    }
    assert counts(summary.roles) == {"guest": 2, "host": 2}
    assert {act: counts(each.acts) for act, each in summary.after.items()} == {"": {"agree": 1}, "ask": {"agree": 1}}
    assert summary.default == summary.acts[""].default == 1
    assert rules.summary(talk, independent=True).after == {}


def test_every_output_holds_what_python_gives(unlabelled, run):
    summary = unlabelled().summary(read("test.csv"), html=True)
    command = "summary", "acts.cues", "test.csv"
    printed = json.loads(run(*command, "--json", "--html", "page.html").stdout)
    assert printed == summary.as_json()
    assert all(hasattr(summary, key) for key in printed)
    assert embedded(Path("page.html").read_text(encoding="utf-8")) == embedded(summary.html)

    run(*command, "-o", "counts.csv")
    sheet = list(csv.DictReader(io.StringIO(Path("counts.csv").read_text(encoding="utf-8-sig"))))
    assert [(row["by"], row["act"], int(row["words"])) for row in sheet] == [
        (row["by"], row["act"], row["words"]) for row in summary.as_rows()
    ]
    for by in ("corpus", "speaker", "role", "dialogue", "dialogue and speaker"):
        assert sum(int(row["utterances"]) for row in sheet if row["by"] == by and row["act"] != "(all)") == 8

    table = " ".join(run(*command).stdout.split())
    assert "by default 12.5%" in table
    assert "customer 4 50.0% 56.7% 0.0% agree 75%, ask 25%" in table
    assert "ask 2 agree 100%" in table


def test_names_stay_text_in_a_sheet_and_on_a_terminal(unlabelled, run):
    unlabelled(rows=[("=1+1", "@Ann\x1b[2J", "Yeah")])
    sheet = list(csv.DictReader(io.StringIO(run("summary", "acts.cues", "test.csv", "--to", "csv").stdout)))
    assert (sheet[-1]["dialogue"], sheet[-1]["speaker"]) == ("'=1+1", "'@Ann\x1b[2J")
    assert r"@Ann\x1b[2J" in run("summary", "acts.cues", "test.csv").stdout


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["-o", "test.csv"], "also an input"),
        (["--html", "acts.cues"], "also an input"),
        (["-o", "page.html"], "use --html"),
        (["-o", "a.csv", "--html", "./a.csv"], "the same file"),
    ],
)
def test_no_output_costs_a_file(unlabelled, run, options, complaint):
    unlabelled()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert complaint in run("summary", "acts.cues", "test.csv", *options, code=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_no_talk_is_an_error(unlabelled):
    with pytest.raises(cuegrammar.CuegrammarError, match="no utterances"):
        unlabelled(rows=[]).summary("test.csv")
