"""Ranks a model's rules into the tables that the runtime reads."""

from collections.abc import Mapping

from cuegrammar.model.ranking import PLACE_FIELD, rank_key
from cuegrammar.model.rule import Condition, Conditions, Rule
from cuegrammar.model.ruleset import STRATEGIES, RuleSet
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tables import START, Row, Tables
from cuegrammar.runtime.tagger import Tagger
from cuegrammar.syntax.blocks import missing_weight
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import rule_text


def checked_strategy(strategy: str) -> str:
    if strategy not in STRATEGIES:
        raise CuegrammarError(f"there is no strategy {strategy!r}; choose from {', '.join(STRATEGIES)}")
    return strategy


def runnable(document: Document, strategy: str | None = None) -> RuleSet:
    """A document's model, once it is known to run under this strategy. Errors name their lines."""
    if unweighted := _unweighted(document.ruleset, strategy):
        raise RuleFileError(document.diagnose(rule.line or 1, missing_weight()) for rule in unweighted)
    return document.ruleset


def _unweighted(ruleset: RuleSet, strategy: str | None) -> list[Rule]:
    if (strategy or ruleset.strategy) != "vote":
        return []
    return [rule for rule in ruleset.live_rules if not rule.pinned and rule.weight is None]


def compile_tables(ruleset: RuleSet, strategy: str | None = None) -> tuple[Tables, list[Rule]]:
    """The tables, and the rule behind each row. The rows of the defaults follow those of the rules."""
    strategy = checked_strategy(strategy or ruleset.strategy)
    if unweighted := _unweighted(ruleset, strategy):
        raise CuegrammarError(f"{rule_text(unweighted[0])}: {missing_weight().message}")
    orders = dict(ruleset.orders) if strategy == "cascade" else {}
    key = rank_key(strategy)
    rules = sorted(ruleset.live_rules, key=key)
    conditions: dict[Conditions, int] = {}
    tiers: dict[tuple[object, ...], int] = {}
    rows = [
        Row(
            rule.pattern.anchored,
            conditions.setdefault(rule.conditions, len(conditions)),
            rule.act,
            1.0 if rule.predictivity is None else rule.predictivity,
            "pinned" if rule.predictivity is None else "rule",
            rule.line,
            tiers.setdefault(key(rule)[:PLACE_FIELD], len(tiers)) if orders else 0,
            int(rule.weight or 0),
        )
        for rule in rules
    ]
    # A default is a rule for every utterance that all others outrank.
    for role, act in sorted(ruleset.defaults.items(), key=lambda default: default[0] is None):
        only = () if role is None else (Condition.among("speaker", [role]),)
        rows.append(
            Row((START,), conditions.setdefault(only, len(conditions)), act, 0.0, "default", None, len(tiers), 0)
        )
    return Tables(
        strategy, ruleset.aliases, orders, list(conditions), rows, ruleset.ignored, acts_named(ruleset)
    ), rules


def acts_named(ruleset: RuleSet) -> tuple[str, ...]:
    """Every act that a file names, also those that it can only follow, such as a bot's own."""
    distinct = {rule.conditions for rule in ruleset.rules}
    followed = {act for conditions in distinct for each in conditions if each.key == "after" for act in each.values}
    ordered = {act for acts in ruleset.orders.values() for act in acts}
    tested = {act for test in ruleset.tests for act in (test.act, test.after) if act is not None}
    return tuple(sorted({*ruleset.acts, *followed, *ordered, *tested}))


def compile_tagger(
    ruleset: RuleSet, strategy: str | None = None, min_confidence: float = 0.0, roles: Mapping[str, str] | None = None
) -> Tagger:
    return Tagger(compile_tables(ruleset, strategy)[0], min_confidence, roles)
