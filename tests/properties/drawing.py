"""What the properties share."""

from collections import Counter

import attrs
import pytest
from hypothesis import strategies as st

import cuegrammar
from cuegrammar.syntax.printer import print_ruleset
from cuegrammar.testing.strategies import utterances

MIN_CONFIDENCES = st.sampled_from([0.0, 0.0, 0.5, 0.75, 1.0])
ROLES = st.sampled_from(
    [
        None,
        None,
        {"Someone": "Giver"},
        {"giver": "follower", "*": "giver"},
        {"*": "x", "s*": "giver", "*ONE*": "follower"},
    ]
)


def loaded(ruleset):
    """The rule set as read from a file, so that its rules have lines."""
    return cuegrammar.loads(print_ruleset(ruleset))


def draw_cases(data, *rules, size=6):
    return data.draw(st.lists(utterances(*rules), min_size=size, max_size=size), label="cases")


def verdicts(tagger, cases):
    """Results without their lines."""
    return [tuple(tagger.tag(*case))[:3] for case in cases]


def approximately(result):
    return result.act, pytest.approx(result.confidence, rel=1e-12), result.source, result.line


def meaning(ruleset):
    """A rule set without the order of its lines."""
    unordered = {name: Counter(getattr(ruleset, name)) for name in ("aliases", "ignored", "declared", "rules", "tests")}
    return attrs.asdict(ruleset, recurse=False) | unordered
