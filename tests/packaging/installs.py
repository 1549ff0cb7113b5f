"""Each way to install gives a tool that learns and tags outside the checkout. Run: make installs

These download dependencies, so `make test` leaves them out. They install the last commit.
"""

import json
import subprocess
import sys
import tarfile
import venv
import zipfile

import pytest

from tests.paths import EXAMPLES, ROOT


def output_of(*command, cwd=None, stdin=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, input=stdin, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    output_of("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def built(clone, kind):
    output_of(sys.executable, "-m", "build", f"--{kind}", "--outdir", clone.parent / "dist", clone)
    (archive,) = (clone.parent / "dist").iterdir()
    with zipfile.ZipFile(archive) if kind == "wheel" else tarfile.open(archive) as opened:
        names = opened.namelist() if kind == "wheel" else opened.getnames()
    # The other learned files have non-commercial terms.
    assert sorted(name.rpartition("/")[2] for name in names if name.endswith(".cues")) == ["ami.cues", "en.cues"]
    assert sum(name.endswith("py.typed") for name in names) == 2
    return archive


@pytest.mark.parametrize("way", ["wheel", "sdist", "editable", "git"])
def test_learns_and_tags_outside_the_checkout(way, clone, tmp_path):
    what = {"editable": ["--editable", clone], "git": [f"git+{clone.as_uri()}"]}.get(way) or [built(clone, way)]
    venv.create(tmp_path / "env")
    python, tool = tmp_path / "env/bin/python", tmp_path / "env/bin/cuegrammar"
    output_of(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile", *what)
    work = tmp_path / "work"
    work.mkdir()

    output_of(tool, "learn", EXAMPLES / "helpdesk.csv", "-o", "acts.cues", cwd=work)
    assert (
        json.loads(output_of(tool, "tag", "acts.cues", "--independent", cwd=work, stdin="agent: Sorry about that.\n"))[
            "act"
        ]
        == "apologise"
    )
    assert json.loads(output_of(tool, "tag", "builtin:ami", cwd=work, stdin="What time is it?\n"))["source"] == "rule"
    output_of(tool, "eval", "acts.cues", EXAMPLES / "helpdesk.csv", "--html", "report.html", cwd=work)
    assert "apologise" in (work / "report.html").read_text("utf-8")
    output_of(tool, "bundle", "acts.cues", "-o", "tagger.py", cwd=work)
    assert (
        json.loads(output_of(python, "-I", "-S", "tagger.py", cwd=work, stdin="thanks\nthanks\n").split("\n")[1])["act"]
        == "thank"
    )
    assert "merge" in output_of(tool, "--help", cwd=work)  # every command loads without the extras
