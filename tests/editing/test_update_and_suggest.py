import json
from functools import cache
from pathlib import Path

import pytest

import cuegrammar
from corpora_adapters import read
from cuegrammar.checking.lint import check
from cuegrammar.editing.formatting import format_document
from cuegrammar.model.ruleset import STRATEGIES
from tests.editing.samples import edited, header, squeezed
from tests.paths import EXAMPLES

OLD, NEW = EXAMPLES / "helpdesk.csv", EXAMPLES / "more-calls.csv"
FILE = Path("a.cues")
LEARNERS = [*(("strategy", strategy) for strategy in STRATEGIES), ("preset", "webb")]
for_each_learner = pytest.mark.parametrize("learner", LEARNERS, ids=lambda learner: learner[1])
for_each_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


@cache
def learned(option, value):
    return cuegrammar.learn(read(OLD), **{option: value}).dumps()


def write_corpus(rows):
    Path("c.csv").write_text("dialogue,text,act\n" + "".join(f"{at},{row}\n" for at, row in enumerate(rows)))


def accuracy(run, file):
    return json.loads(run("eval", file, NEW, "--json").stdout)["accuracy"]


@for_each_strategy
def test_a_freshly_learned_file_is_formatted_and_has_no_warnings(strategy):
    document = cuegrammar.loads(learned("strategy", strategy)).document
    assert format_document(document) is document
    assert check(document) == []


@for_each_learner
def test_update_only_adds_lines_and_respects_every_edit(run, learner):
    before = edited(
        learned(*learner),
        lambda rules: rules.add("instruct", 'off "make"  # too broad'),
        lambda rules: rules.add("yes", '"absolutely" turn=first'),
        lambda rules: rules.add("inform", "any 0.01 +0.01 words=50+"),
        ("act greet\n", "act   greet\t# odd layout\n"),
    ).replace("\n", "\r\n")
    FILE.write_bytes(before.encode())
    was = accuracy(run, FILE)
    listed = run("update", FILE, OLD, NEW).stdout
    after = FILE.read_bytes().decode()
    remaining = iter(after.splitlines(keepends=True))
    kept = [line for line in before.splitlines(keepends=True) if not line.startswith(("meta corpus", "meta finger"))]
    assert all(line in remaining for line in kept)
    added = set(cuegrammar.loads(after).find()) - set(cuegrammar.loads(before).find())
    assert after.count("\r\n") - before.count("\r\n") == len(added) == listed.count("added ")
    assert all(rule.learned for rule in added)
    assert not {(rule.act, *rule.pattern.tokens) for rule in added} & {("instruct", "make"), ("yes", "absolutely")}
    assert accuracy(run, FILE) > was if added else learner[1] in ("webb", "vote")


@for_each_strategy
def test_the_commonest_act_is_learned_though_the_file_has_another_default(run, strategy):
    FILE.write_text(header(strategy))
    write_corpus(["cheers,thank", "hello,greet", "hello there,greet", "hi,greet", "well,other"] * 10)
    run("update", FILE, "c.csv")
    tagger = cuegrammar.load(FILE).tagger()
    assert [tagger.tag(text).act for text in ("hello", "hi", "cheers", "well")] == ["greet", "greet", "thank", "other"]
    if strategy != "vote":
        assert tagger.tag("unheard").act == "other"


@for_each_strategy
def test_no_addition_breaks_a_passing_test(run, strategy):
    FILE.write_text(header(strategy) + 'act other\n  test "Cheers!"\n')
    write_corpus(["cheers,thank", "hello,greet", "well,other"] * 10)
    assert "would break the test on line 5" in run("update", FILE, "c.csv").stderr
    run("test", FILE)
    run("fmt", FILE)
    assert cuegrammar.load(FILE).tagger().tag("hello").act == "greet"


@for_each_strategy
def test_refit_renews_and_drops_only_learned_lines(run, strategy):
    own = ['"mine" 0.9 +1 # by hand', 'off "hello" 0.5 1/2', 'test "needed"', "# about a line that goes"]
    lines = [
        "act thank",
        *own,
        '"stale" 1 2/2 +1',
        '"bare" 1 2/2 +1',
        '"needed" 1 2/2 +1',
        '"Cheers" 0.5 1/2 +1 # kept',
    ]
    FILE.write_text(text := header(strategy) + "\n".join(lines))
    write_corpus(["cheers,thank", "well,other", "so,other"] * 10)
    assert "needs -o" in run("update", FILE, "c.csv", "--refit", code=2).stderr
    listed = squeezed(run("update", FILE, "c.csv", "--refit", "-o", "b.cues").stdout)
    assert FILE.read_text() == text
    assert [line.split()[2] for line in listed if line.startswith("removed")] == ['"stale"', '"bare"']
    result = squeezed(Path("b.cues").read_text())
    assert {*own, '# "stale" 1 2/2 +1', '"needed" 1 2/2 +1'} <= set(result)
    assert not [line for line in result if "bare" in line]
    (renewed,) = (line for line in result if line.endswith("# kept"))
    assert renewed.startswith('"Cheers" 0.833 10/10')
    assert "--force" in run("update", FILE, "c.csv", "-o", "b.cues", code=2).stderr


def test_update_uses_the_settings_in_meta(run):
    FILE.write_text(header("max-predictivity", 'meta min-count "11"'))
    write_corpus(["cheers,thank"] * 10 + ["hello,greet"] * 11 + ["well,other"] * 12)
    run("update", FILE, "c.csv")
    assert min(rule.count for rule in cuegrammar.load(FILE).find()) >= 11


def test_independent_rows_teach_nothing_about_context(run):
    FILE.write_text(header())
    run("update", FILE, OLD, "--independent")
    ruleset = cuegrammar.load(FILE).ruleset
    assert ruleset.rules
    assert not ruleset.values_asked("after") | ruleset.values_asked("turn")


@for_each_learner
def test_pasted_suggestions_gain_what_they_promise(run, learner):
    FILE.write_text(text := learned(*learner))
    found = json.loads(run("suggest", FILE, NEW, "-n", 3, "--json").stdout)
    assert 1 <= len(found) <= 3
    lines = text.splitlines()
    for each in (each for each in found if each["old"]):
        lines[each["old"]["line"] - 1] = ""
    Path("b.cues").write_text("\n".join(lines) + "\n" + run("suggest", FILE, NEW, "-n", 3).stdout)
    gain = sum(len(each["fixed"]) - len(each["broken"]) for each in found)
    assert accuracy(run, "b.cues") - accuracy(run, FILE) == pytest.approx(gain / len(list(read(NEW))))
    assert FILE.read_text() == text


@for_each_strategy
@pytest.mark.parametrize("numbers", ["", "1.0 +99"])
def test_a_harmful_rule_is_offered_for_switching_off_unless_a_test_needs_it(run, strategy, numbers):
    FILE.write_text(text := header(strategy) + f'act thank\n"well" {numbers}\n')
    write_corpus(["well,other"] * 5 + ["well,thank"])
    offered = squeezed(run("suggest", FILE, "c.csv").stdout)
    assert offered[1].startswith('off "well"')
    assert offered[1].endswith("# in place of line 5; fixes 5, breaks 1")
    FILE.write_text(text + 'test "well"\n')
    assert "no edit was found" in run("suggest", FILE, "c.csv").stderr
