from pathlib import Path

import pytest

import cuegrammar
from cuegrammar import CuegrammarError
from tests.editing.samples import EDITED, edited, header, squeezed

MILL = '  "the mill"                    0.750  3/4  # seen twice\n'
CHANCE = '  "any chance"   0.9   end=question   # scored by hand\n'
OKAY = '  "okay"                        0.600  60/100\n'
CASES = {
    "off keeps the count": (
        lambda rules: rules.switch_off("query", '"The Mill"'),
        (MILL, '  off "the mill"                0.750  3/4  # seen twice\n'),
    ),
    "removing a learned line switches it off": (
        lambda rules: rules.remove("other", '"okay"'),
        (OKAY, '  off "okay"                    0.600  60/100\n'),
    ),
    "removing the user's line deletes it": (
        lambda rules: rules.remove("query", '"any chance" end=question'),
        (CHANCE, ""),
    ),
    "a pin loses its numbers": (
        lambda rules: rules.pin("query", '"the mill"', priority=2),
        (MILL, '  "the mill"                    priority=2  # seen twice\n'),
    ),
    "a changed line loses its count": (
        lambda rules: rules.set("other", '"okay"', predictivity=0.6),
        (OKAY, '  "okay"                        0.600\n'),
    ),
    "an odd layout stays": (
        lambda rules: rules.set("query", '"any chance" end=question', conditions="turn=new"),
        ("end=question   #", "turn=new   #"),
    ),
    "an alias finds its rule": (
        lambda rules: rules.set("yes", '^"yeaaa"$ after=query', conditions=""),
        ("0.910  91/100       after=query", "0.910"),
    ),
    "a new line ends its block": (
        lambda rules: rules.add("yes", '"sure" # new'),
        ('without="no"\n', 'without="no"\n  "sure"  # new\n'),
    ),
    "a new act gets a block": (
        lambda rules: rules.add("a b", "any words=0"),
        (OKAY, OKAY + '\nact "a b"\n  any                           words=0\n'),
    ),
    "adding takes a learned line over": (
        lambda rules: rules.add("query", '"the mill" # mine'),
        (MILL, '  "the mill"  # seen twice  # mine\n'),
    ),
    "a test": (
        lambda rules: rules.add_test("other", 'Say "hi"\n', speaker="Dr X"),
        (OKAY, OKAY + '  test "Say \\"hi\\"\\n"  speaker="Dr X"\n'),
    ),
    "an addition raises the format": (
        lambda rules: rules.add("other", "any echo=all"),
        ("cues 1", "cues 2"),
        (OKAY, OKAY + "  any                           echo=all\n"),
    ),
    "a negated test with a preceding text": (
        lambda rules: rules.add_test("other", "No", previous="", negated=True),
        ("cues 1", "cues 2"),
        (OKAY, OKAY + '  test not "No"  previous=""\n'),
    ),
    "the format falls with its last addition": (
        lambda rules: (rules.add("other", "any echo=all"), rules.remove("other", "any echo=all")),
    ),
    "comments move with their line": (
        lambda rules: rules.move("query", '"the mill"', to="other"),
        ("  # overfits one map\n" + MILL, '  off "the mill"\n'),
        (OKAY, OKAY + '  # overfits one map\n  "the mill"                    0.750  # seen twice\n'),
    ),
    "a rename reaches conditions": (
        lambda rules: rules.rename_act("query", "q,y"),
        ("act query", 'act "q,y"'),
        ("after=query", 'after="q,y"'),
        ('"sample"\n', '"sample"\nmeta label:query "q,y"\n'),
    ),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("case", CASES)
def test_an_edit_changes_only_its_own_lines(case, line_end):
    edit, *replacements = CASES[case]
    before, after = ("\ufeff" + text.replace("\n", line_end) for text in (EDITED, edited(EDITED, *replacements)))
    assert edited(before, edit) == after


def test_each_line_keeps_its_own_end_and_a_missing_last_one_stays_missing():
    text = 'cues 1\ndefault a\r\nact a\r  "x" 0.5 1/2\r\n\t"y"'
    assert edited(text, lambda rules: rules.pin("a", '"x"')) == text.replace(" 0.5 1/2", "")
    assert edited(text, lambda rules: rules.switch_off("a", '"y"')) == text.replace('"y"', 'off "y"')
    assert edited(text, lambda rules: rules.add("a", '"z"')) == text + '\n  "z"\n'


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda rules: rules.add("yes", '"yes please" 0.5 without="no"'), "already there"),
        (lambda rules: rules.add("yes", "yes please"), "double quotes"),
        (lambda rules: rules.add("yes", '"a"\nact b'), "more than one line"),
        (lambda rules: rules.add("yes", "act b"), "not a rule or test"),
        (lambda rules: rules.add("", '"a"'), "cannot be empty"),
        (lambda rules: rules.add_test("yes", "a", turn="later"), "turn=later"),
        (lambda rules: rules.remove("yes", '^"yeah"$'), "this phrase is on line 16"),
        (lambda rules: rules.pin("querry", '"the mill"'), "did you mean query"),
        (lambda rules: rules.set("other", '"okay"', predictivity=float("nan")), "from 0 to 1"),
        (lambda rules: rules.set("other", '"okay"', weight=0.125), "two decimal places"),
        (lambda rules: rules.set("other", '"okay"', weight=float("inf")), "inf"),
        (lambda rules: rules.set("other", '"okay"', conditions="0.5"), "more than conditions"),
        (lambda rules: rules.set("yes", '"yes please" without="no"', weight=1), "no weight"),
        (lambda rules: rules.move("other", '"okay"', to=""), "cannot be empty"),
        (lambda rules: rules.rename_act("yes", ""), "cannot be empty"),
        (lambda rules: rules.rename_act("no", "maybe"), "no act no"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(edit, message):
    rules = cuegrammar.loads(EDITED)
    with pytest.raises(CuegrammarError, match=message):
        edit(rules)
    assert rules.dumps() == EDITED


def test_no_edit_makes_a_vote_file_invalid():
    rules = cuegrammar.loads(header("vote") + 'act a\n"x"\n"y" 0.5 1/2 +1\nact b\n"y"\n')
    for edit in (lambda: rules.add("a", '"z" 0.5'), lambda: rules.set("a", '"x"', predictivity=0.5)):
        with pytest.raises(CuegrammarError, match="needs a weight"):
            edit()
    with pytest.raises(CuegrammarError, match="the same rule"):
        rules.move("a", '"y"', to="b")
    rules.set("a", '"y"', weight=2)
    assert '"y" 0.5 +2.00' in rules.dumps()


def test_found_rules_can_be_edited_while_lines_shift():
    rules = cuegrammar.loads(header() + 'act a\n"x"\n"x y" 0.5 1/2\nact b\n"z"\nact a\n"w x"\n')
    for rule in rules.find("X", act="a"):
        rules.remove(rule)
    assert squeezed(rules.dumps())[3:] == ["act a", 'off "x y" 0.5 1/2', "act b", '"z"', "act a"]
    rules.switch_on("a", '"x y"')
    assert [(rule.off, rule.learned) for rule in rules.find("x")] == [(False, False)]


def test_a_rule_can_be_moved_back():
    there = edited(EDITED, lambda rules: rules.move("other", '"okay"', to="yes"))
    assert edited(there, lambda rules: rules.move("yes", '"okay"', to="other")) == EDITED.replace("  60/100", "")


def test_a_rename_touches_names_of_acts_only():
    text = (
        'cues 1\ndefault a speaker=a\ndefault "a"\norder b,a\nact a # a\n"a" after!=ab,a speaker=a\ntest "a" after=a\n'
    )
    renamed = (
        'cues 1\ndefault % speaker=a\ndefault %\norder b,%\nmeta label:a "%"\n'
        'act % # a\n"a" after!=ab,% speaker=a\ntest "a" after=%\n'
    )
    assert edited(text, lambda rules: rules.rename_act("a", "%")) == renamed


def test_the_command_edits_in_place_and_keeps_the_encoding(run):
    Path("a.cues").write_text(EDITED, encoding="utf-16")
    assert "+ a.cues:9  off" in run("edit", "off", "a.cues", "--line", 9).stderr
    assert "failing test lines: 13" in run("edit", "add", "a.cues", "quary", '"got"').stderr
    run("edit", "on", "a.cues", "query", '"have you"')
    run("edit", "pin", "a.cues", "--line", 9, "--priority", 1)
    run("edit", "set", "a.cues", "other", '"okay"', "--predictivity", 0.5, "--conditions", "words=1")
    run("edit", "move", "a.cues", "quary", '"got"', "--to", "yes")
    run("edit", "remove", "a.cues", "yes", '"got"')
    run("edit", "add-test", "a.cues", "yes", "Yeh.", "--after", "query")
    run("edit", "rename", "a.cues", "yes", "agree")
    assert run("edit", "find", "a.cues", "yeh").stdout.startswith('a.cues:17  agree  ^"yeah"$')
    assert "2 tests passed" in run("test", "a.cues").stdout
    assert '"okay" 0.500 words=1' in squeezed(Path("a.cues").read_text(encoding="utf-16"))
    run("edit", "find", "a.cues", "windmill", code=1)
    for wrong in (["--line", 2], ["other"], ["other", '"okay"', "--line", 9]):
        run("edit", "off", "a.cues", *wrong, code=2)
