"""The `bundle` command and its script. tests/properties compares bundles with the library on generated files."""

import json
import subprocess
import sys

import pytest

import cuegrammar
from corpora_adapters import read
from cuegrammar.model.ruleset import STRATEGIES
from tests.paths import GRAMMARS


def run_script(python, path, data):
    return subprocess.run([python, "-I", "-S", path], input=data, capture_output=True, check=False)


def test_rule_text_is_data_and_never_code(run, tmp_path):
    name = "\"\"\"'''\\\nraise SystemExit(9) #"
    (tmp_path / "r.cues").write_text(f"cues 1\nmeta note {json.dumps(name)}\ndefault {json.dumps(name)}\n")
    run("bundle", "r.cues", "-o", "tagger.py")
    assert json.loads(run_script(sys.executable, "tagger.py", b"hello\n").stdout)["act"] == name


@pytest.mark.parametrize("second", [b"{oops", b'{"txt": "a"}', b'{"text": "\xff"}'])
def test_the_script_names_a_bad_line(run, tmp_path, second):
    (tmp_path / "r.cues").write_text("cues 1\ndefault x\n")
    run("bundle", "r.cues", "-o", "tagger.py")
    done = run_script(sys.executable, "tagger.py", b'\xef\xbb\xbf{"text": "a"}\r\n' + second + b"\n")
    assert (done.returncode, done.stdout.count(b"\n")) == (2, 1)
    assert done.stderr.startswith(b"standard input, line 2:")


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("oldest", [False, True], ids=["this Python", "3.9"])
def test_bundle_and_library_agree_on_every_switchboard_test_utterance(run, corpora, strategy, oldest, request):
    python = request.getfixturevalue("python39") if oldest else sys.executable
    rules, test = GRAMMARS / ("swda-vote.cues" if strategy == "vote" else "swda.cues"), corpora / "tables/swda/test.csv"
    run("bundle", rules, "-o", "tagger.py", "--strategy", strategy)
    output = run_script(python, "tagger.py", run("convert", test).stdout_bytes).stdout
    dialogues = {}
    for row in read(test):
        dialogues.setdefault(row.dialogue, []).append((row.speaker, row.text))
    tagger = cuegrammar.load(rules).tagger(strategy)
    expected = [tuple(result) for dialogue in dialogues.values() for result in tagger.tag_dialogue(dialogue)]
    assert len(expected) == 4078
    assert [tuple(json.loads(line).values())[3:] for line in output.splitlines()] == expected
