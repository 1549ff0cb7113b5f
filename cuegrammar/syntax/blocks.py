"""Reads the blocks: `act` lines, and the rules and tests under them."""

from collections.abc import Hashable, Iterator

from cuegrammar.model.rule import Conditions, Rule, in_canonical_order
from cuegrammar.model.ruleset import Example
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.syntax import fields
from cuegrammar.syntax.conditions import PRIORITY, condition_value, conditions_in, context_value, priority_value
from cuegrammar.syntax.cursor import Cursor
from cuegrammar.syntax.diagnostics import Diagnostic
from cuegrammar.syntax.header import Header

# The types of value of which a file may hold only so many, as a message names them.
_LIMITED = {"role": "roles", "act": "acts", "length": "words= ranges", "phrase": "lists of phrases"}


def missing_weight() -> Diagnostic:
    hint = "add one after the numbers, as in 0.9 +1.5, or remove the numbers to pin the rule"
    return Diagnostic("missing-weight", "under vote, a scored rule needs a weight", hint)


class Blocks:
    """Each `read_` method takes the fields of the cursor's statement."""

    def __init__(self, cursor: Cursor, header: Header) -> None:
        self._cursor, self._header = cursor, header
        self.act = ""  # of the open block
        self.declared: dict[str, None] = {}
        self.rules: list[Rule] = []
        self.tests: list[Example] = []
        self._apply_aliases: fields.ApplyAliases | None = None
        self._identities: dict[Hashable, int] = {}  # the line of each live rule
        self._known_conditions: dict[tuple[str, ...], tuple[Conditions, int | None]] = {}

    def read_act(self, _: tuple[str, ...]) -> None:
        self.open(self._cursor.value(1, fields.name_value))

    def open(self, act: str | None) -> None:
        """Begin a block. One whose name is faulty gets a name of its own, so that its rules repeat no others."""
        if not self.act and (self._header.aliases or self._header.ignored):
            self._apply_aliases = Aliases(self._header.aliases, tuple(self._header.ignored)).apply
        self.act = act or f"\0{len(self.declared)}"
        self.declared[self.act] = None
        self._cursor.count_distinct("acts", [self.act])

    def read_rule(self, texts: tuple[str, ...]) -> None:
        cursor = self._cursor
        types, value, line = (*cursor.statement.types, ""), cursor.value, cursor.line
        off = types[0] == "OFF"
        pattern = value(off, fields.pattern_value, self._apply_aliases)
        at = off + 1
        predictivity = count = total = weight = None
        if scored := types[at] == "PREDICTIVITY":
            predictivity = value(at, fields.predictivity_value)
            at += 1
            if types[at] == "COUNT":
                count, total = value(at, fields.count_value) or (None, None)
                at += 1
            if types[at] == "WEIGHT":
                weight = value(at, fields.weight_value)
                at += 1
            elif self._header.strategy == "vote" and not off:
                cursor.errors.append(cursor.diagnose(line, missing_weight(), 0))
        conditions, priority = self._known_conditions.get(texts[at:]) or self._read_conditions(at)
        if scored and priority is not None:
            hint = "remove the numbers to pin the rule, or remove priority="
            at = next(at for at, each in conditions_in(cursor.statement) if each.kind is PRIORITY)
            raise cursor.refusal("scored-priority", "only a pinned rule has a priority", hint, at)
        if cursor.at_fault:
            return
        if not off and (first := self._identities.setdefault((self.act, pattern, conditions), line)) != line:
            hint = "remove one, or switch one off"
            if self._apply_aliases and total:
                hint += ". If a new alias or ignore line did this, take it out and add it with `cuegrammar edit`"
            raise cursor.refusal("duplicate-rule", f"the same rule is on line {first}", hint)
        numbers = predictivity, count, total, weight, priority or 0
        self.rules.append(Rule(self.act, pattern, conditions, *numbers, off, line, self._header.smoothing))

    def read_test(self, _: tuple[str, ...]) -> None:
        cursor = self._cursor
        negated = cursor.statement.types[1] == "NOT"
        text = cursor.value(1 + negated, fields.utterance_value)
        context = {key: cursor.value(at, context_value) for at, key in self._keys()}
        if not cursor.at_fault:
            self.tests.append(Example(self.act, text, **context, negated=negated, line=cursor.line))

    def _read_conditions(self, first: int) -> tuple[Conditions, int | None]:
        cursor = self._cursor
        conditions, priority = [], None
        for at, key in self._keys():
            if key == "priority":
                priority = cursor.value(at, priority_value)
            elif condition := cursor.value(at, condition_value, self._apply_aliases):
                conditions.append(condition)
                if counted := _LIMITED.get(condition.kind.values):
                    cursor.count_distinct(counted, condition.names or [condition.values])
        read = in_canonical_order(conditions), priority
        if not cursor.at_fault:
            self._known_conditions[cursor.statement.fields[first:]] = read
        return read

    def _keys(self) -> Iterator[tuple[int, str]]:
        cursor, seen = self._cursor, set()
        for at, (key, _, _) in conditions_in(cursor.statement):
            if key in seen:
                hint = "keep one; a list such as after=x,y allows several values"
                raise cursor.refusal("repeated-condition", f"{key} stands twice on this line", hint, at)
            seen.add(key)
            yield at, key
