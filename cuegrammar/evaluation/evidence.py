"""What a corpus says about the rule behind a decision."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from cuegrammar.evaluation.running import Tagged
from cuegrammar.evaluation.trace import Trace, Tracer
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import is_scored, role_of


class Evidence(NamedTuple):
    supporting: list[Tagged[Any]]  # labelled with the act that was given
    opposing: list[Tagged[Any]]


def evidence_for(trace: Trace, ruleset: RuleSet, rows: Iterable[Tagged[Any]]) -> Evidence:
    """The labelled rows of `tag_corpus` that the winning rule matches; with no winner, those that get this default."""
    if trace.winner:
        act = trace.winner.rule.act
        alone = Tracer(attrs.evolve(ruleset, rules=(trace.winner.rule,)), "max-predictivity")
        bearing = (row for row in scored(rows) if alone.retrace(row).matches)
    else:
        act = ruleset.default_for(trace.role)
        undecided = (row for row in scored(rows) if row.result.line is None)
        bearing = (row for row in undecided if ruleset.default_for(role_of(row.utterance)) == act)
    evidence = Evidence([], [])
    for row in bearing:
        (evidence.supporting if row.utterance.act == act else evidence.opposing).append(row)
    return evidence


def scored(rows: Iterable[Tagged[Any]]) -> Iterator[Tagged[Any]]:
    return (row for row in rows if is_scored(row.utterance))
