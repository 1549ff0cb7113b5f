"""Builds the model from a file's statements, and finds the errors that the grammar cannot."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeVar

from cuegrammar.model.rule import Conditions, Rule, in_canonical_order
from cuegrammar.model.ruleset import FORMAT_VERSION, STRATEGIES, Example, RuleSet
from cuegrammar.runtime.aliases import Aliases, runs_of, runs_overlap
from cuegrammar.syntax import fields
from cuegrammar.syntax.diagnostics import Fault, brief
from cuegrammar.syntax.limits import MAX_DISTINCT_VALUES, MAX_GROWING_SPELLINGS
from cuegrammar.syntax.parser import Statement, split_list

Value = TypeVar("Value")
_SETTINGS = ("strategy", "default", "alias", "order", "meta")


def missing_weight() -> Fault:
    hint = "add one after the numbers, as in 0.9 +1.5, or remove the numbers to pin the rule"
    return Fault("missing-weight", "under vote, a scored rule needs a weight", hint)


class Reader:
    """Takes statements in the file's order. A faulty statement is reported and left out of the model."""

    def __init__(self) -> None:
        self.faults: list[tuple[int, Fault]] = []
        self._line = 0
        self._statement = Statement("blank")
        self._begun = False
        self._act: str | None = None
        self._first_lines: dict[Hashable, int] = {}  # of each setting and identity
        self._distinct: dict[str, set[Any]] = {}
        self._strategy = STRATEGIES[0]
        self._defaults: dict[str | None, str] = {}
        self._orders: dict[str | None, tuple[str, ...]] = {}
        self._meta: dict[str, str] = {}
        self._aliases: list[tuple[str, ...]] = []
        self._spellings: dict[str, list[tuple[list[tuple[int, bool]], int]]] = {}
        self._growing_spellings: dict[str, list[tuple[list[tuple[int, bool]], int]]] = {}
        self._apply_aliases: fields.ApplyAliases | None = None
        self._declared: dict[str, None] = {}
        self._rules: list[Rule] = []
        self._tests: list[Example] = []
        self._known_conditions: dict[tuple[str, ...], tuple[Conditions, int | None]] = {}

    def read(self, line: int, statement: Statement) -> None:
        self._line, self._statement = line, statement
        kind, faults_before = statement.kind, len(self.faults)
        if not self._begun and kind != "version":
            self._report(
                Fault("missing-version", "a rule file starts with its format", "put `cues 1` on the first line")
            )
        try:
            if self._act is None:
                if kind in ("rule", "test"):
                    raise Fault("outside-act", f"this {kind} is under no act", "put an `act NAME` line above it")
            elif kind in _SETTINGS:
                self._report(Fault("late-setting", f"{kind} belongs in the header", "move it above the first act"))
            getattr(self, f"_read_{kind}")(statement.fields, faults_before)
        except Fault as fault:
            self._report(fault)
        self._begun = True

    def skip(self, keyword: str) -> None:
        """Pass over a line that did not parse, so that its absence is not reported too."""
        self._begun = True
        if keyword == "act":
            self._open_block(f"\0{len(self._declared)}")
        elif keyword == "default":
            self._defaults.setdefault(None, "")

    def finish(self) -> RuleSet:
        if not self._begun:
            self.faults.append((1, Fault("missing-version", "the file has no statements", "start it with `cues 1`")))
        if None not in self._defaults:
            hint = "add `default ACT` to the header: the act to give when no rule matches"
            line = self._first_lines.get(("cues",), 1)
            self.faults.append((line, Fault("missing-default", "there is no default act for all speakers", hint)))
        return RuleSet(
            strategy=self._strategy,
            defaults={None: "", **self._defaults},
            aliases=tuple(self._aliases),
            orders=self._orders,
            meta=self._meta,
            declared=tuple(self._declared),
            rules=tuple(self._rules),
            tests=tuple(self._tests),
        )

    def _report(self, fault: Fault) -> None:
        self.faults.append((self._line, fault))

    def _value(self, at: int, convert: Callable[..., Value], *arguments: Any) -> Value:
        """The value of a field; if it is faulty, the fault is reported and None stands in."""
        try:
            return convert(self._statement.fields[at], *arguments)
        except Fault as fault:
            fault.field = at
            self._report(fault)
            return None  # type: ignore[return-value]

    def _once(self, key: tuple[Any, ...], what: str, field: int = 0) -> None:
        first = self._first_lines.setdefault(key, self._line)
        if first != self._line:
            raise Fault("repeated-setting", f"{what} is already set on line {first}", "keep one of the two", field)

    def _count_distinct(self, what: str, values: Iterable[Any]) -> None:
        seen = self._distinct.setdefault(what, set())
        was_within = len(seen) <= MAX_DISTINCT_VALUES
        seen.update(values)
        if was_within and len(seen) > MAX_DISTINCT_VALUES:
            self._report(Fault("limit", f"the file has too many {what}", f"the limit is {MAX_DISTINCT_VALUES:,}"))

    def _read_version(self, texts: tuple[str, ...], _: int) -> None:
        self._once(("cues",), "the format")
        if self._begun:
            return  # the line above is reported
        version = self._value(1, fields.whole_number)
        if version == 0:
            raise Fault("bad-version", "there is no format 0", "write: cues 1", 1)
        if version and version > FORMAT_VERSION:
            message = f"this file is in format {version}, and this cuegrammar reads format {FORMAT_VERSION}"
            raise Fault("newer-version", message, "upgrade cuegrammar", 1)

    def _read_strategy(self, texts: tuple[str, ...], _: int) -> None:
        self._once(("strategy",), "the strategy")
        self._strategy = texts[1]

    def _read_meta(self, texts: tuple[str, ...], faults_before: int) -> None:
        key = self._value(1, fields.name_value)
        values = [self._value(at, fields.string_value) if text[0] == '"' else text for at, text in enumerate(texts)]
        if len(self.faults) == faults_before:
            self._once(("meta", key), f"meta {brief(key)}", 1)
            self._meta[key] = " ".join(values[2:])

    def _read_default(self, texts: tuple[str, ...], _: int) -> None:
        act = self._value(1, fields.name_value)
        self._count_distinct("acts", [act])
        for role in self._roles_of_setting():
            self._defaults[role] = act

    def _read_order(self, texts: tuple[str, ...], _: int) -> None:
        acts = tuple(self._value(1, fields.names_value) or ())
        if len(set(acts)) < len(acts):
            self._report(Fault("repeated-setting", "an act stands twice in this order", "keep one of the two", 1))
        for role in self._roles_of_setting():
            self._orders[role] = acts

    def _roles_of_setting(self) -> Iterator[str | None]:
        kind, texts = self._statement.kind, self._statement.fields
        if len(texts) == 2:
            self._once((kind, None), f"the {kind}")
            yield None
        elif texts[2].startswith("speaker!="):
            hint = f"name the speakers; the {kind} line with no speaker serves all others"
            raise Fault("bad-condition", f"speaker!= cannot stand on a {kind} line", hint, 2)
        elif condition := self._value(2, fields.condition_value, None):
            self._count_distinct("roles", condition.values)
            for role in condition.values:
                self._once((kind, role), f"the {kind} for {brief(role)}", 2)
                yield role

    def _read_alias(self, texts: tuple[str, ...], faults_before: int) -> None:
        spellings = tuple(self._value(at, fields.spelling_value) for at in range(1, len(texts)))
        if len(self.faults) > faults_before:
            return
        if "+" in spellings[0]:
            raise Fault("bad-alias", "the first spelling cannot have a +", "put the plain spelling first", 1)
        for at, spelling in enumerate(spellings, 1):
            if (other := self._claim(spelling, at)) != self._line:
                message = f"{brief(texts[at])} is also claimed by the alias on line {other}"
                raise Fault("alias-clash", message, "join the two lines, or drop one spelling", at)
        self._aliases.append(spellings)

    def _claim(self, spelling: str, field: int) -> int:
        """The line that first claimed a token which this spelling fits."""
        letters, runs = runs_of(spelling)
        grows = "+" in spelling
        if grows:
            growing = self._distinct.setdefault("growing spellings", set())
            growing.add((self._line, field))
            if len(growing) > MAX_GROWING_SPELLINGS:
                raise Fault("limit", "too many spellings have a +", f"the limit is {MAX_GROWING_SPELLINGS:,}", field)
        for other_runs, line in (self._spellings if grows else self._growing_spellings).get(letters, ()):
            if line != self._line and runs_overlap(runs, other_runs):
                return line
        self._spellings.setdefault(letters, []).append((runs, self._line))
        if grows:
            self._growing_spellings.setdefault(letters, []).append((runs, self._line))
        return self._first_lines.setdefault(("alias", spelling), self._line)

    def _read_act(self, texts: tuple[str, ...], _: int) -> None:
        self._open_block(self._value(1, fields.name_value) or f"\0{len(self._declared)}")

    def _open_block(self, act: str) -> None:
        if self._act is None and self._aliases:
            self._apply_aliases = Aliases(self._aliases).apply
        self._act = act
        self._declared[act] = None
        self._count_distinct("acts", [act])

    def _read_rule(self, texts: tuple[str, ...], faults_before: int) -> None:
        types, value = (*self._statement.types, ""), self._value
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
            elif self._strategy == "vote" and not off:
                self._report(missing_weight())
        conditions, priority = self._known_conditions.get(texts[at:]) or self._read_conditions(at)
        if scored and priority is not None:
            hint = "remove the numbers to pin the rule, or remove priority="
            raise Fault("scored-priority", "only a pinned rule has a priority", hint, types.index("PRIORITY"))
        if len(self.faults) > faults_before:
            return
        act = self._act or ""
        if not off and (first := self._first_lines.setdefault((act, pattern, conditions), self._line)) != self._line:
            raise Fault("duplicate-rule", f"the same rule is on line {first}", "remove one, or switch one off")
        self._rules.append(
            Rule(act, pattern, conditions, predictivity, count, total, weight, priority or 0, off, self._line)
        )

    def _read_conditions(self, first: int) -> tuple[Conditions, int | None]:
        faults_before = len(self.faults)
        conditions, priority = [], None
        for at, key in self._keyed_fields(first):
            if key == "priority":
                priority = self._value(at, fields.priority_value)
            elif condition := self._value(at, fields.condition_value, self._apply_aliases):
                conditions.append(condition)
                if key in ("speaker", "after"):
                    self._count_distinct("roles" if key == "speaker" else "acts", condition.values)
                else:
                    self._count_distinct("words= ranges" if key == "words" else "lists of phrases", [condition.values])
        read = in_canonical_order(conditions), priority
        if len(self.faults) == faults_before:
            self._known_conditions[self._statement.fields[first:]] = read
        return read

    def _keyed_fields(self, first: int) -> Iterator[tuple[int, str]]:
        seen = set()
        for at, text in enumerate(self._statement.fields[first:], first):
            key = text.partition("=")[0].rstrip("!")
            if key in seen:
                hint = "keep one; a list such as after=x,y allows several values"
                raise Fault("repeated-condition", f"{key} stands twice on this line", hint, at)
            seen.add(key)
            yield at, key

    def _read_test(self, texts: tuple[str, ...], faults_before: int) -> None:
        text = self._value(1, fields.string_value)
        self._value(1, lambda _: fields.tokens_of(text or ""))
        context = {key: self._value(at, _single_value) for at, key in self._keyed_fields(2)}
        if len(self.faults) == faults_before:
            self._tests.append(Example(self._act or "", text, **context, line=self._line))


def _single_value(field: str) -> str:
    operator, _, text = field.partition("=")
    if operator.endswith("!") or len(split_list(text)) > 1:
        raise Fault("bad-condition", "a test gives one value for each condition", "write one test line for each")
    return fields.name_value(text)
