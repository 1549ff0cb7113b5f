"""Puts into words why one rule lost to another."""

from cuegrammar.model.ranking import deciding_field, rank_key
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet

_REASONS = {
    "scored": "the winner is pinned",
    "priority": "lower priority",
    "weight": "lower weight",
    "cascade_tokens": "fewer tokens, and the cascade tries longer phrases first",
    "lacks_after": "no after= condition, which the cascade tries first",
    "place": "its act is later in the order line",
    "predictivity": "lower predictivity",
    "counted": "equal predictivity, and a line with no count goes first",
    "support": "equal predictivity, lower count",
    "tokens": "otherwise equal, fewer tokens",
    "anchors": "otherwise equal, fewer anchors",
    "condition_count": "otherwise equal, fewer conditions",
    "act": "a tie; the last resort is the act's name",
    "pattern": "a tie; the last resort is the order of phrases",
    "conditions": "a tie; the last resort is the order of conditions",
}


def why_lost(loser: Rule, winner: Rule, ruleset: RuleSet, strategy: str, role: str | None) -> str:
    key = rank_key(strategy, ruleset.order_for(role))
    return _REASONS[deciding_field(key(winner), key(loser))]
