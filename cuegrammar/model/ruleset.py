"""A whole rule file as data."""

from collections.abc import Mapping

import attrs

from cuegrammar.model.rule import Rule
from cuegrammar.runtime.context import fold_name

FORMAT_VERSION = 2  # the newest
STRATEGIES = ("max-predictivity", "cascade", "vote")


@attrs.frozen
class Example:
    """A `test` line: this utterance, in this context, should get this act; if `negated`, any other."""

    act: str
    text: str
    speaker: str | None = None
    after: str | None = None
    turn: str | None = None
    previous: str | None = attrs.field(default=None, kw_only=True)  # the text of the preceding utterance
    negated: bool = attrs.field(default=False, kw_only=True)
    line: int | None = attrs.field(default=None, eq=False)


@attrs.frozen(kw_only=True)
class RuleSet:
    """Settings by speaker are keyed by the folded role, with None for the line that names no speaker."""

    defaults: Mapping[str | None, str]
    strategy: str = STRATEGIES[0]
    smoothing: int = 0
    aliases: tuple[tuple[str, ...], ...] = ()  # a spelling is its folded tokens, joined by one space
    ignored: tuple[str, ...] = ()  # spellings
    orders: Mapping[str | None, tuple[str, ...]] = attrs.field(factory=dict)
    meta: Mapping[str, str] = attrs.field(factory=dict)
    declared: tuple[str, ...] = ()  # the acts that have a block, in the file's order
    rules: tuple[Rule, ...] = ()  # `off` lines too
    tests: tuple[Example, ...] = ()

    @property
    def live_rules(self) -> list[Rule]:
        return [rule for rule in self.rules if not rule.off]

    @property
    def acts(self) -> tuple[str, ...]:
        """Every act that the file declares or can give."""
        return tuple(dict.fromkeys((*self.declared, *(rule.act for rule in self.rules), *self.defaults.values())))

    @property
    def roles(self) -> set[str]:
        """Every role that a live rule or a setting names."""
        return {role for role in (*self.defaults, *self.orders) if role is not None} | self.values_asked("speaker")

    @property
    def format_version(self) -> int:
        """The oldest format that can say all this."""
        has_addition = (
            self.smoothing
            or self.ignored
            or any(" " in spelling for spellings in self.aliases for spelling in spellings)
            or any(test.negated or test.previous is not None for test in self.tests)
        )
        distinct = {rule.conditions for rule in self.rules}
        return max([2 if has_addition else 1, *(each.kind.format_version for asked in distinct for each in asked)])

    def values_asked(self, key: str) -> set[str]:
        """The values that live rules name in conditions with this key."""
        distinct = {rule.conditions for rule in self.rules if not rule.off}
        return {value for conditions in distinct for each in conditions if each.key == key for value in each.values}

    def default_for(self, role: str | None) -> str:
        return self.defaults.get(role and fold_name(role), self.defaults[None])

    def order_for(self, role: str | None) -> tuple[str, ...]:
        return self.orders.get(role and fold_name(role), self.orders.get(None, ()))
