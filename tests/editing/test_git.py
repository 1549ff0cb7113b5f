"""Real git, with the set-up of docs/git.md, on a file learned from the Map Task."""

import csv
import os
import shlex
import subprocess
from pathlib import Path

import cuegrammar
from tests.paths import CUEGRAMMAR

FILE = Path("maptask.cues")


def git(*arguments, code=0):
    done = subprocess.run(
        ["git", "-c", "user.name=test", "-c", "user.email=test", *arguments],
        capture_output=True,
        text=True,
        env=os.environ | {"GIT_CONFIG_GLOBAL": os.devnull},
    )
    assert done.returncode == code, done.stdout + done.stderr


def write_parts(source, names, size):
    with source.open(encoding="utf-8", newline="") as stream:
        heading, *rows = csv.reader(stream)
    for at, name in enumerate(names):
        with Path(name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([heading, *rows[at * size : (at + 1) * size]])


def comment_on(rule, comment):
    lines = FILE.read_text().splitlines()
    lines[rule.line - 1] = f"  # above, {comment}\n{lines[rule.line - 1]}  # beside, {comment}"
    FILE.write_text("\n".join(lines) + "\n")


def test_two_branches_edit_and_update_one_file_and_the_merge_has_it_all(run, corpora):
    write_parts(corpora / "tables" / "maptask" / "train.csv", ["first.csv", "left.csv", "right.csv"], 2500)
    git("init", "-b", "main")
    git("config", "merge.cues.driver", f"{shlex.join(CUEGRAMMAR)} merge %O %A %B")
    Path(".gitattributes").write_text("*.cues merge=cues\n")
    run("learn", "first.csv", "-o", FILE)
    git("add", ".gitattributes", FILE)
    git("commit", "-m", "Learn")
    base = cuegrammar.load(FILE).find()
    shared, *targets = [rule for rule in base if rule.pattern.tokens][::3]
    sides = {}
    for branch, (off, pinned, scored) in (("left", targets[0:6:2]), ("right", targets[1:6:2])):
        git("switch", "-c", branch, "main")
        run("edit", "off", FILE, "--line", off.line)
        run("edit", "pin", FILE, "--line", pinned.line)
        run("edit", "set", FILE, "--line", scored.line, "--predictivity", 0.123)
        comment_on(shared, f"from {branch}")
        run("edit", "add", FILE, "instruct", f'"veer {branch}"  # added on {branch}')
        run("edit", "add-test", FILE, "instruct", f"Veer {branch}.")
        run("update", FILE, "first.csv", f"{branch}.csv")
        git("commit", "-am", f"Edit and update on {branch}")
        sides[branch] = cuegrammar.load(FILE).find()
        assert {rule for rule in sides[branch] if rule.learned} - set(base)

    git("merge", "--no-edit", "left")

    text, merged = FILE.read_text(), cuegrammar.load(FILE).find()
    for branch in sides:
        assert all(f"# {comment} {branch}" in text for comment in ("above, from", "beside, from", "added on"))
    written = (set(sides["left"]) | set(sides["right"])) - set(base)
    own = {rule for rule in written if not rule.learned}
    assert len(own) == 8
    assert own == {rule for rule in merged if not rule.learned}
    barred = {(rule.act, rule.pattern.tokens) for rule in own if rule.off}
    totals = {rule.identity: rule.total for rule in merged}
    for rule in written - own:
        if (rule.act, rule.pattern.tokens) in barred:
            assert rule.identity not in totals
        else:
            assert totals[rule.identity] >= rule.total
    assert set(sides["left"]) & set(sides["right"]) <= set(merged)
    assert "2 tests passed" in run("test", FILE).stdout
    run("fmt", "--check", FILE)

    git("switch", "left")
    run(
        "edit", "pin", FILE, "--line", next(rule.line for rule in sides["left"] if rule.identity == targets[1].identity)
    )
    git("commit", "-am", "Pin what the other branch switched off")
    git("merge", "--no-edit", "right", code=1)
    assert FILE.read_text().count("<<<<<<< ours") == 1
