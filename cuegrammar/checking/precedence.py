"""The rank key's verdict on two rules, over all the speakers for whom they can match."""

from collections.abc import Hashable
from functools import cache

from cuegrammar.model.ranking import LAST_RESORT_FIELD, PLACE_FIELD, rank_key
from cuegrammar.model.rule import Condition, Rule
from cuegrammar.model.ruleset import RuleSet


class Precedence:
    """For the live rules of a model that was read from a file."""

    def __init__(self, ruleset: RuleSet, strategy: str) -> None:
        key = rank_key(strategy)
        self._keys = {rule.line: key(rule) for rule in ruleset.live_rules}
        self.ranked = sorted(ruleset.live_rules, key=lambda rule: self._keys[rule.line])
        self._votes = strategy == "vote"
        orders = ruleset.orders if strategy == "cascade" else {}
        self._places = {role: {act: at for at, act in enumerate(acts)} for role, acts in orders.items()}
        self._leads = cache(self._leads_of)

    def can_silence(self, rule: Rule) -> bool:
        """Whether a rule that outranks another leaves it no say. Under vote, only a pin does."""
        return rule.pinned or not self._votes

    def level(self, rule: Rule) -> Hashable:
        """What two rules share if, `order` lines aside, only the last resort separates them."""
        return self._keys[rule.line][:LAST_RESORT_FIELD] if self.can_silence(rule) else rule.weight

    def may_beat(self, rival: Rule, rule: Rule) -> bool:
        """A quick test: if it fails, no rule that ranks below the rival beats the rule either."""
        first, second = self._keys[rival.line], self._keys[rule.line]
        return first[:PLACE_FIELD] <= second[:PLACE_FIELD] if self._places else first < second

    def always_beats(self, rival: Rule, rule: Rule) -> bool:
        first, second = self._keys[rival.line], self._keys[rule.line]
        if rule.pinned or first[:PLACE_FIELD] != second[:PLACE_FIELD]:
            return first < second
        leads = self._leads(rival.act, rule.act, rule.condition("speaker"))
        return all(lead > 0 or (lead == 0 and first < second) for lead in leads)

    def ties(self, rival: Rule, rule: Rule) -> bool:
        if self.level(rival) != self.level(rule):
            return False
        return rule.pinned or 0 in self._leads(rival.act, rule.act, rule.condition("speaker"))

    def _leads_of(self, first: str, second: str, speaker: Condition | None) -> set[int]:
        """By how many places one act is ahead of another, in each order that can apply to such a speaker."""
        plain = self._places.get(None, {})
        if speaker and not speaker.negated:
            orders = [self._places.get(role, plain) for role in speaker.values]
        else:
            barred = speaker.values if speaker else ()
            orders = [plain, *(places for role, places in self._places.items() if role not in barred)]
        return {places.get(second, len(places)) - places.get(first, len(places)) for places in orders}
