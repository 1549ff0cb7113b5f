"""Real git, with the set-up of docs/git.md: a year in the life of a file learned from the Map Task."""

import csv
import os
import shlex
import subprocess
from collections import Counter
from pathlib import Path

import pytest

import cuegrammar
from tests.editing.markers import keeping
from tests.paths import CUEGRAMMAR

FILE = Path("maptask.cues")
BATCHES = [f"batch-{number}.csv" for number in range(5)]
BATCH_ROWS = 600
SIDES = ("ours", "theirs")


def git(*arguments, code=0):
    done = subprocess.run(
        ["git", "-c", "user.name=test", "-c", "user.email=test", *arguments],
        capture_output=True,
        text=True,
        env=os.environ | {"GIT_CONFIG_GLOBAL": os.devnull},
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def repository(run):
    git("init", "-b", "main")
    git("config", "merge.cues.driver", f"{shlex.join(CUEGRAMMAR)} merge %O %A %B %L %P")
    Path(".gitattributes").write_text("*.cues merge=cues\n")
    git("add", ".gitattributes")


def commit(message):
    git("add", FILE)
    git("commit", "--allow-empty", "-m", message)


def rules():
    return cuegrammar.load(FILE).find()


class People:
    """They edit the file, and remember what they expect to find in it."""

    def __init__(self, run):
        self.run = run
        self.expected = []
        self.comments = []

    def pick(self):
        """A learned line whose phrase no other line has, and nobody has edited on any branch."""
        uses = Counter(rule.pattern.tokens for rule in (*rules(), *self.expected))
        fresh = (rule for rule in rules() if rule.learned and rule.act != "reply_y" and uses[rule.pattern.tokens] == 1)
        return max(fresh, key=lambda rule: rule.total)

    def by_verb(self, verb, *options):
        before, rule = set(rules()), self.pick()
        self.run("edit", verb, FILE, "--line", rule.line, *options)
        self._expect(set(rules()) - before)

    def in_an_editor(self, change):
        before, rule, lines = set(rules()), self.pick(), FILE.read_text().split("\n")
        self.comments += [f"# above {len(self.comments)}.", f"# beside {len(self.comments)}."]
        lines[rule.line - 1] = f"  {self.comments[-2]}\n{change(lines[rule.line - 1], rule)}  {self.comments[-1]}"
        FILE.write_text("\n".join(lines))
        self._expect(set(rules()) - before)

    def add(self, act, words):
        before = set(rules())
        self.run("edit", "add", FILE, act, f'"{words}"')
        self.run("edit", "add-test", FILE, act, f"{words.capitalize()}.")
        self._expect(set(rules()) - before)

    def update(self, *numbers, refit=False):
        before = FILE.read_text()
        self.run("update", FILE, *(BATCHES[number] for number in numbers), *["--refit", "-o", FILE, "--force"] * refit)
        assert FILE.read_text() != before or not refit

    def _expect(self, new):
        assert new
        self.expected += new

    def check(self, names):
        def summary(rule):
            """A new smoothing may change a counted line's predictivity."""
            conditions = [(each.key, {names.get(name, name) for name in each.values}) for each in rule.conditions]
            score = (rule.count, rule.total) if rule.count else rule.predictivity
            return names.get(rule.act, rule.act), rule.pattern, conditions, rule.off, score, rule.weight

        found = list(map(summary, rules()))
        assert [rule for rule in self.expected if summary(rule) not in found] == []
        assert [FILE.read_text().count(comment) for comment in self.comments] == [1] * len(self.comments)


def rescored(line, rule):
    return line.replace(f"{rule.predictivity:.3f}", "0.123", 1)


def narrowed(line, _):
    return f'{line}  without="zebra"'


def reweighed(line, rule):
    return line.replace(f"+{rule.weight / 100:.2f}", "+9.00") if rule.weight else narrowed(line, rule)


@pytest.mark.parametrize("strategy", ["max-predictivity", "vote"])
def test_every_edit_outlives_a_year_of_updates_merges_and_a_rebase(run, repository, corpora, strategy):
    with (corpora / "tables" / "maptask" / "train.csv").open(encoding="utf-8", newline="") as stream:
        heading, *rows = csv.reader(stream)
    for at, name in enumerate(BATCHES):
        with Path(name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([heading, *rows[at * BATCH_ROWS : (at + 1) * BATCH_ROWS]])
    run("learn", BATCHES[0], "-o", FILE, "--strategy", strategy)
    commit("Learn")
    git("branch", "other")
    people, names = People(run), {}

    # Both edit, and both update, each with new data of their own.
    for branch, batch in (("other", 1), ("main", 2)):
        git("switch", branch)
        people.by_verb("off")
        people.by_verb("pin")
        people.by_verb("set", "--predictivity", 0.456)
        people.in_an_editor(rescored)
        people.add("instruct", f"veer {branch}")
        people.update(0, batch, refit=True)
        commit(f"Edit and update on {branch}")
    git("merge", "--no-edit", "other")
    people.check(names)
    run("fmt", FILE)
    commit("Format")

    # One renames an act and adds spellings. The other goes on under the old name, and rebases.
    git("branch", "--force", "other")
    run("edit", "rename", FILE, "reply_y", "agree")
    run("edit", "alias", FILE, "yeah", "yep", "yeh")
    run("edit", "ignore", FILE, "ehm")
    commit("Rename an act")
    names["reply_y"] = "agree"
    git("switch", "other")
    people.add("reply_y", "most certainly")
    people.by_verb("move", "--to", "reply_y")
    commit("Edit under the old name")
    people.update(0, 1, 2, 3)
    commit("Update under the old name")
    git("rebase", "main")
    git("switch", "main")
    git("merge", "--ff-only", "other")
    people.check(names)

    # They disagree, and each merges the other's commit in their own favour: a criss-cross.
    for branch, score in (("other", "0.3"), ("main", "0.6")):
        git("switch", branch)
        run("edit", "add", FILE, "check", f'"so to speak" {score} +1')
        commit(f"Score a phrase on {branch}")
        git("tag", f"{branch}-scored")
    for branch, tag in (("other", "main-scored"), ("main", "other-scored")):
        git("switch", branch)
        assert f'conflict: {FILE}: check "so to speak"' in git("merge", tag, code=1)
        FILE.write_text(keeping("ours", FILE.read_text()))
        people.add("explain", f"as it were {branch}")
        commit(f"Keep the score of {branch}")
    git("merge", "other", code=1)
    marked = FILE.read_text()
    assert marked.count("<<<<<<< ours") == 1
    assert [cuegrammar.loads(keeping(side, marked)).find("so to speak")[0].predictivity for side in SIDES] == [0.6, 0.3]
    FILE.write_text(keeping("theirs", marked))
    commit("Agree on a score")

    # One refits on all the data, while the other changes learned lines in an editor and leaves their counts.
    git("branch", "--force", "other")
    people.update(0, 1, 2, 3, 4, refit=True)
    commit("Refit")
    git("switch", "other")
    people.in_an_editor(narrowed)
    people.in_an_editor(reweighed)
    commit("Edit learned lines")
    git("switch", "main")
    git("merge", "--no-edit", "other")

    people.check(names)
    final = cuegrammar.load(FILE)
    assert "reply_y" not in final.ruleset.acts
    assert [(rule.act, rule.predictivity) for rule in final.find("so to speak")] == [("check", 0.3)]
    assert {'alias "yeah" "yep" "yeh"', 'ignore "ehm"', 'meta label:reply_y "agree"'} < set(final.dumps().split("\n"))
    assert "5 tests passed" in run("test", FILE).stdout


def test_a_side_with_a_typo_loses_nothing(repository):
    start = 'cues 1\ndefault other\n\nact yes\n  "yes"\n'
    FILE.write_text(start)
    commit("Start")
    git("branch", "other")
    for branch, line in (("other", '  "aye\n'), ("main", '  "yeah"\n')):
        git("switch", branch)
        FILE.write_text(start + line)
        commit(f"Add a rule on {branch}")
    assert f"{FILE}: merged as plain text, since their side has an error on line 6" in git("merge", "other", code=1)
    assert [keeping(side, FILE.read_text()) for side in SIDES] == [start + '  "yeah"\n', start + '  "aye\n']
