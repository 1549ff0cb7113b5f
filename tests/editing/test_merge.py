from pathlib import Path

import pytest

from cuegrammar.comparing.merge import merge
from cuegrammar.syntax.document import Document
from tests.editing.samples import EDITED, edited, header, squeezed

OKAY = '"okay"                        0.600  60/100'
CHANCE = '"any chance" end=question'


def merged(base, ours, theirs):
    return merge(Document.recover(base), Document.parse(ours), Document.parse(theirs))


def both_ways(first, second, base=EDITED):
    """The outcome of merging two lists of edits, with each as ours."""
    sides = edited(base, *first), edited(base, *second)
    return merged(base, *sides), merged(base, *reversed(sides))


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
        ["query"],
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
    assert merged(EDITED, ours, edited(EDITED, add("other", '"hm"'))).text == ours + '\r\n  "hm"\r\n'


def test_learned_lines_of_both_sides_fall_into_order():
    def learned(words):
        return header() + "act a\n" + "".join(f'"{word}" 0.5 1/2\n' for word in words)

    assert merged(learned("af"), learned("acef"), learned("abdfg")).text == learned("abcdefg")


def test_changes_that_are_invalid_together_conflict():
    base = header() + 'act a\n"x" 0.5 +1\n'
    for outcome in both_ways([("max-predictivity", "vote")], [add("a", '"y" 0.5')], base):
        assert "needs a weight" in outcome.conflicts[0]


def test_a_changed_weight_that_gives_way_is_reported():
    outcome, _ = both_ways([("+1", "+3")], [("1/2 +1", "2/4 +2")], header("vote") + 'act a\n"x" 0.5 1/2 +1\n')
    assert "2/4 +2" in outcome.text
    assert '"x" 0.5 1/2 +3' in outcome.notes[0]


@pytest.mark.parametrize("base", ["", header() + "act a\n<<<<<<< ours\n=======\n>>>>>>> theirs\n"])
def test_an_ancestor_may_be_missing_or_hold_markers(base):
    outcome = merged(base, header() + 'act a\n"x"\n', header() + 'act a\n"y"\n')
    assert {rule.pattern.tokens for rule in Document.parse(outcome.text).ruleset.rules} == {("x",), ("y",)}


def test_the_command_writes_to_ours(run):
    for name, line in (("base", OKAY), ("ours", '"okay" 0.1'), ("theirs", '"okay" 0.2'), ("broken", "oops")):
        Path(name).write_text(edited(EDITED, okay(line)))
    assert "nothing is merged" in run("merge", "base", "ours", "broken", code=2).stderr
    assert 'conflict: other "okay" 0.1' in run("merge", "base", "ours", "theirs", code=1).stderr
    assert Path("ours").read_text().endswith('<<<<<<< ours\n  "okay" 0.1\n=======\n  "okay" 0.2\n>>>>>>> theirs\n')
    run("merge", "base", "base", "theirs")
    assert Path("base").read_text() == Path("theirs").read_text()
