"""The `bundle` command and its script. tests/properties compares bundles with the library on generated files."""

import json
import re
import subprocess
import sys
from collections import Counter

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


def test_the_script_answers_every_line_and_then_reports_the_bad_ones(run, tmp_path):
    (tmp_path / "r.cues").write_text("cues 1\ndefault other\nact yes\n any after=confirm\n")
    run("bundle", "r.cues", "-o", "tagger.py")
    lines = [b'\xef\xbb\xbf{"act": "confirm"}\r', b'{"text": "\xff"}', b'{"text": "ok"}', *[b'{"act": "confrim"}'] * 2]
    done = run_script(sys.executable, "tagger.py", b"\n".join(lines))
    acts = [json.loads(line).get("act") for line in done.stdout.splitlines()]
    assert (done.returncode, acts) == (2, ["confirm", None, "yes", "confrim", "confrim"])
    assert done.stderr.decode().splitlines() == [
        "standard input, line 2: this is not UTF-8",
        "warning: the rules never name the act 'confrim'; the nearest is 'confirm'",
    ]


def test_no_name_of_one_module_hides_that_of_another(run, tmp_path):
    run("bundle", "builtin:ami", "-o", "tagger.py")
    source = (tmp_path / "tagger.py").read_text("utf-8")
    names = re.findall(r"^(?:def |class )?(\w+)(?:\(|:| =)", source[source.index("# ----") :], re.MULTILINE)
    assert len(names) > 80
    assert [name for name, count in Counter(names).items() if count > 1] == []


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("oldest", [False, True], ids=["this Python", "3.9"])
def test_bundle_and_library_agree_on_every_switchboard_test_utterance(run, corpora, strategy, oldest, request):
    python = request.getfixturevalue("python39") if oldest else sys.executable
    rules, test = GRAMMARS / ("swda-vote.cues" if strategy == "vote" else "swda.cues"), corpora / "tables/swda/test.csv"
    run("bundle", rules, "-o", "tagger.py", "--strategy", strategy)
    lines = (json.dumps({"dialogue": row.dialogue, "speaker": row.speaker, "text": row.text}) for row in read(test))
    output = run_script(python, "tagger.py", "\n".join(lines).encode()).stdout
    dialogues = {}
    for row in read(test):
        dialogues.setdefault(row.dialogue, []).append((row.speaker, row.text))
    tagger = cuegrammar.load(rules).tagger(strategy)
    expected = [tuple(result) for dialogue in dialogues.values() for result in tagger.tag_dialogue(dialogue)]
    assert len(expected) == 4078
    assert [tuple(json.loads(line).values())[3:] for line in output.splitlines()] == expected
