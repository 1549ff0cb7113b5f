"""What must hold of any text given as a rule file."""

import cuegrammar
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import print_ruleset
from tests.paths import ROOT


def seed_inputs():
    return [path.read_bytes() for path in sorted((ROOT / "tests" / "conformance").glob("*/*.cues"))]


def check_text(text):
    document = Document.recover(text)
    assert document.text == text
    for error in document.errors:
        assert 1 <= error.line <= max(1, len(document.lines))
        assert 1 <= error.column <= error.end_column <= len(error.text) + 1
        str(error).encode()
    if not document.errors:
        rules = cuegrammar.Rules(document)
        assert set(cuegrammar.loads(print_ruleset(rules.ruleset)).ruleset.rules) == set(rules.ruleset.rules)
        results = rules.tagger().tag_dialogue([("giver", line) for line in document.lines[-4:]])
        assert {result.act for result in results} <= set(rules.ruleset.acts)
