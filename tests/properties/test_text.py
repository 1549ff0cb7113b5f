"""Text is kept exactly, means what it says, and fails only with our own error."""

from hypothesis import given
from hypothesis import strategies as st

import cuegrammar
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import lex_line, spans_of, typed_parts
from cuegrammar.syntax.printer import print_ruleset
from cuegrammar.testing.strategies import rule_files, rulesets
from tests.fuzzing.rule_parser import check_text
from tests.properties.drawing import loaded, meaning


@given(rulesets(), st.data())
def test_any_layout_round_trips_and_means_the_same(ruleset, data):
    text = data.draw(rule_files(ruleset))
    rules = cuegrammar.loads(text)
    assert rules.dumps() == text
    assert meaning(rules.ruleset) == meaning(ruleset)


@given(rule_files())
def test_fields_are_found_where_the_lexer_finds_them(text):
    document = cuegrammar.loads(text).document
    for line, statement in zip(document.lines, document.statements, strict=True):
        spans = spans_of(line, (part for _, part in typed_parts(line, statement)))
        assert spans == [(token.start_pos, token.end_pos) for token in lex_line(line).tokens]


def test_a_fault_on_a_broken_line_marks_the_field_that_could_be_read():
    [error] = [each for each in Document.recover("cues 1 oops\n").errors if each.code == "missing-default"]
    assert (error.line, error.column, error.end_column) == (1, 1, 5)


@given(rulesets())
def test_a_printed_rule_set_reads_back_and_prints_the_same(ruleset):
    read = loaded(ruleset).ruleset
    assert meaning(read) == meaning(ruleset)
    assert print_ruleset(read) == print_ruleset(ruleset)


PIECES = [*'"\\#=,^$+-/.09 \t\n\r\x00\xa0\ud800', "\\u", "\\ud800", "off ", "act ", "cues 2", "words=", "!=", "9" * 12]
damages = st.tuples(st.floats(0, 1), st.integers(0, 5), st.sampled_from(PIECES) | st.text(max_size=3))


@given(rule_files(), st.lists(damages, min_size=1, max_size=8))
def test_a_damaged_file_parses_or_raises_our_own_error(text, damages):
    for share, length, piece in damages:
        at = int(share * len(text))
        text = text[:at] + piece + text[at + length :]
        check_text(text)


@given(st.text())
def test_any_text_parses_or_raises_our_own_error(text):
    check_text(text)
    check_text(f"cues 1\ndefault x\nact x\n{text}")
