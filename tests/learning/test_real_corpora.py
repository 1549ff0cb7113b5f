"""The published methods and the default learners, on real data."""

import json

import pytest

from tests.paths import GRAMMARS


def test_louwerse_on_map_task(run, corpora):
    scores = json.loads(
        run("crossval", corpora / "native/maptask-nxt.zip", "--preset=louwerse", "--folds=2", "--json").stdout
    )
    assert scores["macro_precision"] >= 0.57
    assert scores["accuracy"] >= 0.53


def test_webb_on_switchboard(run, corpora):
    done = run("crossval", corpora / "native/swda.zip", "--preset=webb", "--folds=10", "--test-size=4000", "--json")
    assert "204,915 utterances and 42 acts" in done.stderr
    assert json.loads(done.stdout)["accuracy"] >= 0.68


@pytest.mark.parametrize(
    ("corpus", "strategy", "least", "most"),
    [
        ("maptask", "max-predictivity", 0.64, 600),
        ("maptask", "cascade", 0.64, 600),
        ("maptask", "vote", 0.685, 5000),
        ("mrda", "max-predictivity", 0.86, 500),
        ("mrda", "vote", 0.86, 2000),
    ],
)
def test_dev_accuracy_of_short_files(run, corpora, tmp_path, corpus, strategy, least, most):
    train, dev = (corpora / "tables" / corpus / name for name in ("train.csv", "dev.csv"))
    run("learn", train, "--dev", dev, "--strategy", strategy, "-o", "rules.cues")
    run("check", "--strict", "rules.cues")
    assert json.loads(run("eval", "rules.cues", dev, "--json").stdout)["accuracy"] >= least
    assert (tmp_path / "rules.cues").read_text("utf-8").count("\n  ") <= most


@pytest.mark.parametrize("name", ["asdc-ja.zip", "dailydialog.zip", "pipe/mrda-Bdb001.txt", "pipe/swda-2005.txt"])
def test_learns_and_scores_other_corpora(run, corpora, name):
    run("learn", corpora / "native" / name, "-o", "rules.cues")
    scores = json.loads(run("eval", "rules.cues", corpora / "native" / name, "--json").stdout)
    assert scores["accuracy"] > scores["majority"] + 0.1


@pytest.mark.parametrize("path", sorted(GRAMMARS.glob("*.cues")), ids=lambda path: path.name)
def test_ready_rule_files_are_clean_and_credited(run, path):
    run("check", "--strict", path)
    run("fmt", "--check", path)
    assert all(f"\nmeta {key} " in path.read_text("utf-8") for key in ("source", "credit", "terms"))
