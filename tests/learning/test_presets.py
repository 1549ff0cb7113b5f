import numpy as np
import pytest

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.learning.matrix.dataset import encode
from cuegrammar.learning.matrix.measuring import where_right
from cuegrammar.learning.published.presets import PRESETS
from cuegrammar.learning.published.thresholds import GRID_COUNTS, GRID_PREDICTIVITIES, ThresholdLearner
from cuegrammar.syntax.printer import rule_text
from tests.learning.corpora import HELPDESK


def lines_of(rules):
    return {(rule.act, rule_text(rule)) for rule in rules.ruleset.rules}


def test_webb_counts_once_an_utterance_by_length_with_markers_as_tokens():
    rows = [Utterance("no no", "x")] * 2 + [Utterance("no way", "y")] + [Utterance("a b c d e", "y")] * 2
    lines = lines_of(cuegrammar.learn(rows, preset="webb"))
    assert {("x", '"no" 0.667 2/3 words=2-4'), ("x", '^"no no"$ 1.000 2/2 words=2-4')} <= lines
    assert {("y", '"a b c d" 1.000 2/2 words=5+'), ("y", '^"a b c" 1.000 2/2 words=5+')} <= lines
    assert not any('^"a b c d"' in line or "way" in line for _, line in lines)


def test_thresholds_apply_to_the_predictivity_as_written():
    rows = [Utterance("a", "x")] * 2 + [Utterance("a", "y")]
    assert ("x", '"a" 0.667 2/3 words=0-1') in lines_of(cuegrammar.learn(rows, preset="webb", min_predictivity=0.667))


def test_louwerse_learns_by_role_with_orders_aliases_and_the_preceding_move():
    turns = [
        ("giver", "have you got it", "query_yn"),
        ("follower", "mmhhmm", "reply_y"),
        ("giver", "go left", "instruct"),
        ("follower", "mhm", "acknowledge"),
        ("giver", "go up", "instruct"),
        ("follower", "Mmhmm", "acknowledge"),
        ("follower", "where now", "query_w"),
        ("giver", "go left", "reply_w"),
        ("giver", "go left", "instruct"),
    ]
    rows = [Utterance(text, act, role, f"d{number}") for number in range(6) for role, text, act in turns]
    rules = cuegrammar.learn(rows, preset="louwerse")
    assert rules.ruleset.orders["giver"] == ("instruct", "query_yn", "reply_w")
    assert rules.ruleset.defaults["follower"] == "acknowledge"
    assert ("acknowledge", '"mmhmm" 0.667 12/18 speaker=follower') in lines_of(rules)
    assert rules.ruleset.values_asked("after") == {"query_yn", "query_w"}
    assert [result.act for result in rules.tagger().tag_dialogue([turn[:2] for turn in turns])] == [
        turn[2] for turn in turns
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_tuning_surface_is_what_learning_at_each_cell_would_score(preset):
    data = encode(HELPDESK, aliases=PRESETS[preset].aliases)
    held_out = data.dialogue < 6
    learner = ThresholdLearner(data, PRESETS[preset], use_roles=True, lowest_count=1)
    surface = learner.surface(~held_out, held_out)
    assert surface.shape == (8, 21)
    assert len(np.unique(surface)) > 5
    for row, column in [(0, 0), (0, 20), (1, 6), (2, 13), (4, 17), (7, 10)]:
        ruleset = learner.fit(~held_out, GRID_COUNTS[row], GRID_PREDICTIVITIES[column])
        assert surface[row, column] == where_right(ruleset, data, held_out).sum() / held_out.sum()
