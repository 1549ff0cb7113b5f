import json

import pytest

from cuegrammar.cli.app import cuegrammar as command_group
from tests.paths import EXAMPLES

HELPDESK = EXAMPLES / "helpdesk.csv"


def test_learn_summarises_and_never_overwrites_unasked(run, tmp_path):
    learned = run("learn", HELPDESK, "--preset", "webb", "-o", "r.cues", "--meta", "credit=a model")
    assert learned.stdout == ""
    assert all(words in learned.stderr for words in ("16.5%", "for 12 acts", "held-out accuracy", "majority baseline"))
    text = (tmp_path / "r.cues").read_text()
    assert 'meta credit "a model"' in text
    assert "helpdesk" not in text
    assert "--force" in run("learn", HELPDESK, "-o", "r.cues", code=2).stderr
    assert (tmp_path / "r.cues").read_text() == text
    run("learn", HELPDESK, "--preset", "louwerse", "-o", "r.cues", "--force")
    assert "strategy cascade" in (tmp_path / "r.cues").read_text()


def test_tune_records_and_draws_its_choice(run, tmp_path):
    assert "--tune" in run("learn", HELPDESK, "-o", "r.cues", "--plot", "p.png", code=2).stderr
    assert ".svg" in run("learn", HELPDESK, "-o", "r.cues", "--tune", "--plot", "p.doc", code=2).stderr
    assert "tuning chose count" in run("learn", HELPDESK, "-o", "r.cues", "--tune", "--plot", "p.png").stderr
    assert 'meta preset "webb"' in (tmp_path / "r.cues").read_text()
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_eval_scores_as_worked_by_hand(run, tmp_path):
    (tmp_path / "r.cues").write_text('cues 1\ndefault c\nact a\n "a" 0.9\nact b\n "b" 0.9\n "weak" 0.2\n')
    (tmp_path / "in.csv").write_text("dialogue,text,act\n1,a,a\n1,a,a\n1,b,a\n2,b,b\n2,weak,b\n2,a,new\n")
    done = run("eval", "r.cues", "in.csv", "--json", "--min-confidence", 0.5)
    scores = json.loads(done.stdout)
    assert (scores["utterances"], scores["accuracy"], scores["coverage"]) == (6, 0.5, 5 / 6)
    assert scores["macro_precision"] == pytest.approx((2 / 3 + 1 / 2 + 0) / 3)
    assert scores["macro_f1"] == pytest.approx((2 / 3 + 1 / 2 + 0) / 3)
    assert scores["accuracy_interval"] is None  # two dialogues are too few
    assert "do not know count as wrong: new (1)" in done.stderr
    assert "(abstained)" in run("eval", "r.cues", "in.csv", "--min-confidence", 0.5).stdout


def test_crossval_reports_means_over_its_folds(run):
    scores = json.loads(run("crossval", HELPDESK, "--preset", "webb", "--folds", 4, "--json").stdout)
    accuracies = [fold["accuracy"] for fold in scores["folds"]]
    assert (scores["accuracy"], scores["best"]) == (pytest.approx(sum(accuracies) / 4), max(accuracies))
    assert sum(fold["utterances"] for fold in scores["folds"]) == 273
    assert "mean" in run("crossval", HELPDESK, "--folds", 2, "--max-rules", 10).stdout
    assert "leaves none" in run("crossval", HELPDESK, "--test-size", 5000, code=2).stderr


def test_explain_names_the_winner_and_why_each_other_lost(run, tmp_path):
    (tmp_path / "r.cues").write_text('cues 1\ndefault c\nact a\n "a b" 0.5 +1\n "b" 0.1 +0.75\nact b\n "b" 0.9 +1.5\n')
    assert "lower predictivity" in run("explain", "r.cues", "A, b!").stdout
    cascade = run("explain", "r.cues", "A, b!", "--strategy", "cascade").stdout
    assert all(words in cascade for words in ("tokens   a b", "end=exclamation", "winner   r.cues:4", "fewer tokens"))
    assert "+1.75  a\n      r.cues:4" in run("explain", "r.cues", "a b", "--strategy", "vote").stdout


def test_convert_keeps_what_learning_needs(run, tmp_path):
    run("convert", HELPDESK, "-o", "a.jsonl")
    run("convert", "a.jsonl", "-o", "b.csv")
    for corpus, name in ((HELPDESK, "first.cues"), ("b.csv", "second.cues")):
        run("learn", corpus, "--preset", "louwerse", "-o", name)
    assert (tmp_path / "first.cues").read_bytes() == (tmp_path / "second.cues").read_bytes()


@pytest.mark.parametrize("name", command_group.list_commands(None))
def test_every_help_has_an_example(run, name):
    assert f"cuegrammar {name}" in run(name, "--help").stdout.partition("Example")[2]
