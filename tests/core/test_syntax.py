"""The grammar, the document and the wording of errors. tests/conformance has each error's code and place."""

import pickle

import pytest
from lark import Lark

import cuegrammar
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import grammar_text

BLOCK = "cues 1\ndefault x\nact x\n"


def error_of(text):
    with pytest.raises(cuegrammar.RuleFileError) as raised:
        cuegrammar.loads(text, "my.cues")
    return raised.value


def test_the_grammar_has_no_conflicts_and_parses_a_whole_file_by_itself():
    tree = Lark(grammar_text(), parser="lalr", strict=True).parse(BLOCK + '  "a" 0.5  # why\r\n')
    assert [node.data for node in tree.iter_subtrees_topdown()].count("rule") == 1


def test_an_error_shows_its_place_and_a_cure():
    assert str(error_of(BLOCK + '\t"yes" 0.9 speakr=a\n')).splitlines() == [
        "my.cues:4:12: error [bad-condition] there is no condition speakr",
        '     "yes" 0.9 speakr=a',
        "               ^^^^^^^^",
        "    hint: did you mean speaker?",
    ]


def test_a_long_line_is_shown_around_its_error():
    _, shown, carets, _ = str(error_of(BLOCK + '"a"' + " " * 500 + "3" + " " * 500)).splitlines()
    assert len(shown) < 130
    assert shown.index("3") == carets.index("^")


def test_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in str(error_of(BLOCK + '"\x1b[" 2 \x1b'))


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("defualt y", "did you mean default?"),
        ("actor", "put a space after act"),
        ("thank you", "a phrase goes in double quotes"),
        ("strategy Cascade", "did you mean cascade?"),
        ('"a" words=3-1', "write words=1-3"),
        ('"a" 90', "0.9 for 90%"),
        ('"a" after = x', "with no spaces"),
        ('"a" colour=red', "the conditions are speaker, after"),
        ('"?"', "any end=question"),
    ],
)
def test_hints(line, hint):
    assert hint in error_of(BLOCK + line).diagnostics[0].hint


def test_a_newer_format_asks_only_for_an_upgrade():
    (error,) = error_of("cues 3\nwhatever comes\n").diagnostics
    assert error.hint == "upgrade cuegrammar"


@pytest.mark.parametrize(
    "text",
    [
        "cues one\ndefault x\n",
        "cues 1\ndefault x y\n",
        'cues 1\ndefault x\nact a b\n"a"\n',
        BLOCK + '"a"\nact ""\n"a"\n',
        BLOCK + '"a" 2\n"a"\n',
        BLOCK + "# \ud800\n",
    ],
)
def test_one_mistake_is_one_error(text):
    assert len(error_of(text).diagnostics) == 1


def test_errors_survive_pickling():
    error = error_of("?")
    assert pickle.loads(pickle.dumps(error)).diagnostics == error.diagnostics


def test_recovery_keeps_the_text_and_the_good_rules():
    text = BLOCK + "".join(f'"w{number}"\n' if number != 700 else "?\n" for number in range(1200))
    document = Document.recover(text)
    assert document.text == text
    assert [error.line for error in document.errors] == [704]
    assert [rule.line for rule in document.ruleset.rules] == [line for line in range(4, 1204) if line != 704]


def test_new_lines_are_read_in_their_new_places():
    document = Document.parse("\ufeff" + BLOCK.replace("\n", "\r\n") + '"a"\r\n')
    changed = document.with_lines([*document.lines[:3], "act y" + document.line_end, document.lines[3]])
    assert changed.text == '\ufeffcues 1\r\ndefault x\r\nact x\r\nact y\r\n"a"\r\n'
    assert [(rule.act, rule.line) for rule in changed.ruleset.rules] == [("y", 5)]
    with pytest.raises(cuegrammar.RuleFileError, match="duplicate-rule"):
        document.with_lines([*document.lines, document.lines[3]])
