"""All that handles a condition follows from its kind's one description."""

import pytest
from lsprotocol.types import Position
from pygls.workspace import PositionCodec

import cuegrammar
from cuegrammar.editing.formatting import format_document
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.completion import completions
from cuegrammar.lsp.hover import hover
from cuegrammar.model.conditions import KINDS, Kind
from cuegrammar.runtime.context import ECHOES, ENDINGS, TURNS
from cuegrammar.syntax.conditions import ALL_KINDS, KEYS_OF
from cuegrammar.syntax.printer import rule_text

PITCH = Kind("pitch", "choice", "the voice {}", {"rise": "goes up", "fall": "goes down"})
BLOCK = "cues 2\ndefault x\nact x\n"


@pytest.fixture(params=[*KINDS.values(), PITCH], ids=lambda kind: kind.key)
def field(request, monkeypatch):
    """A condition of each kind, and of one that no other code has heard of."""
    kind = request.param
    monkeypatch.setitem(KINDS, kind.key, kind)
    monkeypatch.setitem(ALL_KINDS, kind.key, kind)
    monkeypatch.setitem(KEYS_OF, "rule", (*KINDS, "priority"))
    value = next(iter(kind.choices), None) or {"length": "2-3", "phrase": '"b c"'}.get(kind.values, "x")
    return f"{kind.key}={value}"


@pytest.mark.parametrize(
    "edit",
    [
        lambda rules, rule: rules.pin(rule),
        lambda rules, rule: rules.pin(rule, priority=2),
        lambda rules, rule: rules.set(rule, predictivity=0.9),
        lambda rules, rule: rules.move(rule, to="y"),
        lambda rules, rule: (rules.switch_off(rule), rules.switch_on(rule)),
    ],
)
def test_no_edit_drops_a_condition(field, edit):
    rules = cuegrammar.loads(f'{BLOCK}"a" 0.5 1/2 {field}\n')
    edit(rules, rules.find()[0])
    for rule in format_document(rules.document).ruleset.rules:
        assert field in rule_text(rule)


def test_an_editor_offers_and_explains_each_condition(field):
    key, _, value = field.partition("=")
    buffer = Buffer(f'{BLOCK}"a" {field}\n', "a.cues", PositionCodec())
    assert f"{key}=" in [item.label for item in completions(buffer, Position(3, 4))]
    assert set(KINDS[key].choices) <= {item.label for item in completions(buffer, Position(3, 5 + len(key)))}
    assert KINDS[key].choices.get(value, value.replace("-", " to ")) in hover(buffer, 3).contents.value


def test_a_malformed_condition_is_told_its_own_form(field):
    key = field.partition("=")[0]
    with pytest.raises(cuegrammar.RuleFileError, match=f"hint: write {key}="):
        cuegrammar.loads(f'{BLOCK}"a" {key}=\n')


@pytest.mark.parametrize(
    "field", ['turn="new"', "words=1,2", "words=-1", "words!=1", "with=a", 'with!="a"', "priority=1,2", 'previous="a"']
)
def test_what_the_loose_grammar_lets_through_is_refused(field):
    with pytest.raises(cuegrammar.RuleFileError) as raised:
        cuegrammar.loads(f'{BLOCK}"a" {field}\n')
    assert [(error.code, error.column) for error in raised.value.diagnostics] == [("bad-condition", 5)]


def test_the_choices_are_those_that_the_engine_gives():
    assert [tuple(KINDS[key].choices) for key in ("echo", "turn", "end")] == [ECHOES, TURNS, ENDINGS]
