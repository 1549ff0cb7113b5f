from itertools import combinations

import pytest

from cuegrammar.comparing.merge import Merged, merge
from cuegrammar.syntax.document import Document
from tests.editing.markers import keeping
from tests.editing.samples import EDITED, edited, header, squeezed

OKAY = '"okay"                        0.600  60/100'
CHANCE = '"any chance" end=question'


def both_ways(first, second, base=EDITED):
    """The outcome of merging two lists of edits, with each as ours."""
    sides = edited(base, *first), edited(base, *second)
    return merge(base, *sides), merge(base, *reversed(sides))


def okay(replacement):
    return OKAY, replacement


def add(act, line):
    return lambda rules: rules.add(act, line)


def rename(old, new):
    return lambda rules: rules.rename_act(old, new)


def move(act, rule, to):
    return lambda rules: rules.move(act, rule, to=to)


CLEAN = {
    "additions at one place": ([add("yes", '"a" # A')], [add("yes", '"b" # B')], ['"a" # A', '"b" # B'], []),
    "the larger total": ([okay('"okay" 0.5 60/120')], [okay('"okay" 0.4 80/200')], ['"okay" 0.4 80/200'], ["60/120"]),
    "a hand change over a learner's": ([okay('"okay" 0.1')], [okay('"okay" 0.4 80/200')], ['"okay" 0.1'], ["80/200"]),
    "a hand change over a dropped line": ([okay('"okay"')], [okay("")], ['"okay"'], []),
    "a dropped line over new numbers": ([okay("")], [okay('"okay" 0.4 80/200')], [], ["okay"]),
    "off on both sides": (
        [okay('off "okay" 0.6 60/100')],
        [okay('off "okay" 0.4 80/200')],
        ['off "okay" 0.4 80/200'],
        [],
    ),
    "off over learned variants": (
        [okay('off "okay"')],
        [okay('"okay" 0.4 80/200\n^"okay" 0.5 5/10 turn=new\n"okay"$ 0.7\n"okay then" 0.5 5/10')],
        ['off "okay"', '"okay"$ 0.7', '"okay then" 0.5 5/10'],
        ["turn=new", "80/200"],
    ),
    "a comment and a change": ([okay(f"# A\n{OKAY} # a")], [okay('"okay"')], ["# A", '"okay" # a'], []),
    "a comment on a dropped line": ([okay(f"{OKAY} # why?")], [okay("")], ['# "okay" 0.600 60/100 # why?'], []),
    "a removed comment": (
        [("  # overfits one map\n", "")],
        [("3/4", "6/8")],
        ['"the mill" 0.750 6/8 # seen twice'],
        ["overfits"],
    ),
    "settings": (
        [("max-predictivity", "cascade"), ("default other", "default other\norder yes")],
        [("default other", "default yes # B")],
        ["strategy cascade # the usual one", "default yes # B", "order yes"],
        [],
    ),
    "a new act on both sides": ([add("no", '"no"')], [add("no", '"nope"')], ["act no", '"no"', '"nope"'], []),
    "a rename and edits under the old name": (
        [rename("query", "ask")],
        [("0.900  90/100", ""), add("query", '"do you" after=query')],
        ['"have you"', '"do you" after=ask'],
        ["act query", "after=query"],
    ),
    "a new alias and a change to a rule that it respells": (
        [('alias "yeah"', 'alias "ok" "okay"\nalias "yeah"')],
        [okay('"okay" 0.1')],
        ['alias "ok" "okay"', '"okay" 0.1'],
        ["60/100"],
    ),
    "a removed block and an addition to it": (
        [(f"\nact other\n  {OKAY}\n", "")],
        [add("other", '"hm"')],
        ["act other", '"hm"'],
        ["okay"],
    ),
    "a second block": (
        [okay(f'{OKAY}\nact yes # again\n"aye"')],
        [add("other", '"hm"')],
        ["act yes # again", '"aye"'],
        [],
    ),
    "a move and new numbers": (
        [move("query", '"the mill"', "yes")],
        [("3/4", "6/8")],
        ['off "the mill"', "# overfits one map", '"the mill" 0.750 # seen twice'],
        ["6/8"],
    ),
}


@pytest.mark.parametrize("case", CLEAN)
def test_changes_that_merge_cleanly(case):
    first, second, present, absent = CLEAN[case]
    outcomes = both_ways(first, second)
    for outcome in outcomes:
        assert not outcome.conflicts
        assert [squeezed(outcome.text).count(line) for line in present] == [1] * len(present), outcome.text
        assert not [text for text in absent if text in outcome.text]
    one, other = (set(Document.parse(outcome.text).ruleset.rules) for outcome in outcomes)
    assert one == other


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        (okay('"okay" 0.1 # A'), okay('"okay" 0.2 # B'), ["0.1 # A", "0.2 # B"]),
        (okay('"okay"'), okay(f"off {OKAY}"), ["off"]),
        (okay('"okay" 0.6 turn=new'), okay('"okay" priority=1'), ["turn=new", "priority=1"]),
        (add("yes", '"a" 0.1'), add("yes", '"a" 0.2'), ['"a" 0.1', '"a" 0.2']),
        (("0.9   end", "0.8   end"), lambda rules: rules.remove("query", CHANCE), ["0.8 end"]),
        (move("query", CHANCE, "yes"), move("query", CHANCE, "other"), ["any chance"]),
        (("default other", "default yes"), ("default other", "default query"), ["default yes", "default query"]),
        (rename("yes", "aye"), rename("yes", "agree"), ["act aye", "act agree"]),
        (("meta", 'alias "a" "b"\nmeta'), ("meta", 'alias "c" "b"\nmeta'), ['"a" "b"', '"c" "b"']),
    ],
)
def test_different_hand_changes_conflict_and_nothing_is_lost(first, second, kept):
    for outcome in both_ways([first], [second]):
        assert outcome.conflicts
        assert "conflict-marker" in {error.code for error in Document.recover(outcome.text).errors}
        assert all(text in "\n".join(squeezed(outcome.text)) for text in kept), outcome.text


def test_both_sides_comments_on_one_line_are_kept():
    first, second = (
        [("  # overfits one map\n", f"  # overfits one map\n  # {who}\n"), ("seen twice", who)] for who in "AB"
    )
    assert '  # overfits one map\n  # A\n  # B\n  "the mill"                    0.750  3/4  # A  # B\n' in (
        both_ways(first, second)[0].text
    )


def test_a_comment_that_stands_alone_keeps_its_place_and_stays_alone():
    notes = [("act yes", "# Answers\n\nact yes"), okay(f"{OKAY}\n\n# The end"), ("cues 1", "# Title\n\ncues 1")]
    assert both_ways([("3/4", "6/8")], notes)[0].text == edited(EDITED, ("3/4", "6/8"), *notes)


def test_our_line_ends_and_byte_order_mark_stay():
    ours = "\ufeff" + edited(EDITED, ("3/4", "6/8")).replace("\n", "\r\n").rstrip()
    assert merge(EDITED, ours, edited(EDITED, add("other", '"hm"'))).text == ours + '\r\n  "hm"\r\n'


def test_learned_lines_of_both_sides_fall_into_order():
    def learned(words):
        return header() + "act a\n" + "".join(f'"{word}" 0.5 1/2\n' for word in words)

    assert merge(learned("af"), learned("acef"), learned("abdfg")).text == learned("abcdefg")


def test_their_new_order_and_blank_lines_are_kept_with_our_line_ends():
    base = header() + 'act a\n"x"\n"y"\n"z"\n'
    ours, theirs = base.replace('"x"', '"x" 0.5').replace("\n", "\r\n"), header() + 'act a\n"z"\n\n"y"\n"x"\n'
    assert merge(base, ours, theirs).text == theirs.replace('"x"', '"x" 0.5').replace("\n", "\r\n")


def sure(line, *settings):
    return header("max-predictivity", *settings) + f'act yes\n  "aye"\n{line}  "yes" 0.5 1/2\n\nact no\n  "no"\n'


LEARNED = '  "sure" 0.9 9/10 +1.00\n'
KEPT_THEIR_COUNT = [
    '  "sure" 0.9 9/10 +5.00\n',
    '  ^"sure" 0.9 9/10 +1.00\n',
    '  "sure" 0.9 9/10 +1.00 turn=new\n',
    '  "certainly" 0.9 9/10 +1.00\n',
]


@pytest.mark.parametrize("line", KEPT_THEIR_COUNT)
@pytest.mark.parametrize("learners", ['  "sure" 0.95 19/20 +1.20\n', ""])
def test_a_line_changed_in_an_editor_that_kept_its_count_beats_an_update(line, learners):
    by_hand, updated = sure(line), sure(learners).replace("0.5 1/2", "0.5 2/4")
    for sides in ((by_hand, updated), (updated, by_hand)):
        assert merge(sure(LEARNED), *sides) == Merged(by_hand.replace("0.5 1/2", "0.5 2/4"))


def assert_conflict_between(base, first, second):
    for ours, theirs in ((first, second), (second, first)):
        outcome = merge(base, ours, theirs)
        assert outcome.conflicts
        assert (keeping("ours", outcome.text), keeping("theirs", outcome.text)) == (ours, theirs)


@pytest.mark.parametrize(
    ("base", "first", "second"),
    [
        *((LEARNED, first, second) for first, second in combinations(KEPT_THEIR_COUNT, 2)),
        *((LEARNED, line, "") for line in KEPT_THEIR_COUNT[1:]),
        (LEARNED, KEPT_THEIR_COUNT[0], '  "sure" 0.9 9/10 +3.00\n'),
        (LEARNED, KEPT_THEIR_COUNT[1], f"  off {LEARNED.lstrip()}"),
        *(
            ('  "sure"\n', first, second)
            for first, second in combinations(
                ['  ^"sure"\n', '  "sure"$\n', '  "sure" turn=new\n', '  "sure thing"\n', '  "sure" 0.5\n', ""], 2
            )
        ),
        ('\n  # why\n  "sure"\n\n', '\n  # why\n  ^"sure"\n\n', '\n  # because\n  "for sure"  # B\n\n'),
        ('  test "Sure"\n', '  test "Sure!"\n', '  test "Sure" turn=new\n'),
        ('  test "Sure"\n', '  test "Sure!"\n', ""),
        ("", '  "sure" 0.9 9/10 +1\n', '  "sure" 0.9 9/10 +2\n'),
    ],
)
def test_keeping_one_side_of_a_conflict_gives_exactly_that_side(base, first, second):
    assert_conflict_between(sure(base), sure(first), sure(second))


def test_keeping_one_name_for_an_act_gives_that_name_everywhere():
    assert_conflict_between(EDITED, *(edited(EDITED, rename("query", name)) for name in ("ask", "question")))


def test_changes_outside_a_conflict_are_merged_whichever_side_is_kept():
    outcome, _ = both_ways([okay('"okay" 0.1'), ("3/4", "6/8")], [okay('^"okay"'), add("yes", '"aye"')])
    assert outcome.conflicts == ('other "okay" 0.1',)
    for side, line in (("ours", '"okay" 0.1'), ("theirs", '^"okay"')):
        assert keeping(side, outcome.text) == edited(EDITED, okay(line), ("3/4", "6/8"), add("yes", '"aye"'))


def test_changes_that_are_invalid_together_conflict():
    base = header() + 'act a\n"x" 0.5 +1\n'
    voting, unweighted = base.replace("max-predictivity", "vote"), base + '"y" 0.5\n'
    assert "needs a weight" in merge(base, voting, unweighted).conflicts[0]
    assert_conflict_between(base, voting, unweighted)
    assert_conflict_between(base, base.replace("act a", 'alias "x" "y"\nact a'), unweighted)


def test_where_the_file_shows_that_no_learner_ran_a_deletion_is_by_hand():
    base, pinned, deleted = (sure(line, "meta fingerprint 1") for line in (LEARNED, '  "sure"\n', ""))
    assert_conflict_between(base, pinned, deleted)
    assert merge(base, pinned, sure("", "meta fingerprint 2")) == Merged(sure('  "sure"\n', "meta fingerprint 2"))


@pytest.mark.parametrize("size", [7, 9])
@pytest.mark.parametrize(
    "lines",
    [('"sure" 0.1\n', '"sure" 0.2\n'), ('"sure" 0.1\n', ""), ('^"sure"\n', '"sure"$\n'), ("# A\n\n", "# B\n\n")],
)
def test_an_ancestor_with_markers_settles_nothing(lines, size):
    first, second = map(sure, lines)
    base = merge(sure('"sure"\n'), first, second, marker_size=size).text
    if "<" not in base:
        base = sure(f"{'<' * size} ours\n{lines[0]}{'=' * size}\n{lines[1]}{'>' * size} theirs\n")
    assert_conflict_between(base, first, second)
    assert merge(base, first + '"nope"\n', first + '"nay"\n') == Merged(first + '"nay"\n"nope"\n')


def test_an_ancestor_with_a_conflict_over_an_acts_name_settles_nothing():
    first, second = (edited(EDITED, rename("query", name)) for name in ("ask", "question"))
    assert_conflict_between(merge(EDITED, first, second, marker_size=9).text, first, second)


def test_the_ancestor_may_be_missing():
    outcome = merge("", header() + 'act a\n"x"\n', header() + 'act a\n"y"\n')
    assert {rule.pattern.tokens for rule in Document.parse(outcome.text).ruleset.rules} == {("x",), ("y",)}


def test_markers_have_the_size_that_git_asks_for_and_messages_name_the_file():
    outcome = merge(sure(""), sure('"a" 0.1\n'), sure('"a" 0.2\n'), name="bot.cues", marker_size=3)
    assert outcome == Merged(sure('<<< ours\n"a" 0.1\n===\n"a" 0.2\n>>> theirs\n'), ('bot.cues: yes "a" 0.1',))
