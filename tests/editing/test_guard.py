import attrs
import pytest

import cuegrammar
from cuegrammar.comparing.diff import Change
from cuegrammar.model.rule import Pattern, Rule
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.refining.guard import breaking_changes
from tests.editing.samples import header


def added(act, word, count):
    return Change("added", None, Rule.counted(act, Pattern((word,)), (), count, 10, 10 * count))


def ruleset(strategy, body):
    return cuegrammar.loads(header(strategy) + body).ruleset


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_only_what_breaks_a_passing_test_is_held_back(strategy):
    rules = ruleset(strategy, 'act a\n"x" 0.5 5/10 +0.5\ntest "x y z w"\ntest "v"\n')
    harmful = [added("b", "y", 9), added("c", "z", 8)]
    harmless = [added("d", "w", 2), added("b", "v", 9)]
    assert breaking_changes(rules, harmless + harmful) == dict.fromkeys(harmful, rules.tests[0])


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_holding_back_for_one_test_does_not_break_another(strategy):
    rules = ruleset(strategy, 'act a\n"x" 0.5 5/10 +0.5\ntest "x y z"\nact other\ntest "z"\n')
    changes = [added("b", "y", 8), added("a", "z", 9)]
    assert set(breaking_changes(rules, changes)) == set(changes)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_line_that_a_test_needs_is_neither_dropped_nor_weakened(strategy):
    rules = ruleset(strategy, 'act a\n"x" 0.5 5/10 +0.5\ntest "x y"\nact b\n"y" 0.4 4/10 +0.4\n')
    needed, rival = rules.rules
    weakened = attrs.evolve(needed, predictivity=0.1, count=1, weight=10)
    for change in (Change("removed", needed, None), Change("changed", needed, weakened)):
        assert list(breaking_changes(rules, [change])) == [change]
    assert not breaking_changes(rules, [Change("removed", rival, None)])
