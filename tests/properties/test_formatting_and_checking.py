"""`fmt` keeps what a file says, and `check` condemns only rules that are dead."""

from collections import Counter

import attrs
from hypothesis import given
from hypothesis import strategies as st

from cuegrammar.checking.lint import check
from cuegrammar.editing.formatting import format_document
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.syntax.document import Document
from cuegrammar.testing import ReferenceTagger
from cuegrammar.testing.cases import CaseBuilder
from cuegrammar.testing.strategies import rule_files, rulesets
from tests.properties.drawing import loaded, meaning


def comments(document):
    return Counter(statement.comment.rstrip() for statement in document.statements if statement.comment)


@given(rule_files())
def test_formatting_is_idempotent_and_keeps_meaning_and_comments(text):
    document = Document.parse(text)
    formatted = Document.parse(format_document(document).text)
    assert format_document(formatted).text == formatted.text
    assert meaning(formatted.ruleset) == meaning(document.ruleset)
    assert comments(formatted) == comments(document)


def test_a_rule_that_check_calls_dead_never_wins():
    condemned = Counter()

    @given(rulesets("vote", max_rules=20), st.sampled_from(STRATEGIES), st.randoms(use_true_random=True))
    def never_wins(ruleset, strategy, random):
        rules = loaded(attrs.evolve(ruleset, strategy=strategy))
        dead = {each.line: each.code for each in check(rules.document) if "can never" in each.message}
        condemned.update(dead.values())
        tagger, reference, builder = rules.tagger(), ReferenceTagger(rules), CaseBuilder([ruleset])
        for rule in (rule for rule in rules.ruleset.rules if rule.line in dead):
            for case in (builder.case([rule], random.choice) for _ in range(20)):
                if case.turn == "first" and case.after:
                    continue  # no dialogue has this context
                assert tagger.tag(*case).line not in dead, case
                assert dead[rule.line] != "never-matches" or rule not in reference.matching(*case), case

    never_wins()
    assert condemned.keys() >= {"shadowed", "never-matches"}
