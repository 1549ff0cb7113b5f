from pathlib import Path

import pytest

from cuegrammar import CuegrammarError
from cuegrammar.editing import formatting
from cuegrammar.editing.formatting import format_document
from cuegrammar.syntax.document import Document

UNTIDY = """

  # About
cues   1
\tdefault other   #why\x20\x20
act b

"z" .5 1/2
    "Mine, too" turn=new   speaker=Giver
# on a
"a" 0.5000 1/2 +1


"m" 1 1/1
    # "old" 0.5
# On a
act a
# Part two

  act b
 test   "Hi"  turn=new speaker=x"""
TIDY = """\
# About
cues 1
default other  #why

act b
  # on a
  "a"                           0.500  1/2          +1.00
  "Mine, too"                   speaker=Giver  turn=new
  "z"                           0.500  1/2

  "m"                           1.000  1/1
  # "old" 0.5

# On a
act a
# Part two

act b
  test "Hi"  speaker=x  turn=new
"""


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_the_canonical_layout(mark, line_end):
    formatted = format_document(Document.parse(mark + UNTIDY.replace("\n", line_end)))
    assert formatted.text == mark + TIDY.replace("\n", line_end)
    assert format_document(formatted) is formatted


@pytest.mark.parametrize("fault", [("# on a", "# on b"), ("1/1", "2/2"), ("default other", "default b")])
def test_a_layout_that_would_change_anything_is_refused(monkeypatch, fault):
    monkeypatch.setattr(formatting, "_lines", lambda _: TIDY.replace(*fault).splitlines())
    with pytest.raises(CuegrammarError, match="would change"):
        format_document(Document.parse(UNTIDY))


def test_the_command_goes_on_past_a_broken_file(run):
    Path("a.cues").write_text(UNTIDY)
    Path("broken.cues").write_text("cues 1\noops\n")
    assert run("fmt", "--check", "a.cues", code=1).stdout == "a.cues: not formatted\n"
    assert Path("a.cues").read_text() == UNTIDY
    assert "broken.cues:2:1" in run("fmt", "broken.cues", "missing.cues", "a.cues", code=2).stderr
    assert Path("a.cues").read_text() == TIDY
    assert Path("broken.cues").read_text() == "cues 1\noops\n"
    run("fmt", "--check", "a.cues")
