"""Reads the settings: the statements that stand before the first `act`."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from cuegrammar.model.ruleset import FORMAT_VERSION, STRATEGIES
from cuegrammar.runtime.aliases import runs_of, runs_overlap
from cuegrammar.syntax import fields
from cuegrammar.syntax.conditions import condition_value, split_condition
from cuegrammar.syntax.cursor import Cursor
from cuegrammar.syntax.diagnostics import brief
from cuegrammar.syntax.limits import MAX_GROWING_SPELLINGS, MAX_ORDER_PLACES

_Claim = tuple[list[tuple[int, bool]], int]  # a spelling's runs, and its line


class _Claims:
    """Finds the line that already claims tokens which a new spelling fits.

    Spellings are filed by their letters without repeats, since only those with the same letters can overlap.
    """

    def __init__(self) -> None:
        self._first_lines: dict[str, int] = {}
        self._all: defaultdict[str, list[_Claim]] = defaultdict(list)
        self._growing: defaultdict[str, list[_Claim]] = defaultdict(list)

    def claim(self, spelling: str, line: int) -> int:
        """The line that owns the spelling's tokens: this one, unless there is a clash."""
        letters, runs = runs_of(spelling)
        grows = "+" in spelling
        for other_runs, other_line in (self._all if grows else self._growing).get(letters, ()):
            if other_line != line and runs_overlap(runs, other_runs):
                return other_line
        self._all[letters].append((runs, line))
        if grows:
            self._growing[letters].append((runs, line))
        return self._first_lines.setdefault(spelling, line)


class Header:
    """Each `read_` method takes the fields of the cursor's statement."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.version: int | None = None
        self.version_line = 1
        self.smoothing = 0
        self.strategy = STRATEGIES[0]
        self.defaults: dict[str | None, str] = {}
        self.orders: dict[str | None, tuple[str, ...]] = {}
        self.meta: dict[str, str] = {}
        self.aliases: list[tuple[str, ...]] = []
        self.ignored: dict[str, None] = {}
        self._ignore_line = 0  # the first, which claims the spellings of all
        self._first_lines: dict[Hashable, int] = {}
        self._claims = _Claims()
        self._growing_spellings = self._order_places = 0

    def read_version(self, _: tuple[str, ...]) -> None:
        self._once("cues", "the format")
        self.version_line = self._cursor.line
        self.version = version = self._cursor.value(1, fields.whole_number)
        if version == 0:
            raise self._cursor.refusal("bad-version", "there is no format 0", "write: cues 1", 1)
        if version and version > FORMAT_VERSION:
            message = f"this file is in format {version}, and this cuegrammar reads up to format {FORMAT_VERSION}"
            raise self._cursor.refusal("newer-version", message, "upgrade cuegrammar", 1)

    def read_strategy(self, texts: tuple[str, ...]) -> None:
        self._once("strategy", "the strategy")
        self.strategy = texts[1]

    def read_smoothing(self, _: tuple[str, ...]) -> None:
        self._once("smoothing", "the smoothing")
        self.smoothing = self._cursor.value(1, fields.whole_number) or 0

    def read_meta(self, texts: tuple[str, ...]) -> None:
        value = self._cursor.value
        key = value(1, fields.name_value)
        parts = [value(at, fields.string_value) if text[0] == '"' else text for at, text in enumerate(texts[2:], 2)]
        if not self._cursor.at_fault:
            self._once(("meta", key), f"meta {brief(key)}", 1)
            self.meta[key] = " ".join(parts)

    def read_default(self, texts: tuple[str, ...]) -> None:
        act = self._cursor.value(1, fields.name_value) or ""
        self._cursor.count_distinct("acts", [act])
        if len(texts) > 2 and split_condition(texts[2]).key != "speaker":
            self.defaults.setdefault(None, "")  # it may be the plain one, so that is not reported as missing too
        for role in self._roles(texts):
            self.defaults[role] = act

    def read_order(self, texts: tuple[str, ...]) -> None:
        acts = tuple(self._cursor.value(1, fields.names_value) or ())
        self._cursor.count_distinct("acts", acts)
        if len(set(acts)) < len(acts):
            self._cursor.report("repeated-setting", "an act stands twice in this order", "keep one of them", 1)
        for role in self._roles(texts):
            self._order_places += len(acts)
            if self._order_places > MAX_ORDER_PLACES:
                hint = f"the limit is {MAX_ORDER_PLACES:,} acts, counted once for each speaker"
                raise self._cursor.refusal("limit", "the order lines are too long", hint)
            self.orders[role] = acts

    def read_alias(self, texts: tuple[str, ...]) -> None:
        cursor = self._cursor
        spellings = tuple(cursor.value(at, fields.spelling_value) for at in range(1, len(texts)))
        if cursor.at_fault:
            return
        if "+" in spellings[0]:
            raise self._cursor.refusal(
                "bad-alias", "the first spelling cannot have a +", "put the plain spelling first", 1
            )
        self._claim(spellings, cursor.line)
        self.aliases.append(spellings)

    def read_ignore(self, texts: tuple[str, ...]) -> None:
        cursor = self._cursor
        spellings = tuple(cursor.value(at, fields.spelling_value) for at in range(1, len(texts)))
        if not cursor.at_fault:
            self._ignore_line = self._ignore_line or cursor.line
            self._claim(spellings, self._ignore_line)
            self.ignored |= dict.fromkeys(spellings)

    def _claim(self, spellings: tuple[str, ...], claimant: int) -> None:
        for at, spelling in enumerate(spellings, 1):
            self._growing_spellings += "+" in spelling
            if "+" in spelling and self._growing_spellings > MAX_GROWING_SPELLINGS:
                raise self._cursor.refusal(
                    "limit", "too many spellings have a +", f"the limit is {MAX_GROWING_SPELLINGS:,}", at
                )
            if (owner := self._claims.claim(spelling, claimant)) == claimant:
                continue
            rival = "an ignore line" if owner == self._ignore_line else f"the alias on line {owner}"
            hint = "join the two lines, or drop one spelling"
            if self._ignore_line in (owner, claimant):
                hint = "a spelling is either rewritten or ignored: drop it from one line"
            message = f"{brief(self._cursor.statement.fields[at])} is also claimed by {rival}"
            raise self._cursor.refusal("alias-clash", message, hint, at)

    def _roles(self, texts: tuple[str, ...]) -> Iterator[str | None]:
        """The roles that a `default` or `order` line is for; None if it names no speaker."""
        kind = texts[0]
        if len(texts) == 2:
            self._once((kind, None), f"the {kind}")
            yield None
        elif condition := self._cursor.value(2, condition_value, None, kind):
            if condition.negated:
                hint = f"name the speakers; the {kind} line with no speaker serves all others"
                raise self._cursor.refusal("bad-condition", f"speaker!= cannot stand on the {kind} line", hint, 2)
            self._cursor.count_distinct("roles", condition.names)
            for role in condition.names:
                self._once((kind, role), f"the {kind} for {brief(role)}", 2)
                yield role

    def _once(self, setting: Hashable, what: str, field: int = 0) -> None:
        first = self._first_lines.setdefault(setting, self._cursor.line)
        if first != self._cursor.line:
            raise self._cursor.refusal(
                "repeated-setting", f"{what} is already set on line {first}", "keep one of the two", field
            )
