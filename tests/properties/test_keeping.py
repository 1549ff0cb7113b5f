"""Edits that reach over a whole file lose no rule, test or comment of the user's."""

from collections import Counter

import attrs
from hypothesis import assume, given
from hypothesis import strategies as st

from cuegrammar.editing.carrying import carry_over
from cuegrammar.editing.lookup import EditError, read_line
from cuegrammar.editing.renaming import rename_act
from cuegrammar.editing.spellings import add_alias, add_ignored
from cuegrammar.syntax.document import Document
from cuegrammar.testing.strategies import rule_files, rulesets
from tests.properties.drawing import loaded

documents = rule_files().map(Document.parse)


def own_rules(document, like):
    """The user's lines as another file reads their phrases, whether or not they are off."""
    written = (
        (rule.act, " ".join(document.statements[rule.line - 1].fields))
        for rule in document.ruleset.rules
        if not rule.learned
    )
    rules = (read_line(like, act, line, "rule").ruleset.rules[0] for act, line in written)
    return {(rule.identity, rule.predictivity, rule.priority) for rule in rules}


def assert_comments_kept(old, new):
    for comment, times in Counter(each.comment.rstrip() for each in old.statements if each.comment).items():
        assert new.text.count(comment) >= times


@given(documents, st.data())
def test_a_new_spelling_keeps_the_users_work(old, data):
    words = sorted({token for rule in old.ruleset.rules for token in rule.pattern.tokens} | {"um", "erm"})
    spellings = st.lists(st.sampled_from(words), min_size=1, max_size=2).map(" ".join)
    verb = data.draw(st.sampled_from([add_alias, add_ignored]))
    try:
        new = verb(old, data.draw(st.lists(spellings, min_size=2, max_size=3)))
    except EditError as refusal:
        assert "also claimed" in str(refusal)
        return
    assert own_rules(old, new) == own_rules(new, new)
    assert new.ruleset.tests == old.ruleset.tests
    assert_comments_kept(old, new)


@given(documents, st.data())
def test_any_two_acts_can_be_joined(old, data):
    assume(len(old.ruleset.acts) > 1)
    gone, kept = data.draw(st.permutations(old.ruleset.acts))[:2]
    new = rename_act(old, gone, kept)
    assert set(new.ruleset.acts) == set(old.ruleset.acts) - {gone}
    assert gone not in new.ruleset.values_asked("after")
    assert [test.text for test in new.ruleset.tests] == [test.text for test in old.ruleset.tests]
    assert_comments_kept(old, new)


@given(documents, rulesets())
def test_learning_afresh_keeps_the_users_work(old, ruleset):
    learned = attrs.evolve(ruleset, rules=tuple(rule for rule in ruleset.rules if rule.learned), tests=())
    new = carry_over(old, loaded(learned).document).document
    assert own_rules(old, new) == own_rules(new, new)
    assert Counter(new.ruleset.tests) == Counter(old.ruleset.tests)
    assert (new.ruleset.strategy, new.ruleset.smoothing) == (ruleset.strategy, ruleset.smoothing)
    barred = {(rule.act, rule.pattern.tokens) for rule in old.ruleset.rules if rule.off}
    assert not any(rule.learned and (rule.act, rule.pattern.tokens) in barred for rule in new.ruleset.rules)
    assert_comments_kept(old, new)
