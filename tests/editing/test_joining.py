"""Edits after which two lines would be one: joining acts, and adding `alias` and `ignore` lines."""

import pytest

import cuegrammar
from cuegrammar.editing.formatting import format_document
from cuegrammar.editing.renaming import label_map, rename_act
from cuegrammar.editing.spellings import add_alias, add_ignored
from cuegrammar.syntax.document import Document
from tests.editing.samples import squeezed


def parsed(body, head="cues 1; default x"):
    return Document.parse(f"{head}; {body}\n".replace("; ", "\n"))


def blocks(document):
    lines = squeezed(document.text)
    return "; ".join(lines[next(at for at, line in enumerate(lines) if line.startswith("act ")) :])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('act a; "y" 0.3 3/10; act b; "y" 0.6 6/10', 'act b; act b; "y" 0.900 9/10'),
        ('act a; "y" 0.3 3/10 +2; act b; "y" 0.6 6/10 +1', 'act b; act b; "y" 0.900 9/10 +2.00'),
        ('act a; "y" 0.25 3/12; act b; "y" 0.6 6/10', 'act b; act b; "y" 0.250 3/12'),
        (
            'act a; act c; "y" 0.5 1/2 after=a; "y" 0.75 6/8 after=b',
            'act b; act c; "y" 0.700 7/10 after=b',
        ),
        (
            'act a; act c; "y" 0.5 5/10 after=a,b; "y" 0.75 6/8 after=b',
            'act b; act c; "y" 0.500 5/10 after=b',
        ),
        ('act a; "y" 0.3 3/10 # why; act b; "y" 0.9', 'act b; # "y" 0.3 3/10 # why; act b; "y" 0.9'),
        ('act a; off "y"; act b; "y" 0.6 6/10', 'act b; off "y"; act b'),
        ('act a; "y"; act b; "y" 0.9 # mine', 'act b; "y"; act b; off "y" 0.9 # mine'),
        ('act a; "y" 0.9; test "y"; act b; "Y" 0.90', 'act b; test "y"; act b; "Y" 0.90'),
    ],
)
def test_joining_two_acts(before, after):
    assert blocks(rename_act(parsed(before), "a", "b")) == after


def test_under_vote_a_join_does_not_count_shared_evidence_twice():
    body = 'act a; "x" 0.1 1/10 +1; "z" 1.0 2/2 +3; "w" 0.5 +2; act b; "y" 0.6 6/10 +1; act c; "x y" 0.5 1/2 +1.5'
    joined = rename_act(parsed(body, "cues 1; strategy vote; default x"), "a", "b")
    assert [rule.weight for rule in joined.ruleset.rules] == [10, 300, 200, 100, 150]
    assert cuegrammar.loads(joined.text).tagger().tag("x y").act == "c"


def test_a_join_reaches_the_header_and_keeps_lines_learned_under_smoothing():
    head = "cues 2; smoothing 2; default a; order c,a,d,b"
    ruleset = rename_act(parsed('act a; "y" 0.3 3/8; act b; "y" 0.4 4/8', head), "a", "b").ruleset
    assert (ruleset.defaults, ruleset.orders) == ({None: "b"}, {None: ("c", "b", "d")})
    assert [(rule.predictivity, rule.count, rule.learned) for rule in ruleset.rules] == [(0.7, 7, True)]


@pytest.mark.parametrize(
    ("renames", "labels"),
    [
        ("ac", {"a": "c"}),
        ("ac cd", {"a": "d", "c": "d"}),
        ("ac ca", {"c": "a"}),
        ("at ba tb", {"a": "b", "b": "a", "t": "b"}),
        ("ac ba ad", {"a": "c", "b": "d"}),
        ("ab", {"a": "b"}),
        ("aa", {}),
        ("za", {}),  # a misspelling in after=, never a label
    ],
)
def test_renames_are_remembered_as_what_each_label_is_now(renames, labels):
    document = parsed('act a; act b; "y" after=z')
    for old, new in renames.split():
        document = rename_act(document, old, new)
    assert label_map(document.ruleset) == labels


def test_the_old_labels_are_read_rightly_after_a_swap():
    rules = cuegrammar.loads('cues 1\ndefault "a 1"\nact b\n"y"\n')
    for old, new in [("a 1", "t"), ("b", "a 1"), ("t", "b")]:
        rules.rename_act(old, new)
    rows = rules.tag([{"text": "y", "act": "b"}, {"text": "n", "act": "a 1"}])
    assert [(row.utterance.act, row.result.act) for row in rows] == [("a 1", "a 1"), ("b", "b")]


@pytest.mark.parametrize(
    ("spellings", "before", "after"),
    [
        (["yeah", "yep"], 'act a; "yeah" 0.9 90/100; "yep" 0.5 5/10', 'act a; "yeah" 0.864 95/110'),
        (
            ["yeah", "yep"],
            'act a; "yep" 0.5 5/10 # mine; "yes" 0.5 1/2',
            'act a; "yeah" 0.500 5/10 # mine; "yes" 0.5 1/2',
        ),
        (["yeah", "yep"], 'act a; "yeah" 0.6 60/100; act b; ^"yep" 1.0 3/3', 'act a; "yeah" 0.6 60/100; act b'),
        (["yeah", "yep"], 'act a; "yeah" 0.6 60/100; "Yep" 0.9', 'act a; "Yep" 0.9'),
        (["yeah", "yep"], 'act a; "yeah" 0.8; "yep"', 'act a; off "yeah" 0.8; "yep"'),
        (["no", "nah"], 'act a; any without="no"; any without="nah"', 'act a; any without="no"'),
        (["uh-huh", "uh huh"], 'act a; "uh huh" 0.5 1/2; "uh-huh" 0.75 6/8', 'act a; "uh-huh" 0.700 7/10'),
    ],
)
def test_adding_an_alias(spellings, before, after):
    document = add_alias(parsed(before), spellings)
    assert blocks(document) == after
    assert document.ruleset.aliases == (tuple(spellings),)
    assert document.lines[0] == f"cues {1 + (' ' in spellings[1])}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('act a; "um yes" 1.0 5/5; "yes" 0.9 90/100', 'act a; "yes" 0.900 90/100'),
        ('act a; ^"umm yes" 1.0 10/10; ^"yes" 0.8 72/90', 'act a; ^"yes" 0.820 82/100'),
        ('act a; "um i" 1.0 5/5; "do you know" 0.5 1/2 # why', 'act a; # "do you know" 0.5 1/2 # why'),
        ('act a; ^"um" 0.5 5/10; ^"um"$ 0.9 9/10', 'act a; ^"um"$ 0.9 9/10'),
        ('act a; off "um yes"; "yes" 0.9 9/10; "um no"', 'act a; off "um yes"; "yes" 0.9 9/10; "um no"'),
    ],
)
def test_ignoring_spellings(before, after):
    document = add_ignored(parsed(before), ["u+m+", "You know"])
    assert blocks(document) == after
    assert document.lines[:3] == ("cues 2\n", "default x\n", 'ignore "u+m+" "You know"\n')


def test_spellings_join_their_line_and_are_added_once():
    document = add_alias(parsed('alias "yes" "yeah"  # slang; ignore "um"', "cues 2; default x"), ["Yeah", "yep"])
    assert document.lines[2] == 'alias "yes" "yeah" "yep"  # slang\n'
    assert add_ignored(add_alias(document, ["yes", "yep"]), ["UM"]).text == document.text


@pytest.mark.parametrize(
    ("edit", "spellings", "message"),
    [
        (add_alias, ["ok"], "two spellings"),
        (add_alias, ["ok", "yeah"], "also claimed by the alias on line 3"),
        (add_alias, ["o+k", "okay"], "first spelling"),
        (add_ignored, ["yeah"], "either rewritten or ignored"),
        (add_ignored, ["?"], "no tokens"),
    ],
)
def test_a_spelling_that_cannot_be_added(edit, spellings, message):
    with pytest.raises(cuegrammar.CuegrammarError, match=message):
        edit(parsed('alias "yes" "yeah"'), spellings)


def test_a_learned_file_stays_formatted():
    document = add_ignored(add_alias(cuegrammar.load("builtin:ami").document, ["yeah", "yes", "yep"]), ["so", "well"])
    assert format_document(document).text == document.text
    document = rename_act(document, "inform", "a")
    assert format_document(document).text == document.text
