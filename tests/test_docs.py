"""Runs the examples of README.md and docs/, each page in a folder that starts as a copy of docs/examples/.

```console blocks run in a shell, and ```pycon blocks as doctests; `...` stands for any output. A command must
succeed unless the next one is `echo $?`. A ```cues block that starts with `cues` must parse, and one that opens
with ```cues NAME is also saved under that name. ```sh blocks are not run.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cuegrammar
from tests.paths import EXAMPLES, GRAMMARS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*) *(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!https:)([^)#]*)#?([^)]*)\)")
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "PYTHONUNBUFFERED": "1",  # so that the two streams interleave as on a terminal
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{who}_{what}": "docs" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")},
}


def run_console(block, place):
    steps = COMMAND.findall(block)
    status = 0
    for at, (command, shown) in enumerate(steps):
        script = f"(exit {status}); " + command.replace("\n> ", "\n")
        done = subprocess.run(
            ["bash", "-c", script],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | ENVIRONMENT,
        )
        status = done.returncode
        may_fail = [following for following, _ in steps[at + 1 : at + 2]] == ["echo $?\n"]
        if (status and not may_fail) or not doctest.OutputChecker().check_output(shown, done.stdout, LOOSE):
            report = f"{place}\n$ {command}--- shown\n{shown}--- printed, with exit code {status}\n{done.stdout}"
            pytest.fail(report, pytrace=False)


def run_python(block, place, names):
    test = doctest.DocTestParser().get_doctest(block, names, place, place, 0)
    report = []
    outcome = doctest.DocTestRunner(optionflags=LOOSE, verbose=False).run(test, out=report.append, clear_globs=False)
    assert not outcome.failed, "".join(report)
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_work(page, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    names = {"__name__": "__main__"}
    for found in BLOCK.finditer(text):
        language, file_name, block = found.groups()
        line = text.count("\n", 0, found.start()) + 1
        place = f"{page.name}:{line}"
        if language == "console":
            run_console(block, place)
        elif language == "pycon":
            run_python(block, place, names)
        elif language == "cues" and block.startswith("cues "):
            rules = cuegrammar.loads(block, place)
            if file_name:
                rules.save(file_name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    for file, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_quotes_a_real_rule_file():
    blocks = BLOCK.findall((ROOT / "README.md").read_text(encoding="utf-8"))
    [excerpt] = [block for _, _, block in blocks if block.startswith("act ")]
    assert set(excerpt.splitlines()) <= set((GRAMMARS / "maptask.cues").read_text(encoding="utf-8").splitlines())
