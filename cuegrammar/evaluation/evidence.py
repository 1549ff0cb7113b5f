"""What a corpus says about a rule: the utterances that it matches, with or without labels."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from cuegrammar.evaluation.running import Tagged, TaggedUtterance
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import is_given, role_of


@attrs.frozen
class Evidence:
    """The utterances that a rule matches, or that fall to a default."""

    act: str
    rule: Rule | None
    """None for a default."""
    matched: tuple[TaggedUtterance, ...] = attrs.field(repr=False)
    """In the corpus's order, each with the result that the whole file gives it."""

    @property
    def supporting(self) -> list[TaggedUtterance]:
        """Those labelled with the act."""
        return [row for row in self.matched if row.utterance.act == self.act]

    @property
    def opposing(self) -> list[TaggedUtterance]:
        """Those with another label."""
        return [row for row in self.matched if row.utterance.act not in (self.act, None)]

    @property
    def unlabelled(self) -> list[TaggedUtterance]:
        return [row for row in self.matched if row.utterance.act is None]


def evidence_for(rules: Sequence[Rule], ruleset: RuleSet, rows: Iterable[Tagged[Any]]) -> list[Evidence]:
    """What each rule matches among the rows of `tag_corpus`. It may be switched off, or not be in the file at all."""
    probes = tuple(attrs.evolve(rule, off=False, line=at) for at, rule in enumerate(rules))
    tracer = Tracer(attrs.evolve(ruleset, rules=probes), "max-predictivity")
    matched: list[list[TaggedUtterance]] = [[] for _ in rules]
    for row in rows:
        if not is_given(row.utterance):
            found = TaggedUtterance(row.utterance, row.result)
            for probe in tracer.contest(tracer.reread(row)).rules:
                matched[probe.line or 0].append(found)
    return [Evidence(rule.act, rule, tuple(found)) for rule, found in zip(rules, matched, strict=True)]


def evidence_for_default(act: str, ruleset: RuleSet, rows: Iterable[Tagged[Any]]) -> Evidence:
    undecided = (row for row in rows if row.result.line is None and not is_given(row.utterance))
    falling = (row for row in undecided if ruleset.default_for(role_of(row.utterance)) == act)
    return Evidence(act, None, tuple(TaggedUtterance(row.utterance, row.result) for row in falling))
