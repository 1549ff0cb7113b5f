import json
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

import cuegrammar
from tests.paths import EXAMPLES
from tests.report.pages import column, embedded

STRATEGIES = cuegrammar.STRATEGIES


def embedded_data():
    return embedded(Path("report.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("min_confidence", [0, 0.7])
def test_the_command_gives_what_python_does(evaluate, min_confidence):
    printed = json.loads(evaluate("--json", "--min-confidence", min_confidence).stdout)
    scores = cuegrammar.load("acts.cues").evaluate("test.csv", html=True, min_confidence=min_confidence)
    assert printed == scores.as_json()
    assert all(hasattr(scores, key) for key in printed)
    assert embedded_data() == embedded(scores.html)


def test_kappa_roles_and_the_accuracy_of_those_tagged(files, run):
    rules = files()
    scores = rules.evaluate("test.csv", min_confidence=0.7)
    pairs = [(said.act, result.act or "") for said, result in rules.tag("test.csv", min_confidence=0.7)]
    assert scores.kappa == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))
    assert (scores.accuracy, scores.coverage, scores.tagged_accuracy) == (4 / 8, 6 / 8, 4 / 6)
    assert {role: (each.utterances, each.coverage) for role, each in scores.roles.items()} == {
        "agent": (4, 0.75),
        "customer": (4, 0.75),
    }
    printed = " ".join(run("eval", "acts.cues", "test.csv", "--min-confidence", 0.7).stdout.split())
    assert f"kappa {scores.kappa:.3f} coverage 75.0% (66.7% of those are right)" in printed
    assert "customer 4 50.0% 50.0%" in printed
    assert "2 dialogues: too few to tell" in printed


def test_scores_that_cannot_be_had_are_none(files, run):
    rules = files(rows=[("1", "", "Hello", "inform")])
    assert (rules.evaluate("test.csv").kappa, rules.evaluate("test.csv").roles) == (None, {})
    assert rules.evaluate("test.csv", min_confidence=1).tagged_accuracy is None
    run("eval", "acts.cues", "test.csv", "--html", "report.html", "--min-confidence", 1)


def test_a_files_own_training_data_is_named(run):
    train, test = EXAMPLES / "helpdesk.csv", EXAMPLES / "more-calls.csv"
    run("learn", train, "--preset", "webb", "-o", "acts.cues")
    done = run("eval", "acts.cues", train, "--json", "--html", "report.html")
    assert json.loads(done.stdout)["is_training_data"] is True
    assert all("own training data" in text for text in (done.stderr, Path("report.html").read_text(encoding="utf-8")))
    assert cuegrammar.load("acts.cues").evaluate(test).is_training_data is False

    lines = Path("acts.cues").read_text().splitlines(keepends=True)
    Path("acts.cues").write_text("".join(line for line in lines if not line.startswith("meta fingerprint")))
    assert "also had 273 labelled utterances" in run("eval", "acts.cues", train).stderr
    assert "training" not in run("eval", "acts.cues", test).stderr


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("more", [[], ["--min-confidence", "0.8"], ["--given", "agent"]])
def test_the_page_has_the_scores_of_a_plain_run(evaluate, run, strategy, more):
    options = ["--json", "--strategy", strategy, *more]
    scores = json.loads(evaluate(*options).stdout)
    assert scores == json.loads(run("eval", "acts.cues", "test.csv", *options).stdout)
    data, utterances = embedded_data(), scores["utterances"]
    assert sum(map(bool, column(data["quoted"], "cues"))) == round(utterances * (1 - scores["accuracy"]))
    if strategy != "vote":  # where several rules may win one utterance
        wins, withheld = (sum(column(data["rules"], name)) for name in ("wins", "withheld"))
        assert (wins, wins - withheld) == (utterances, round(utterances * scores["coverage"]))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_curve_foretells_runs_with_a_minimum_confidence(evaluate, run, strategy):
    evaluate("--strategy", strategy, "--min-confidence", "0.7")
    for point in embedded_data()["curve"][::10]:
        options = ["--json", "--strategy", strategy, "--min-confidence", point["min_confidence"]]
        scores = json.loads(run("eval", "acts.cues", "test.csv", *options).stdout)
        assert (point["tagged"], point["right"]) == (8 * scores["coverage"], 8 * scores["accuracy"])


def test_commands_for_rules_that_are_in_no_file_name_a_copy(files):
    page = cuegrammar.loads(files().dumps()).evaluate("test.csv", html=True).html
    assert embedded(page)["file"] == "copy.cues"
    assert "saved as <code>copy.cues" in page


def test_a_long_utterance_is_cut_around_its_cue(evaluate):
    evaluate(rows=[("1", "agent", "a " * 5000 + "yeah" + " b" * 5000, "ask")])
    assert column(embedded_data()["quoted"], "text") == [["…" + "a " * 200, "yeah", " b" * 200 + "…"]]


@pytest.mark.parametrize("name", ["test.csv", "acts.cues"])
def test_the_page_never_replaces_an_input(evaluate, name):
    assert "also an input" in evaluate(html=name, code=2).stderr
    assert "<html" not in Path(name).read_text(encoding="utf-8")


def test_a_missing_folder_is_named(evaluate):
    assert "nowhere/report.html: No such file" in evaluate(html="nowhere/report.html", code=2).stderr


def test_an_unlabelled_corpus_leaves_no_page(evaluate):
    assert "no utterance has a label" in evaluate(rows=[("1", "agent", "Hello", "")], code=2).stderr
    assert not Path("report.html").exists()
