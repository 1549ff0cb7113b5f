"""The edit verbs. Each returns a new, valid document or raises `EditError`, and takes rules of that document.

A line that is changed loses its count, and so becomes the user's. An `off` line is the user's as it is.
"""

from collections.abc import Sequence

from cuegrammar.editing.draft import Draft
from cuegrammar.editing.lines import NUMBERS, conditions_of, fields_of, priority_of, with_comment, with_fields
from cuegrammar.editing.lookup import EditError, read_line
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example
from cuegrammar.syntax.diagnostics import RuleFileError, brief
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import Statement, parse_line
from cuegrammar.syntax.printer import example_fields, lay_out, predictivity_field

_PATTERN = ("PATTERN", "ANY")


def add(document: Document, act: str, text: str) -> Document:
    """Add a rule or `test` line. A rule takes the place of a learned or `off` line with its identity."""
    small = read_line(document, act, text, "rule", "test")
    statement, ruleset = small.statements[-1], document.ruleset
    draft = Draft(document)
    twins = [rule for new in small.ruleset.rules for rule in ruleset.rules if rule.identity == new.identity]
    if twins:
        twin = min(twins, key=lambda rule: rule.off)
        if not (twin.learned or twin.off or twin == small.ruleset.rules[0]):
            hint = "change that line with set or pin, or remove it first"
            raise EditError(f"{document.name}:{twin.line}: this rule is already there", hint)
        line = twin.line or 0
        changed = with_fields(document, line, statement.fields)
        comments = dict.fromkeys(filter(None, [document.statements[line - 1].comment, statement.comment]))
        draft.replace(line, with_comment(changed, parse_line(changed), "  ".join(comments) or None))
    elif statement.comment or not set(small.ruleset.tests) & set(ruleset.tests):
        draft.add(act, lay_out(statement.kind, statement.fields, statement.comment))
    return finished(draft)


def add_test(document: Document, example: Example) -> Document:
    return add(document, example.act, " ".join(example_fields(example)))


def remove(document: Document, rule: Rule) -> Document:
    """Delete a line with its comments. A learned line is switched off instead, so that no learner brings it back."""
    if rule.learned:
        return switch_off(document, rule)
    draft = Draft(document)
    draft.take(rule.line or 0)
    return finished(draft)


def switch_off(document: Document, rule: Rule) -> Document:
    return document if rule.off else _rewrite(document, rule, ["off", *_statement(document, rule).fields])


def switch_on(document: Document, rule: Rule) -> Document:
    if not rule.off:
        return document
    kept = _fields(document, rule, *_PATTERN, "PREDICTIVITY", "WEIGHT", "CONDITION")
    return _rewrite(document, rule, kept)


def pin(document: Document, rule: Rule, priority: int | None = None) -> Document:
    """Drop a rule's numbers, and switch it on. With no `priority`, a pin keeps the one that it has."""
    statement = _statement(document, rule)
    ranking = priority_of(statement) if priority is None else [f"priority={priority}"] * bool(priority)
    return _rewrite(document, rule, [*_fields(document, rule, *_PATTERN), *conditions_of(statement), *ranking])


def change(
    document: Document,
    rule: Rule,
    predictivity: float | None = None,
    weight: float | None = None,
    conditions: str | None = None,
) -> Document:
    """Set what is given and keep the rest. `conditions` replaces all of them; a predictivity unpins a rule."""
    numbers = _fields(document, rule, "PREDICTIVITY")
    if predictivity is not None:
        if not 0 <= predictivity <= 1:
            raise EditError(f"predictivity {predictivity} is not from 0 to 1", "write a fraction: 0.9 for 90%")
        numbers = [predictivity_field(abs(float(predictivity)))]
    if weight is not None and not numbers:
        raise EditError("a pinned rule has no weight", "set a predictivity too")
    if weight is not None and not (weight >= 0 and round(weight, 2) == weight):
        raise EditError(f"{weight} is not a weight", "a weight is not negative, and has two decimal places at most")
    numbers += _fields(document, rule, "WEIGHT") if weight is None else [f"+{abs(weight):.2f}"]
    statement = _statement(document, rule)
    asked = conditions_of(statement) if conditions is None else _conditions(document, rule, conditions)
    ranking = [] if numbers else priority_of(statement)
    return _rewrite(document, rule, [*_fields(document, rule, "OFF", *_PATTERN), *numbers, *asked, *ranking])


def move(document: Document, rule: Rule, act: str) -> Document:
    """Move a line and its comments to another act. A learned line leaves an `off` line behind, as `remove` does.

    Like an added rule, it replaces an `off` line with its new identity, so that a rule can be moved back.
    """
    if act == rule.act:
        return document
    line = rule.line or 0
    fields = [field for field in document.statements[line - 1].fields if field not in _fields(document, rule, "COUNT")]
    draft = Draft(document)
    draft.add(act, *draft.take(line), with_fields(document, line, fields))
    for twin in document.ruleset.rules:
        if twin.off and not rule.off and twin.identity == rule.identity._replace(act=act):
            draft.drop(twin.line or 0)
    if rule.learned:
        draft.replace(line, lay_out("rule", ["off", *_fields(document, rule, *_PATTERN, "CONDITION")]))
    return finished(draft)


def finished(draft: Draft) -> Document:
    try:
        return draft.finish()
    except RuleFileError as refusal:
        error = refusal.diagnostics[0]
        shown = brief(" ".join(error.text.split()))
        message = f"{error.file}: the edit would make the file invalid, at {shown}: {error.message}"
        raise EditError(message, error.hint) from None


def _statement(document: Document, rule: Rule) -> Statement:
    return document.statements[(rule.line or 0) - 1]


def _fields(document: Document, rule: Rule, *types: str) -> list[str]:
    return fields_of(_statement(document, rule), *types)


def _conditions(document: Document, rule: Rule, text: str) -> list[str]:
    statement = read_line(document, rule.act, f"any {text}", "rule").statements[-1]
    if statement.comment or fields_of(statement, *NUMBERS) or priority_of(statement):
        raise EditError(f"{brief(text)} holds more than conditions", "they read like: speaker=giver end=question")
    return conditions_of(statement)


def _rewrite(document: Document, rule: Rule, fields: Sequence[str]) -> Document:
    draft = Draft(document)
    draft.replace(rule.line or 0, with_fields(document, rule.line or 0, fields))
    return finished(draft)
