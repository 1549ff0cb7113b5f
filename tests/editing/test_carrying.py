import attrs
import pytest

from cuegrammar.editing.carrying import carry_over
from cuegrammar.learning.opening_comment import opening_comment
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import print_ruleset
from tests.editing.samples import squeezed

OLD = """\
# Owned by the support team.

cues 1
strategy max-predictivity  # tried vote too
meta corpus "old"
meta credit "us"
default other
alias "yeah" "yep"  # slang

# Ask before changing.

act bot_asks

# Questions
act query
  # sound
  "have you"  0.900  90/100
  "the mill"  0.750  3/4  # one map
  "stale"  0.750  3/4
  off "do you"
  "any chance"  0.800  8/8  end=question  # by hand
  test "Have you?"

act request
  "sorry"  0.8
"""
NEW = """\
cues 2
strategy vote
smoothing 2
meta corpus "new"
default other

act apologise
  "sorry"  0.800  8/8  +2.00
  "so sorry"  0.800  8/8  +2.00

act query
  "any chance"  0.600  6/8  +1.00
  ^"do you"  0.600  6/8  +1.00
  "have you"  0.700  7/8  +1.00
  "yep"  0.700  7/8  +1.00
"""


def learned(text):
    """As a learner prints it, with its opening comment."""
    ruleset = Document.parse(text).ruleset
    return Document.parse(print_ruleset(ruleset, opening_comment(ruleset)))


def test_all_that_the_user_wrote_is_carried_across_a_change_of_strategy_and_smoothing():
    carried = carry_over(Document.parse(OLD), Document.parse(NEW))
    assert squeezed(carried.document.text) == [
        "# Owned by the support team.",
        "cues 2",
        "strategy vote # tried vote too",
        "smoothing 2",
        'meta corpus "new"',
        'meta credit "us"',
        "default other",
        'alias "yeah" "yep" # slang',
        "# Ask before changing.",
        "act apologise",
        '"so sorry" 0.800 8/8 +2.00',
        "# Questions",
        "act query",
        "# sound",
        '"have you" 0.700 7/8 +1.00',
        '"yeah" 0.700 7/8 +1.00',
        '# "the mill" 0.750 3/4 # one map',
        'off "do you"',
        '"any chance" 0.800 +1.39 end=question # by hand',
        'test "Have you?"',
        "act bot_asks",
        "act request",
        '"sorry" 0.800 +1.39',
    ]
    assert attrs.astuple(carried, recurse=False)[1:] == (2, 1, 1, 8, 2, 2, ())


@pytest.mark.parametrize("old", [NEW, 'cues 1\ndefault other\nact query\n"x" 0.5 1/2\n'])
def test_an_untouched_file_leaves_no_trace(old):
    carried = carry_over(learned(old), learned(NEW))
    assert carried.document.text == learned(NEW).text
    assert not any(attrs.astuple(carried, recurse=False)[1:])


def test_carrying_again_changes_nothing():
    once = carry_over(Document.parse(OLD.replace("\n", "\r\n")), learned(NEW)).document
    assert {line[-2:] for line in once.lines} == {"\r\n"}
    assert carry_over(once, learned(NEW)).document.text == once.text


@pytest.mark.parametrize(
    ("old", "default", "replaced"),
    [
        ('default query\nact query\n"x" 0.5 1/2\n', "other", ("default query",)),
        ('default query # ours\nact query\n"x" 0.5 1/2\n', "query", ()),
        ('default unclear\nact query\n"x" 0.5 1/2\n', "unclear", ()),
        ('default query\nact query\n"x" 0.5\n', "query", ()),
    ],
)
def test_a_default_stays_if_anything_shows_it_to_be_the_users(old, default, replaced):
    carried = carry_over(Document.parse(f"cues 1\n{old}"), learned(NEW))
    assert (carried.document.ruleset.defaults[None], carried.replaced) == (default, replaced)


def test_each_file_takes_the_others_names_and_spellings():
    old = 'cues 2\ndefault x\nmeta label:a "b"\nignore "um"\nact c\n"uh no"\n'
    new = 'cues 2\ndefault x\nmeta label:c "d"\nignore "um" "uh"\nact a\n"y" 0.5 1/2\n'
    ruleset = carry_over(Document.parse(old), Document.parse(new)).document.ruleset
    assert [(rule.act, rule.pattern.tokens) for rule in ruleset.rules] == [("b", ("y",)), ("d", ("no",))]
    assert (ruleset.ignored, ruleset.meta) == (("um", "uh"), {"label:a": "b", "label:c": "d"})
