"""Rows that are not in the order of their conversation teach nothing about context."""

import random

import pytest

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.learning.matrix.dataset import encode
from cuegrammar.learning.matrix.order import disorder
from tests.learning.corpora import HELPDESK


def found_in(rows):
    data = encode(rows)
    return disorder(data, ~data.is_dev)


def uses_context(rules):
    return any(map(rules.ruleset.values_asked, ("after", "turn", "echo")))


@pytest.mark.parametrize(
    ("key", "found"),
    [
        (lambda row: row.act, "sorted by label"),
        (lambda row: row.act[::-1], "sorted by label"),
        (lambda row: (row.dialogue, row.act), "sorted by label"),
        (lambda row: row.text.lower(), "sorted by text"),
        (lambda row: -len(row.text), "sorted by length"),
        (lambda row: random.Random(row.line).random(), "shuffled"),
    ],
)
def test_a_sorted_sheet_is_noticed_and_learned_without_context(key, found):
    with pytest.warns(UserWarning, match=f"{found}, so they are learned without context"):
        rules = cuegrammar.learn(sorted(HELPDESK, key=key))
    assert not uses_context(rules)
    assert rules.ruleset.meta["context"] == "no"


def test_conversations_raise_no_alarm_even_if_interleaved_or_scripted():
    assert found_in(HELPDESK) is None
    seen = {}
    turn = {id(row): seen.setdefault(row.dialogue, []).append(row) or len(seen[row.dialogue]) for row in HELPDESK}
    assert found_in(sorted(HELPDESK, key=lambda row: turn[id(row)])) is None
    for script in (["ask", "inform", "thank"], ["greet", "greet", "ask", "ask", "bye", "bye"]):
        assert found_in([Utterance(act, act, None, f"d{number}") for number in range(50) for act in script]) is None


def test_a_log_with_the_newest_row_first_is_noticed():
    script = [("Hello.", "A"), ("Is it open?", "A"), ("Yes.", "B"), ("Until six.", "B")]
    rows = [Utterance(text, text, who, f"d{number}") for number in range(40) for text, who in script]
    assert (found_in(rows), found_in(rows[::-1])) == (None, "in reverse order")


def test_rows_without_dialogues_are_learned_without_context_and_it_is_said():
    rules = cuegrammar.learn([Utterance(row.text, row.act) for row in HELPDESK])
    assert not uses_context(rules)
    assert "names no dialogues" in rules.training.notes[0]
    assert not uses_context(cuegrammar.learn(HELPDESK, independent=True))
