import json
import re
from pathlib import Path

import pytest

from cuegrammar.model.ruleset import STRATEGIES


def embedded_data():
    return json.loads(re.search('id="data">(.*)</script>', Path("report.html").read_text(encoding="utf-8"))[1])


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("more", [[], ["--min-confidence", "0.8"], ["--given", "agent"]])
def test_the_page_has_the_scores_of_a_plain_run(evaluate, run, strategy, more):
    options = ["--json", "--strategy", strategy, *more]
    scores = json.loads(evaluate(*options).stdout)
    assert scores == json.loads(run("eval", "acts.cues", "test.csv", *options).stdout)
    data, utterances = embedded_data(), scores["utterances"]
    assert len(data["misreads"]["label"]) == round(utterances * (1 - scores["accuracy"]))
    assert sum(data["rules"]["wins"]) == round(utterances * scores["coverage"])


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_curve_foretells_runs_with_a_minimum_confidence(evaluate, run, strategy):
    evaluate("--strategy", strategy, "--min-confidence", "0.7")
    for point in embedded_data()["curve"][::10]:
        options = ["--json", "--strategy", strategy, "--min-confidence", point["min_confidence"]]
        scores = json.loads(run("eval", "acts.cues", "test.csv", *options).stdout)
        assert (point["tagged"], point["right"]) == (8 * scores["coverage"], 8 * scores["accuracy"])


def test_a_long_utterance_is_cut_around_its_cue(evaluate):
    evaluate(rows=[("1", "agent", "a " * 5000 + "yeah" + " b" * 5000, "ask")])
    assert embedded_data()["misreads"]["excerpt"] == [["…" + "a " * 200, "yeah", " b" * 200 + "…"]]


@pytest.mark.parametrize("name", ["test.csv", "acts.cues"])
def test_the_page_never_replaces_an_input(evaluate, name):
    assert "also an input" in evaluate(html=name, code=2).stderr
    assert "<html" not in Path(name).read_text(encoding="utf-8")


def test_a_missing_folder_is_named(evaluate):
    assert "nowhere/report.html: No such file" in evaluate(html="nowhere/report.html", code=2).stderr


def test_an_unlabelled_corpus_leaves_no_page(evaluate):
    assert "no utterance has a label" in evaluate(rows=[("1", "agent", "Hello", "")], code=2).stderr
    assert not Path("report.html").exists()
