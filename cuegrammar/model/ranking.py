"""The one rank key: of the rules that match, the one with the lowest key decides."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cuegrammar.model.rule import Conditions, Pattern, Rule


class RankKey(NamedTuple):
    """Fields in the order in which they count, negated where more is better; 0 where a strategy ignores one."""

    scored: bool
    priority: int
    weight: int  # vote: picks the line that is reported
    cascade_tokens: int
    lacks_after: bool  # cascade
    place: int  # cascade: in the speaker's `order` line
    predictivity: float
    counted: bool
    support: int  # the count
    tokens: int
    anchors: int
    condition_count: int
    act: str  # the last resort, from here on
    pattern: Pattern
    conditions: Conditions


PLACE_FIELD = RankKey._fields.index("place")
LAST_RESORT_FIELD = RankKey._fields.index("act")


def rank_key(strategy: str, order: Sequence[str] = ()) -> Callable[[Rule], RankKey]:
    """The key under a strategy, for a speaker whose `order` line lists these acts."""
    places = {act: place for place, act in enumerate(order)}
    is_cascade, is_vote = strategy == "cascade", strategy == "vote"

    def key(rule: Rule) -> RankKey:
        tokens, at_start, at_end = rule.pattern
        cascades = is_cascade and rule.predictivity is not None
        return RankKey(
            rule.predictivity is not None,
            -rule.priority,
            -(rule.weight or 0) if is_vote else 0,
            -len(tokens) if cascades else 0,
            cascades and rule.condition("after") is None,
            places.get(rule.act, len(places)) if cascades else 0,
            -(rule.predictivity or 0),
            rule.count is not None,
            -(rule.count or 0),
            -len(tokens),
            -(at_start + at_end),
            -len(rule.conditions),
            rule.act,
            rule.pattern,
            rule.conditions,
        )

    return key


def deciding_field(winner: RankKey, loser: RankKey) -> str:
    """The name of the first field in which two rules' keys differ."""
    return next(name for name, ours, theirs in zip(RankKey._fields, winner, loser, strict=True) if ours != theirs)
