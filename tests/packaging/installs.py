"""Each way to install gives a tool that learns and tags outside the checkout. Run: make installs

These download dependencies, so `make test` leaves them out. They install the last commit.
"""

import json
import os
import subprocess
import sys
import tarfile
import venv
import zipfile

import pytest

from tests.packaging.compiled import compiled_environment
from tests.paths import EXAMPLES, ROOT

ENGINE_TESTS = [
    "conformance",
    *(f"core/test_{name}.py" for name in ("pipe", "tagger", "tokens")),
    *(f"properties/test_{name}.py" for name in ("bundles", "dataset", "engine", "laws", "tokens")),
    "cli/test_same_as_python.py",
    "cli/test_tag.py",
    "integrations/test_frames.py",
]


def output_of(*command, cwd=None, stdin=None, env=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, input=stdin, env=env, capture_output=True, text=True)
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


@pytest.mark.parametrize("way", ["wheel", "sdist", "editable", "git", "no compiler"])
def test_learns_and_tags_outside_the_checkout(way, clone, tmp_path):
    sources = {"editable": ["--editable", clone], "git": [f"git+{clone.as_uri()}"], "no compiler": [clone]}
    what = sources.get(way) or [built(clone, way)]
    env = os.environ | {"CC": "no-such-compiler"} if way == "no compiler" else None
    venv.create(tmp_path / "env")
    python, tool = tmp_path / "env/bin/python", tmp_path / "env/bin/cuegrammar"
    output_of(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile", *what, env=env)
    assert not list(clone.rglob("*.so")), "a compiled module would hide later edits of its source"
    work = tmp_path / "work"
    work.mkdir()
    compiled = output_of(python, "-I", "-c", "from cuegrammar.runtime import is_compiled; print(is_compiled())")
    assert compiled.strip() == str(way not in ("editable", "no compiler"))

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


def test_a_compiler_that_fails_leaves_a_plain_wheel(clone):
    output_of(sys.executable, "-m", "build", "--wheel", clone, env=os.environ | {"CC": "false"})
    (wheel,) = (clone / "dist").iterdir()
    assert wheel.name.endswith("-py3-none-any.whl")


def test_the_compiled_engine_passes_the_tests_of_the_plain_one(tmp_path):
    """Also those of its main callers, since compiled code refuses an argument of another type than it declares."""
    script = (
        "import sys, pytest, cuegrammar.runtime; assert cuegrammar.runtime.is_compiled(); "
        "sys.exit(pytest.main(['-q', '-o', 'pythonpath=', *sys.argv[1:]]))"
    )
    output_of(sys.executable, "-c", script, *ENGINE_TESTS, cwd=ROOT / "tests", env=compiled_environment(tmp_path))
