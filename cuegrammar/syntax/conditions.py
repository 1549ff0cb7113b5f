"""Takes `key=value` fields apart and reads their values, by the kinds of `model/conditions.py`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cuegrammar.model.conditions import KINDS, UNBOUNDED, Condition, Kind
from cuegrammar.syntax import fields
from cuegrammar.syntax.diagnostics import RuleFileError, brief, did_you_mean, invalid
from cuegrammar.syntax.parser import Statement, split_list

# These are written like conditions, but ask nothing of an utterance.
PRIORITY = Kind("priority", "number", "among pins, it has the rank {}")
PREVIOUS = Kind("previous", "text", "the preceding utterance is {}", format_version=2)

ALL_KINDS = {**KINDS, PRIORITY.key: PRIORITY, PREVIOUS.key: PREVIOUS}
# The keys that each kind of statement takes, in canonical order. Those of a test are fields of `Example`.
KEYS_OF = {
    "rule": (*KINDS, "priority"),
    "test": ("speaker", "after", "previous", "turn"),
    "default": ("speaker",),
    "order": ("speaker",),
}

_FORMS = {
    "role": "{key}=a,b or {key}!=a, with no spaces; quote a name that holds one",
    "act": "{key}=x,y or {key}!=x, with no spaces; quote a name that holds one",
    "choice": "{key}= and one or more of {choices}, with no spaces",
    "length": "{key}=1, {key}=2-4 or {key}=5+",
    "phrase": '{key}="a b","c", with no spaces between the phrases',
    "number": "{key}= and a whole number",
    "text": '{key}="an utterance"',
}
_SINGLE_VALUES = {"length": r"[0-9]+(?:-[0-9]+|\+)?", "number": "-?[0-9]+", "text": '".*'}


class Written(NamedTuple):
    """A `key=value` field in its parts, each as written."""

    key: str
    negated: bool
    items: tuple[str, ...]

    @property
    def kind(self) -> Kind | None:
        return ALL_KINDS.get(self.key)

    @property
    def operator(self) -> str:
        return f"{self.key}{'!' * self.negated}="

    def __str__(self) -> str:
        return self.operator + ",".join(self.items)


@lru_cache(maxsize=4096)
def split_condition(field: str) -> Written:
    operator, _, listed = field.partition("=")
    return Written(operator.removesuffix("!"), operator.endswith("!"), tuple(split_list(listed)))


def conditions_in(statement: Statement) -> Iterator[tuple[int, Written]]:
    """A statement's `key=value` fields, which are always its last, with their places."""
    for at in range(len(statement.types) - statement.types.count("CONDITION"), len(statement.types)):
        yield at, split_condition(statement.fields[at])


def condition_value(field: str, apply_aliases: fields.ApplyAliases | None, statement: str = "rule") -> Condition:
    key, negated, items = split_condition(field)
    kind = _checked_kind(field, statement)
    if kind.values == "length":
        return Condition(key, False, _lengths(key, items[0]))
    if kind.values == "phrase":
        return Condition.among(key, [fields.phrase_value(item, apply_aliases) for item in items])
    return Condition.among(key, map(fields.name_value, items), negated)


def priority_value(field: str) -> int:
    _checked_kind(field, "rule")
    (number,) = split_condition(field).items
    return -fields.whole_number(number[1:]) if number.startswith("-") else fields.whole_number(number)


def context_value(field: str) -> str:
    """The value of a `key=value` field on a `test` line."""
    kind, (_, negated, items) = _checked_kind(field, "test"), split_condition(field)
    if negated or len(items) > 1:
        raise invalid("bad-condition", "a test gives one value for each condition", "write one test line for each")
    return fields.utterance_value(items[0]) if kind.values == "text" else fields.name_value(items[0])


def bad_condition(field: str, key: str, statement: str) -> RuleFileError:
    """Why a field with this key is refused on this kind of statement."""
    allowed = KEYS_OF[statement]
    if key in allowed:
        kind = ALL_KINDS[key]
        form = _FORMS[kind.values].format(key=key, choices=",".join(kind.choices))
        return invalid("bad-condition", f"{brief(field)} is not a valid condition", f"write {form}")
    choices = f"on a {statement} line, the conditions are {', '.join(allowed)}"
    if key in ALL_KINDS:
        return invalid("bad-condition", f"{brief(field)} cannot stand on this line", choices)
    return invalid("bad-condition", f"there is no condition {brief(key)}", did_you_mean(key, allowed) or choices)


def _checked_kind(field: str, statement: str) -> Kind:
    written = split_condition(field)
    if written.key not in KEYS_OF[statement] or not _has_form(written, kind := ALL_KINDS[written.key]):
        raise bad_condition(field, written.key, statement)
    return kind


def _has_form(written: Written, kind: Kind) -> bool:
    if written.negated and not kind.can_negate:
        return False
    if kind.values in _SINGLE_VALUES:
        return len(written.items) == 1 and bool(re.fullmatch(_SINGLE_VALUES[kind.values], written.items[0]))
    if kind.values == "phrase":
        return all(item.startswith('"') for item in written.items)
    return kind.values != "choice" or all(item in kind.choices for item in written.items)


def _lengths(key: str, text: str) -> tuple[int, int]:
    first, dash, last = text.removesuffix("+").partition("-")
    low = fields.whole_number(first)
    high = UNBOUNDED if text.endswith("+") else fields.whole_number(last) if dash else low
    if high < low:
        raise invalid("bad-range", f"{key}={brief(text)} runs backwards", f"write {key}={high}-{low}")
    return low, high
