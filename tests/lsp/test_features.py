"""The features as plain functions."""

import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types
from pygls.workspace import PositionCodec

from cuegrammar.editing.lookup import EditError
from cuegrammar.lsp.acts import outline, rename_edits
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.completion import completions
from cuegrammar.lsp.diagnostics import diagnostics, quick_fixes
from cuegrammar.lsp.hover import hover
from cuegrammar.lsp.pieces import semantic_tokens
from tests.lsp.editor import FILE

EVERY_STATEMENT = """\
cues 1
strategy cascade
meta corpus "a b" c
default "x"
default y speaker=a
alias "mhm" "m+h+m+"
order x,y speaker=a,"b c"
act x  # 😀
  ^"mhm" 0.750 3/4 +1.25 speaker!=a after=y turn=new words=1-3 end=stop with="a","b"
  test "Mhm." speaker=a after=y
act y
  off any
  "b" priority=2
  test "mhm"
"""


def buffer_of(text, encoding="utf-16"):
    return Buffer(text, "acts.cues", PositionCodec(encoding))


@pytest.mark.parametrize(
    ("strategy", "rule", "words"),
    [
        ("cascade", '^"Hi"$ priority=2', 'that is just "hi".\n\nPinned, with priority 2: it beats every scored rule.'),
        ("cascade", '"a"$ 0.750 3/4', "Predictivity 75.0%, learned. In training, 3 of 4 matches had this act."),
        ("cascade", 'off ^""$', "Switched off: would tag as ask an utterance with no words."),
        (
            "vote",
            '^"a" 0.9 +1.5',
            'Votes +1.50 for ask on an utterance that starts with "a".\n\nPredictivity 90.0%, set',
        ),
        ("vote", "any speaker!=a,b,c", "- the speaker is known, and neither a, b nor c"),
        ("vote", "any turn=new,first after=x", "is x\n  - it opens the dialogue or the speaker has just changed"),
        ("vote", "any words=5+ end=question", "- it has 5 or more words\n  - it ends in a question mark"),
        ("vote", 'any words=1 with="a","b" without="c"', '1 word\n  - it also contains "a" or "b"\n  - it does not'),
        ("vote", r'any after="\u001b[2J"', r'the preceding act is "\u001b[2J"'),
    ],
)
def test_rules_in_plain_words(strategy, rule, words):
    buffer = buffer_of(f"cues 1\nstrategy {strategy}\ndefault x\nact ask\n{rule}")
    assert words in hover(buffer, 4).contents.value


@pytest.mark.parametrize(("encoding", "units"), [("utf-8", 10), ("utf-16", 7), ("utf-32", 6)])
def test_places_are_counted_in_the_units_that_the_editor_chose(encoding, units):
    buffer = buffer_of("act é😀 x", encoding)
    assert buffer.units(0, 6) == units
    assert buffer.column(types.Position(0, units)) == 6
    assert buffer.column(types.Position(0, 99)) == 8


@given(
    st.integers(0, len(EVERY_STATEMENT)),
    st.integers(0, 60),
    st.text('"\\,=#^ \n\rx😀\ud800', max_size=3),
)
def test_every_feature_answers_on_a_half_typed_file(at, removed, typed):
    before = EVERY_STATEMENT[:at] + typed
    buffer = buffer_of(before + EVERY_STATEMENT[at + removed :])
    cursor = types.Position(before.count("\n"), len(before.rpartition("\n")[2]))
    assert len(diagnostics(buffer)) >= len(buffer.document.errors)
    assert min(semantic_tokens(buffer).data, default=0) >= 0
    assert all(symbol.name for symbol in outline(buffer))
    assert all(item.text_edit.range.end.line == cursor.line for item in completions(buffer, cursor))
    for row in range(len(buffer.document.lines) + 1):
        request = types.CodeActionParams(FILE, buffer.range(row), types.CodeActionContext([]))
        assert all(fix.edit.changes for fix in quick_fixes(buffer, request))
        assert (hover(buffer, row) is None) == (row not in buffer.meanings)
    with suppress(EditError):
        assert rename_edits(buffer, cursor, "renamed")


def test_without_the_extra_the_command_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert 'pip install ".[lsp]"' in run("lsp", code=2).stderr
