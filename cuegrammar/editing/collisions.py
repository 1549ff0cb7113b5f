"""Settles the lines that an edit is about to give one identity, by joining acts or spellings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import attrs

from cuegrammar.editing.draft import Draft
from cuegrammar.editing.lines import renumbered, with_fields
from cuegrammar.model.conditions import Conditions
from cuegrammar.model.overlap import can_meet, contains
from cuegrammar.model.ranking import rank_key
from cuegrammar.model.rule import Identity, Pattern, Rule


def settle_collisions(draft: Draft, coming: Mapping[Rule, Identity]) -> None:
    """Leave one live line for each identity that these rules are to have.

    The user's lines come before learned ones. Of two that differ, the one that would lose is switched off.
    """
    groups: dict[Identity, list[Rule]] = defaultdict(list)
    for rule, identity in coming.items():
        groups[identity].append(rule)
    for identity, rules in groups.items():
        if len({rule.identity for rule in rules}) == 1:
            continue
        learned = [rule for rule in rules if rule.learned]
        if len(learned) == len(rules):
            kept = max(learned, key=lambda rule: (rule.identity == identity, rule.total))
            draft.replace(kept.line or 0, renumbered(draft.document, _with_pooled_counts(kept, learned)))
            learned.remove(kept)
        for rule in learned:
            draft.drop(rule.line or 0)
        _keep_the_best(draft, [rule for rule in rules if not (rule.learned or rule.off)], identity)


def _keep_the_best(draft: Draft, own: Sequence[Rule], identity: Identity) -> None:
    key = rank_key(draft.document.ruleset.strategy)
    joined = [
        attrs.evolve(rule, **identity._asdict()) for rule in sorted(own, key=lambda rule: rule.identity != identity)
    ]
    ranked = sorted(joined, key=key)
    for rule in ranked[1:]:
        line = rule.line or 0
        if rule == ranked[0]:
            draft.drop(line)
        else:
            draft.replace(line, with_fields(draft.document, line, ["off", *draft.document.statements[line - 1].fields]))


def _with_pooled_counts(kept: Rule, learned: Sequence[Rule]) -> Rule:
    """Lines of several acts share one total; lines that counted other utterances add theirs."""
    by_matches: dict[tuple[Pattern, Conditions], list[Rule]] = defaultdict(list)
    for rule in sorted(learned, key=lambda rule: -(rule.total or 0)):
        by_matches[rule.pattern, rule.conditions].append(rule)
    pooled: list[Rule] = []
    count = total = 0
    for first, *others in by_matches.values():
        if not any(_counted_twice(first, earlier) for earlier in pooled):
            pooled.append(first)
            shares = [first.count or 0, *(rule.count or 0 for rule in others if rule.total == first.total)]
            count += min(sum(shares), first.total or 0)
            total += first.total or 0
    # Weights are log-odds: the joined act is about as likely as the likelier of its parts.
    weights = [rule.weight for rule in by_matches[pooled[0].pattern, pooled[0].conditions] if rule.weight is not None]
    counted = Rule.counted(*kept.identity, count, total, max(weights, default=None), kept.smoothing)
    return attrs.evolve(counted, line=kept.line)


def _counted_twice(first: Rule, second: Rule) -> bool:
    shorter, longer = sorted((first.pattern.tokens, second.pattern.tokens), key=len)
    return contains(longer, shorter) and can_meet(first, second)
