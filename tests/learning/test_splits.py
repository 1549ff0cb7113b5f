import dataclasses

import numpy as np
import pytest

from cuegrammar.learning.crossval import Validation
from cuegrammar.learning.settings import Settings
from tests.learning.corpora import HELPDESK


@pytest.mark.parametrize("count", [2, 7, 20])
def test_folds_divide_the_corpus_by_whole_dialogues(count):
    plan = Validation.plan(HELPDESK, Settings(), count)
    assert len(plan.tests) == count
    assert (np.sum(plan.tests, axis=0) == 1).all()
    assert sum(len(set(plan.data.dialogue[test])) for test in plan.tests) == 20


def test_one_long_dialogue_is_divided_into_stretches():
    plan = Validation.plan([dataclasses.replace(row, dialogue="one") for row in HELPDESK], Settings(), 5)
    assert [40 < test.sum() < 70 for test in plan.tests] == [True] * 5


def test_drawn_test_sets_have_about_the_size_asked_and_follow_the_seed():
    first, again, other = (Validation.plan(HELPDESK, Settings(seed=seed), 4, test_size=50).tests for seed in (0, 0, 1))
    assert all(50 <= test.sum() < 66 for test in first)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
