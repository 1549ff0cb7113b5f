"""A bundle and the library give the same results."""

import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cuegrammar.compile.bundle import bundle_source
from cuegrammar.compile.tables import compile_tables
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.testing.strategies import dialogues, rulesets
from tests.properties.drawing import MIN_CONFIDENCES, ROLES, draw_cases, loaded

# Runs both in this process and, as a script, in the old interpreter.
RUNNER = """
import json, sys

def run(source, cases, dialogue):
    bundle = {"__name__": "bundle"}
    exec(source, bundle)
    live = bundle["session"]()
    results = [bundle["tag"](*case) for case in cases] + bundle["tag_dialogue"](dialogue)
    return [list(result) for result in results + [live.tag(text, speaker) for speaker, text in dialogue]]

if __name__ == "__main__":
    json.dump([run(*job) for job in json.load(sys.stdin)], sys.stdout)
"""


def for_drawn_bundles(strategy, check):
    """Calls `check` with the arguments of `run` and the library's answer."""

    @settings(max_examples=settings().max_examples // 5)
    @given(rulesets(strategy), MIN_CONFIDENCES, ROLES, st.data())
    def draw(ruleset, min_confidence, roles, data):
        rules = loaded(ruleset)
        source = bundle_source(compile_tables(rules.ruleset)[0], ruleset.meta, min_confidence, roles)
        cases, dialogue = draw_cases(data, rules), data.draw(dialogues(rules))
        tagger = rules.tagger(None, min_confidence, roles)
        expected = [tagger.tag(*case) for case in cases] + 2 * tagger.tag_dialogue(dialogue)
        check((source, cases, dialogue), list(map(list, expected)))

    draw()


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_bundle_agrees_with_the_library(strategy):
    runner = {"__name__": "runner"}
    exec(RUNNER, runner)

    def check(job, expected):
        assert runner["run"](*job) == expected

    for_drawn_bundles(strategy, check)


def test_bundles_agree_with_the_library_on_a_bare_python_39(python39):
    pairs = []
    for strategy in STRATEGIES:
        for_drawn_bundles(strategy, lambda *pair: pairs.append(pair))
    jobs, expected = zip(*pairs, strict=True)
    script = "import sys; assert sys.version_info[:2] == (3, 9), sys.version" + RUNNER
    done = subprocess.run([python39, "-I", "-S", "-c", script], input=json.dumps(jobs), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == list(expected)
