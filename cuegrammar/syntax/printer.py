"""The one printer: values to fields, fields to lines, and a model to a file.

Columns have fixed widths and learned lines are ordered by phrase, so a change to one rule changes one line.
"""

import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any
from unicodedata import category, east_asian_width

from cuegrammar.model.rule import ANY, UNBOUNDED, Condition, Pattern, Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.runtime.tokens import is_unspaced
from cuegrammar.syntax.conditions import ALL_KINDS, KEYS_OF, Written

INDENT = "  "
_PATTERN_WIDTH, _PREDICTIVITY_WIDTH, _COUNT_WIDTH = 28, 5, 11


def string_field(text: str) -> str:
    return visible_json(text)


def visible_json(value: object) -> str:
    """JSON in which only what cannot be seen is escaped."""
    quoted = json.dumps(value, ensure_ascii=False)
    if quoted.isprintable():
        return quoted
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in quoted)


def name_field(name: str) -> str:
    return name if name.isprintable() and re.fullmatch(r'[^\s",#=]+', name) else string_field(name)


def phrase_text(tokens: Sequence[str]) -> str:
    text = " ".join(tokens)
    if text.isascii():
        return text
    gaps = ["" if is_unspaced(left[0]) and is_unspaced(right[0]) else " " for left, right in pairwise(tokens)]
    return "".join(token + gap for token, gap in zip(tokens, [*gaps, ""], strict=True))


def pattern_field(pattern: Pattern) -> str:
    """Tokens hold nothing that needs an escape."""
    return "any" if pattern == ANY else f'{"^" * pattern.at_start}"{phrase_text(pattern.tokens)}"{"$" * pattern.at_end}'


@lru_cache(maxsize=4096)
def condition_field(condition: Condition) -> str:
    if condition.kind.values == "length":
        low, high = condition.lengths
        items = [f"{low}+" if high == UNBOUNDED else f"{low}-{high}" if high > low else str(low)]
    else:
        items = [*map(name_field, condition.names), *(f'"{phrase_text(each)}"' for each in condition.phrases)]
    return str(Written(condition.key, condition.negated, tuple(items)))


@lru_cache(maxsize=4096)
def predictivity_field(predictivity: float) -> str:
    """Three places, or as many as the number needs."""
    from decimal import Decimal

    whole, _, places = f"{Decimal(repr(predictivity)):f}".partition(".")
    return f"{whole}.{places:0<3}"


def weight_field(hundredths: int) -> str:
    return f"+{hundredths // 100}.{hundredths % 100:02}"


def number_fields(rule: Rule) -> list[str]:
    fields = [] if rule.predictivity is None else [predictivity_field(rule.predictivity)]
    if rule.total is not None:
        fields.append(f"{rule.count}/{rule.total}")
    if rule.weight is not None:
        fields.append(weight_field(rule.weight))
    return fields


def rule_fields(rule: Rule) -> list[str]:
    fields = ["off"] * rule.off + [pattern_field(rule.pattern), *number_fields(rule)]
    fields += map(condition_field, rule.conditions)
    return [*fields, f"priority={rule.priority}"] if rule.priority else fields


def example_fields(example: Example) -> list[str]:
    fields = ["test", *["not"] * example.negated, string_field(example.text)]
    for key in KEYS_OF["test"]:
        value, is_text = getattr(example, key), ALL_KINDS[key].values == "text"
        if value or (is_text and value is not None):
            fields.append(f"{key}={string_field(value) if is_text else name_field(value)}")
    return fields


def spelling_field(spelling: str) -> str:
    return string_field(phrase_text(spelling.split(" ")))


def lay_out(kind: str, fields: Sequence[str], comment: str | None = None) -> str:
    """The canonical line, without its end, for a statement's fields."""
    if kind == "rule":
        line = INDENT + _rule_columns(fields)
    elif kind == "test":
        rest = 3 if fields[1] == "not" else 2
        line = INDENT + "  ".join([" ".join(fields[:rest]), *fields[rest:]])
    else:
        line = " ".join(fields)
    return f"{line}  {comment.rstrip()}" if comment else line


def _rule_columns(fields: Sequence[str]) -> str:
    rest = 2 if fields[0] == "off" else 1
    pattern = " ".join(fields[:rest])
    columns = [pattern + " " * (_PATTERN_WIDTH - _width(pattern))]
    for field in fields[rest:]:
        is_number = field[0].isdigit() or field[0] == "."
        columns.append(field.ljust(_COUNT_WIDTH if "/" in field else _PREDICTIVITY_WIDTH) if is_number else field)
    return "  ".join(columns).rstrip(" ")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(each) in "WF" else category(each) not in ("Mn", "Me") for each in text)


def rule_line(rule: Rule, comment: str | None = None) -> str:
    return lay_out("rule", rule_fields(rule), comment)


def act_line(act: str) -> str:
    return lay_out("act", ["act", name_field(act)])


def rule_text(rule: Rule) -> str:
    """A rule for a message: its fields without the columns."""
    return " ".join(rule_fields(rule))


def reading_order(rule: Rule) -> tuple[Any, ...]:
    """Where a line goes in its block: by phrase, never by its numbers."""
    return rule.pattern, rule.conditions


def setting_lines(ruleset: RuleSet) -> dict[tuple[str | None, ...], str]:
    """The header's lines after the first, each under a key that says what it sets."""

    def for_role(role: str | None) -> list[str]:
        return [] if role is None else [f"speaker={name_field(role)}"]

    settings: dict[tuple[str | None, ...], list[str]] = {("strategy",): [ruleset.strategy]}
    if ruleset.smoothing:
        settings["smoothing",] = [str(ruleset.smoothing)]
    for key, value in ruleset.meta.items():
        settings["meta", key] = [name_field(key), string_field(value)]
    for role, act in ruleset.defaults.items():
        settings["default", role] = [name_field(act), *for_role(role)]
    for role, acts in ruleset.orders.items():
        settings["order", role] = [",".join(map(name_field, acts)), *for_role(role)]
    for spellings in ruleset.aliases:
        settings["alias", spellings[0]] = list(map(spelling_field, spellings))
    if ruleset.ignored:
        settings["ignore",] = list(map(spelling_field, ruleset.ignored))
    return {key: " ".join([str(key[0]), *fields]) for key, fields in settings.items()}


def header_lines(ruleset: RuleSet) -> list[str]:
    return [f"cues {ruleset.format_version}", *setting_lines(ruleset).values()]


def print_ruleset(ruleset: RuleSet, comment: Iterable[str] = ()) -> str:
    """A whole file, with comment lines after the header."""
    blocks: dict[str, list[str]] = {act: [] for act in ruleset.declared}
    for act, rules in groupby(sorted(ruleset.rules, key=lambda rule: rule.act), key=lambda rule: rule.act):
        blocks[act] = [rule_line(rule) for rule in sorted(rules, key=reading_order)]
    for example in ruleset.tests:
        blocks.setdefault(example.act, []).append(lay_out("test", example_fields(example)))
    paragraphs = [header_lines(ruleset), [f"# {line}".rstrip() for line in comment]]
    paragraphs += ([act_line(act), *lines] for act, lines in blocks.items())
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"
