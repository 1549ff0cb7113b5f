"""The TextMate grammar, run by VS Code's own engine, must cut lines as Lark's lexer does."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from cuegrammar.lsp.pieces import pieces_of
from cuegrammar.syntax.conditions import ALL_KINDS
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import BROKEN, content_of
from tests.paths import GRAMMARS, ROOT

EXTENSION = GRAMMARS / "vscode"
KINDS = {
    "keyword.control.cues": "keyword",
    "entity.name.type.cues": "act",
    "variable.parameter.cues": "role",
    "string.quoted.double.cues": "phrase",
    "constant.numeric.cues": "number",
    "variable.other.property.cues": "key",
    "constant.language.cues": "choice",
    "comment.line.number-sign.cues": "comment",
}

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and (EXTENSION / "node_modules").is_dir()),
    reason="needs node, and `npm install` in grammars/vscode",
)


def coloured(lines):
    """Each line's pieces, with their kinds. The lines are read as one file."""
    command = ["node", Path(__file__).with_name("scopes.js"), EXTENSION]
    printed = subprocess.check_output(command, input=json.dumps(lines).encode())
    return [[(KINDS[scope], text) for text, scope in tokens if scope in KINDS] for tokens in json.loads(printed)]


def assert_cut_alike(documents):
    """Broken lines are read too, so that one which spoiled the next would be seen."""
    rows = [(document, row) for document in documents for row in range(len(document.lines))]
    lines = [content_of(document.lines[row]) for document, row in rows]
    for (document, row), line, pieces in zip(rows, lines, coloured(lines), strict=True):
        if document.statements[row] is not BROKEN:
            assert pieces == [(piece.kind, piece.text) for piece in pieces_of(document, row)], line


def test_the_conformance_files_and_a_learned_file():
    paths = [*sorted((ROOT / "tests" / "conformance").rglob("*.cues")), GRAMMARS / "ami.cues"]
    assert len(paths) > 50
    assert_cut_alike([Document.recover(path.read_bytes().decode(errors="replace")) for path in paths])


def test_every_condition_and_names_that_look_like_other_things():
    lines = [f'any {key}=1,"a # b",any#c' for key in ALL_KINDS]
    lines += ["act act", "act 0.5#", "default any speaker=off", "order test,not,1/2", 'meta meta "a" off 1', 'test"a"']
    assert_cut_alike([Document.recover("\n".join(lines))])


def test_an_unfinished_line_is_coloured_as_far_as_it_goes():
    assert coloured(['  off ^"thank y', "  any 0.5 after="]) == [
        [("keyword", "off"), ("phrase", '^"thank y')],
        [("keyword", "any"), ("number", "0.5"), ("key", "after=")],
    ]
