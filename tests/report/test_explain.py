"""`explain`, and `diff` and `edit find` on text without labels."""

import json
from pathlib import Path

import pytest

import cuegrammar
from cuegrammar.notation import written
from tests.report.conftest import RULES

ECHOING = """\
cues 2
default other
ignore "u+m+" "you know"
act restate
  any      0.7  echo=all speaker=teacher
  "seven"  0.6  after=answer
"""


def lines(done):
    return [" ".join(line.split()) for line in done.stdout.splitlines() if line]


def test_the_command_shows_what_python_gives(files, run):
    rules = files(ECHOING)
    found = rules.explain("Umm, seven, you know.", after="Answer", previous="It is seven", roles={"*": "teacher"})
    assert (found.tokens, found.ignored) == (("seven",), ("umm", "you", "know"))
    assert found.context == {
        "speaker": "teacher",
        "after": "answer",
        "echo": "all",
        "turn": None,
        "words": 1,
        "end": "stop",
    }
    assert (found.result.line, found.winner.line, found.cues) == (5, 5, (found.winner,))
    [(runner_up, reason)] = found.runners_up
    options = ["--after", "Answer", "--previous", "It is seven", "--role", "*=teacher"]
    assert lines(run("explain", "acts.cues", "Umm, seven, you know.", *options)) == [
        "tokens seven",
        "ignored umm you know",
        "context speaker=teacher, after=answer, echo=all, turn unknown, words=1, end=stop",
        f"act {found.result.act} (confidence 0.700, rule)",
        f"winner acts.cues:5 restate {written(found.winner)}",
        "runners-up, and why each lost",
        f"acts.cues:6 restate {written(runner_up)}",
        reason,
    ]
    assert "echo unknown" in run("explain", "acts.cues", "seven").stdout


def test_a_preceding_act_that_the_file_never_names_is_an_error(files, run):
    with pytest.raises(cuegrammar.CuegrammarError, match="never name the act 'anser'; the nearest is 'answer'"):
        files(ECHOING).explain("seven", after="anser")
    assert "never name the act 'zzz'" in run("explain", "acts.cues", "seven", "--after", "zzz", code=2).stderr


def test_a_vote_leads_with_the_words_that_made_its_margin(files, run):
    small = "".join(f"any 0.5 +0.10 words=1-{most}\n" for most in range(2, 30))
    rules = files(
        f'cues 1\nstrategy vote\ndefault b\nact a\nany .5 +3\n"cat" .5 +1\n{small}act b\nany .5 +2.9\n{small}'
    )
    found = rules.explain("the cat", corpus="test.csv")
    assert (found.winner.line, [rule.line for rule in found.cues], found.evidence.rule.line) == (5, [6], 6)
    assert [(act, total, len(voters)) for act, total, voters in found.votes] == [("a", 6.8, 30), ("b", 5.7, 29)]
    shown = lines(run("explain", "acts.cues", "the cat"))
    assert shown[3:6] == ["margin +1.10 over b", 'made by acts.cues:6 a "cat" 0.500 +1.00', "votes"]
    assert len(shown) < 20 < 59 < len(lines(run("explain", "acts.cues", "the cat", "--all")))


def test_explain_shows_what_its_rule_matches_in_unlabelled_text(unlabelled, run):
    evidence = unlabelled().explain("printer", corpus="test.csv").evidence
    assert [row.utterance.line for row in evidence.unlabelled] == [4, 8, 9]
    assert lines(run("explain", "acts.cues", "printer", "--corpus", "test.csv"))[4:6] == [
        "line 6 matches 3 unlabelled utterances, tagged agree 2, ask 1",
        'test.csv:4 "Well, YEP, the printer is on." agree',
    ]
    assert "this default decides 1 unlabelled" in run("explain", "acts.cues", "hm", "--corpus", "test.csv").stdout


@pytest.mark.parametrize(
    ("phrase", "rows", "by_rule"),
    [
        ("Yep", [3, 4, 7, 9], {9: 4, 10: 1}),
        ('^"yeah" turn=new words=1', [3], {9: 4, 10: 1}),
        ("is it", [6], {}),
        ("any end=question", [2, 6, 9], {}),
        ("", [], {5: 1, 6: 3, 7: 0, 9: 4, 10: 1, 12: 1, 13: 0}),
    ],
)
def test_a_search_finds_what_a_phrase_and_its_rules_match(unlabelled, run, phrase, rows, by_rule):
    found = unlabelled().search("test.csv", phrase)
    assert [row.utterance.line for row in found.matched] == rows
    assert {each.rule.line: len(each.matched) for each in found.rules} == by_rule
    shown = run("edit", "find", "acts.cues", phrase, "--corpus", "test.csv").stdout
    assert all(f"test.csv:{line} " in shown for line in rows)
    assert all(f"acts.cues:{line} " in shown for line in by_rule)


def test_diff_shows_what_changes_in_unlabelled_text(unlabelled, run):
    old, new = unlabelled(), cuegrammar.loads(RULES.replace('  "yeah"  ', '  off "yeah"  '))
    Path("new.cues").write_text(new.dumps())
    found = cuegrammar.diff(old, new, corpus="test.csv")
    assert (found.impact.shifts, found.impact.accuracy_before) == ({("agree", "ask"): 2, ("agree", "inform"): 1}, None)
    assert [(change.new.line, len(part.changed)) for change, part in found.causes] == [(9, 3)]
    command = "diff", "acts.cues", "new.cues", "--corpus", "test.csv"
    shown = lines(run(*command))
    assert shown[1:4] == ["another act for 3 of 8 utterances", "2 agree -> ask", "1 agree -> inform"]
    assert shown[4].endswith(": changes 3")
    assert shown[5] == 'changed test.csv:3 "Yeah." agree -> inform'
    data = json.loads(run(*command, "--json").stdout)["corpus"]
    assert (data["tagged"], data["changed"], data["utterances"], data["new_accuracy"]) == (8, 3, 0, None)
    assert [row["line"] for row in data["causes"][0]["changed"]] == [
        row.utterance.line for row, _ in found.impact.changed
    ]
    assert not cuegrammar.diff(old, old)
