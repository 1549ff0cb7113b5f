"""Packs findings for the page's scripts. Long lists go by column, which is compact and quick to parse."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from cuegrammar.model.rule import Rule
from cuegrammar.report.findings import Findings, Misread
from cuegrammar.syntax.printer import condition_field, pattern_field

_RULE_COLUMNS = ("decider", "act", "cue", "predictivity", "weight", "wins")


def page_data(findings: Findings) -> dict[str, Any]:
    ruleset, wins = findings.ruleset, findings.wins
    rules: list[tuple[object, ...]] = [
        (act, act, "default", 0, None, wins[act]) for act in dict.fromkeys(ruleset.defaults.values())
    ]
    rules += (
        (rule.line, rule.act, _cue(rule), rule.predictivity, rule.weight, wins[rule.line or 0])
        for rule in ruleset.live_rules
    )
    return {
        "strategy": findings.strategy,
        "minConfidence": findings.min_confidence,
        "acts": [{"act": act, **attrs.asdict(score)} for act, score in findings.scores.acts.items()],
        "confusions": [
            {"label": label, "tag": tag, "count": n} for (label, tag), n in findings.scores.confusions.items()
        ],
        "curve": [point._asdict() for point in findings.curve.points()],
        "rules": _by_column(_RULE_COLUMNS, rules),
        "misreads": _by_column(Misread._fields, findings.misreads),
    }


def _cue(rule: Rule) -> str:
    return " ".join([pattern_field(rule.pattern), *map(condition_field, rule.conditions)])


def _by_column(names: Iterable[str], rows: Sequence[tuple[object, ...]]) -> dict[str, list[object]]:
    return {name: [row[at] for row in rows] for at, name in enumerate(names)}
