"""Identity, ownership and ranking."""

from fractions import Fraction
from itertools import pairwise
from math import floor

import pytest

import cuegrammar
from cuegrammar.model.ranking import deciding_field, rank_key
from cuegrammar.model.rule import ANY, Pattern, Rule, rounded_thousandths
from cuegrammar.model.utterance import respeller


def rules_of(*lines):
    return cuegrammar.loads("\n".join(["cues 1", "default x", "act x", *lines])).ruleset.rules


def test_identity_ignores_spelling_and_numbers():
    first, second, third = rules_of(
        '"a b" speaker=p,q words=2 priority=1', 'off "A, b" 0.5 1/2 words=2-2 speaker=Q,p', '^"a b" speaker=p,q words=2'
    )
    assert first.identity == second.identity != third.identity


@pytest.mark.parametrize(
    ("line", "learned"),
    [
        ('"a" 0.667 2/3', True),
        ('"a" .5 1/2 +1', True),
        ('"a" 0.063 1/16', True),
        ('"a" 0.062 1/16', False),
        ('"a" 0.6667 2/3', False),
        ('"a" 0.5', False),
        ('"a"', False),
        ('off "a" 0.5 1/2', False),
    ],
)
def test_ownership(line, learned):
    assert rules_of(line)[0].learned is learned


def test_fractions_are_rounded_half_up():
    for total in (1, 3, 16, 400, 2000):
        for count in range(total + 1):
            assert rounded_thousandths(count, total) == floor(Fraction(1000 * count, total) + Fraction(1, 2))
            assert Rule.counted("x", ANY, (), count, total).learned


@pytest.mark.parametrize("pattern", [ANY, Pattern((), True, True), Pattern(("a",), True), Pattern(("a",), False, True)])
def test_anchors_as_tokens_read_back(pattern):
    assert Pattern.from_anchored(pattern.anchored) == pattern


def test_settings_fall_back_to_the_line_with_no_speaker():
    ruleset = cuegrammar.loads("cues 1\ndefault x\ndefault y speaker=A\norder x\norder y,x speaker=a").ruleset
    assert [ruleset.default_for(role) for role in ("A", "b", None)] == ["y", "x", "x"]
    assert [ruleset.order_for(role) for role in ("A", "b", None)] == [("y", "x"), ("x",), ("x",)]


def test_a_label_is_respelled_only_if_that_is_unambiguous():
    assert list(map(respeller(["Ask", "no", "NO"]), ["ASK", "No", "other"])) == ["Ask", "No", "other"]


# Best first. Each line's comment is the field in which it beats the next.
LADDERS = {
    "max-predictivity": """
        "a" priority=1            # priority
        "b c"                     # tokens
        "d"                       # scored
        "e" 1 +1 after=x          # predictivity
        "f" 0.9                   # counted
        "g" 0.9 1/10              # support
        "h i" 0.9 0/10 +9         # tokens
        ^"j"$ 0.9 0/10            # anchors
        "k"$ 0.9 0/10             # anchors
        "l" 0.9 0/10 turn=new     # condition_count
        "m" 0.9 0/10              # pattern
        "n" 0.9 0/10              # predictivity
        "o" 0.1 after=x           # conditions
        "o" 0.1 after=y           # act
        act y
        "a" 0.1 after=x           # predictivity
        "b" 0""",
    "cascade": """
        "a"                       # act
        act y
        "a"                       # scored
        "b c" 0.1                 # cascade_tokens
        act z
        "d" 0.2 after!=x          # lacks_after
        act y
        "e" 0.3                   # place
        act x
        "f" 0.4                   # place
        act z
        "g" 0.6                   # predictivity
        "h" 0.5 +9                # cascade_tokens
        any 1""",
    "vote": """
        "a"                       # scored
        "b" 0.1 +0.02             # weight
        "c" 0.3 +0.01             # predictivity
        "d e" 0.2 +0.01           # weight
        "f" 0.9 +0                # predictivity
        "g" 0.8""",
}


@pytest.mark.parametrize(("strategy", "ladder"), LADDERS.items(), ids=LADDERS)
def test_ranking(strategy, ladder):
    keys = list(map(rank_key(strategy, ["y", "x"]), rules_of(ladder)))
    assert keys == sorted(keys)
    reasons = [line.partition("# ")[2] for line in ladder.splitlines() if "#" in line]
    assert [deciding_field(*pair) for pair in pairwise(keys)] == reasons
