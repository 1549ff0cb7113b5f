"""The held-out figure, its interval, and the fingerprint that tells training data from other data."""

import random

import pytest

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.evaluation.fingerprint import Fingerprint
from cuegrammar.evaluation.intervals import accuracy_interval
from tests.learning.corpora import HELPDESK

DIALOGUES = list(dict.fromkeys(row.dialogue for row in HELPDESK))


def part(dialogues):
    return [row for row in HELPDESK if row.dialogue in dialogues]


@pytest.mark.parametrize("count", [3, 5, 20])
def test_the_interval_has_its_stated_coverage_and_is_not_idly_wide(count):
    chance = random.Random(0)
    sizes = [chance.choice([20, 60, 300]) for _ in range(500)]
    dialogues = [(round(size * chance.betavariate(14, 6)), size) for size in sizes]
    truth = sum(right for right, _ in dialogues) / sum(sizes)
    intervals = [accuracy_interval(chance.sample(dialogues, count)) for _ in range(1000)]
    assert sum(low <= truth <= high for low, high in intervals) >= 940
    assert sum(high - low for low, high in intervals) / 1000 < 1.1 / count**0.5


def test_independent_rows_get_wilsons_interval():
    assert accuracy_interval([(1, 1)] * 800 + [(0, 1)] * 200) == pytest.approx((0.774, 0.824), abs=0.001)


@pytest.mark.parametrize("method", [{}, {"preset": "webb"}], ids=str)
def test_three_dialogues_give_an_interval_and_two_do_not(method):
    assert cuegrammar.learn(part(DIALOGUES[:2]), **method).training.held_out.interval is None
    held_out = cuegrammar.learn(part(DIALOGUES[:3]), **method).training.held_out
    assert held_out.interval[0] < held_out.accuracy < held_out.interval[1]


def test_a_fingerprint_knows_its_dialogues_whatever_they_are_called():
    meta = cuegrammar.learn(learned := part(DIALOGUES[:12])).ruleset.meta
    renamed = [Utterance(row.text, row.act.upper(), None, f"x{row.dialogue}") for row in reversed(learned)]
    assert Fingerprint(renamed).is_last_learned(meta)
    assert all(Fingerprint(rows).overlaps(meta) for rows in (HELPDESK, part(DIALOGUES[:6])))
    assert not Fingerprint(part(DIALOGUES[12:])).overlaps(meta)
    renamed[0].act = "OTHER"
    assert not Fingerprint(renamed).is_last_learned(meta)
