"""The laws of three-way merging, on files in any layout."""

from zlib import crc32

import attrs
from hypothesis import given
from hypothesis import strategies as st

from cuegrammar.comparing.diff import diff
from cuegrammar.comparing.merge import merge
from cuegrammar.model.rule import Pattern, Rule
from cuegrammar.syntax.document import Document
from cuegrammar.testing.strategies import rule_files, rulesets
from tests.properties.drawing import meaning

CHANGES = {
    "keep": lambda rule: [rule],
    "remove": lambda rule: [],
    "rescore": lambda rule: [attrs.evolve(rule, predictivity=0.25, weight=5, priority=0)],
    "pin": lambda rule: [Rule(*rule.identity, priority=7, off=rule.off)],
    "add": lambda rule: [rule, attrs.evolve(rule, pattern=Pattern(("new", f"n{crc32(repr(rule).encode())}")))],
}


@st.composite
def bases(draw):
    """No two rules share a pattern, since a merge may take such a pair for one rule that was moved or narrowed."""
    ruleset = draw(rulesets(max_rules=8))
    return attrs.evolve(ruleset, rules=tuple({rule.pattern: rule for rule in ruleset.rules}.values()))


def draw_changes(data, base):
    return [data.draw(st.sampled_from(list(CHANGES)), label="change") for _ in base.rules]


def changed(base, changes):
    rules = (new for rule, change in zip(base.rules, changes, strict=True) for new in CHANGES[change](rule))
    return attrs.evolve(base, rules=tuple(rules))


def draw_files(data, *rulesets):
    return [data.draw(rule_files(ruleset), label="file") for ruleset in rulesets]


def meaning_of(merged):
    assert not merged.conflicts
    return meaning(Document.parse(merged.text).ruleset)


@given(bases(), st.data())
def test_a_side_that_changed_only_layout_or_made_the_same_changes_adds_nothing(base, data):
    new = changed(base, draw_changes(data, base))
    original, relaid, edited, twin = draw_files(data, base, base, new, new)
    assert not diff(Document.parse(original), Document.parse(relaid))
    for ours, theirs in ((relaid, edited), (edited, relaid), (edited, twin)):
        assert meaning_of(merge(original, ours, theirs)) == meaning(new)


@given(bases(), st.data())
def test_changes_to_different_rules_are_all_kept(base, data):
    changes, owners = draw_changes(data, base), [data.draw(st.booleans()) for _ in base.rules]
    sides = [
        changed(base, [change if owner == side else "keep" for change, owner in zip(changes, owners, strict=True)])
        for side in (True, False)
    ]
    assert meaning_of(merge(*draw_files(data, base, *sides))) == meaning(changed(base, changes))


@given(rulesets(max_rules=6), st.data())
def test_a_merge_of_anything_is_valid_or_marked_whichever_side_is_ours(base, data):
    original, *sides = draw_files(data, base, data.draw(rulesets(max_rules=6)), data.draw(rulesets(max_rules=6)))
    for ours, theirs in (sides, sides[::-1]):
        merged = merge(original, ours, theirs)
        codes = {error.code for error in Document.recover(merged.text).errors}
        assert "conflict-marker" in codes if merged.conflicts else not codes


@given(bases(), st.data())
def test_the_two_sides_are_equals_where_both_edit_by_hand(base, data):
    original, *sides = draw_files(data, base, *(changed(base, draw_changes(data, base)) for _ in range(2)))
    forward, backward = merge(original, *sides), merge(original, *sides[::-1])
    assert bool(forward.conflicts) == bool(backward.conflicts)
    assert forward.conflicts or meaning_of(forward) == meaning_of(backward)
