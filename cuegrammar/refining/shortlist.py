"""Finds the few edits that seem to put most of a corpus's errors right. It must cost little more than tagging does."""

from collections.abc import Iterator

import attrs
import numpy as np

from cuegrammar.comparing.diff import Change
from cuegrammar.learning.matrix.arrays import Integers, Mask, best_entries, ones_at, stacked
from cuegrammar.learning.matrix.conditions import conditions_to_try, where_holds
from cuegrammar.learning.matrix.counting import act_counts, tally
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.matching import rule_matrix
from cuegrammar.learning.matrix.phrases import find_phrases
from cuegrammar.learning.selective.plain_cues import is_context_alone
from cuegrammar.learning.selective.tuning import FEWEST_DIALOGUES, MANY_DIALOGUES
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import ANY, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.refining.guard import Guard
from cuegrammar.refining.standings import Standings
from cuegrammar.runtime.aliases import Aliases

_SAMPLE = 30_000  # rows; an edit that matters to a larger corpus shows in so many
_MOST_TOKENS = 3
_WEIGHED = 400  # rules, of those that would gain most if they always won
_ENOUGH_FOR_ANY = 200  # rows; fewer may be a sheet of errors alone, where a rule without a phrase would seem best
_WEIGHTS = (25, 50, 100, 200, 400)  # hundredths, from a nudge to as much as a learned line ever has
_DOUBT = 0.9  # an edit that fixes and breaks much may lead by luck; two fixes for one break still pass
_COST = 0.1  # in utterances, of each token and condition, so that of equals the plainest is offered


def shortlist(
    ruleset: RuleSet, data: Dataset, tags: Integers, settings: Settings, use_roles: bool, most: int
) -> Iterator[Change[Rule]]:
    """Lines to add or switch off, each the best once those before it are taken. `tags` are the file's own."""
    after = data.preceding(tags)
    in_sample = np.flatnonzero(np.cumsum(data.scored) <= _SAMPLE)
    sample, sample_after = data.select(in_sample), after[in_sample]
    live = ruleset.live_rules
    matrix = rule_matrix(live, sample, sample_after)
    matching = np.flatnonzero(np.diff(matrix.indptr))
    old = [live[at] for at in matching.tolist()]
    offered = _promising(ruleset, sample, tags[in_sample], settings, use_roles)
    offered = _with_support(offered, sample, sample_after, settings)
    rules = old + offered
    matrix = stacked([matrix[matching], rule_matrix(offered, sample, sample_after)])
    standings = Standings(ruleset, rules, len(old), matrix, sample, sample.scored.astype(float))
    weights = _WEIGHTS if ruleset.strategy == "vote" else (1,)
    moves = [(at, 0) for at in range(len(old))] + [(at, each) for at in range(len(old), len(rules)) for each in weights]

    def merit(move: tuple[int, int]) -> float:
        rule = rules[move[0]]
        size = len(rule.pattern.anchored) + len(rule.conditions) if move[1] else 0
        outcomes = standings.outcomes(*move)
        return float(outcomes.sum() - _DOUBT * np.count_nonzero(outcomes < 0) ** 0.5 - _COST * size)

    for _ in range(most):
        merits = {move: found for move in moves if (found := merit(move)) > 0}
        if not merits:
            return
        at, weight = max(merits, key=merits.__getitem__)
        moves = [move for move in merits if rules[move[0]].identity != rules[at].identity]
        standings.apply(at, weight)
        if not weight:
            yield Change("changed", rules[at], attrs.evolve(rules[at], off=True))
            continue
        rule = attrs.evolve(rules[at], weight=weight) if ruleset.strategy == "vote" else rules[at]
        if len(sample) < len(data):
            counts, totals = act_counts(rule_matrix([rule], data, after), data, data.scored)
            count = counts[0, data.acts.index(rule.act)]
            rule = Rule.counted(*rule.identity, int(count), int(totals[0]), rule.weight, ruleset.smoothing)
        yield Change("added", None, rule)


def _promising(ruleset: RuleSet, data: Dataset, tags: Integers, settings: Settings, use_roles: bool) -> list[Rule]:
    """Phrases of the errors, alone or with one condition, whose commonest act is right more often than the file."""
    is_wrong: Mask = data.scored & (tags != data.act)
    phrases = find_phrases(
        data, most_tokens=_MOST_TOKENS, most_parts=_MOST_TOKENS + 2, min_count=2, counted=is_wrong, barred=data.private
    )
    tried = conditions_to_try(data, data.scored, use_roles, settings.punctuation)
    conditions = [(), *((each,) for each in tried if each.key != "echo" or ruleset.format_version > 1)]  # to be pasted
    after = data.preceding(tags)
    groups = [where_holds(data, each[0], after) if each else data.scored for each in conditions]
    found = tally(phrases.matrix, groups, data, data.scored, min_count=2)
    if data.scored.sum() < _ENOUGH_FOR_ANY:
        found = found.where(found.cue != 0)
    right = phrases.matrix @ (np.array(groups) & data.scored & ~is_wrong).T.astype(np.float32)
    found = found.where(best_entries(found.count - right[found.cue, found.group] - _COST * (found.group > 0), _WEIGHED))
    respell, rules = Aliases(data.aliases, data.ignored).apply, []
    for pattern, group, act, count, total in zip(
        phrases.patterns(found.cue), *np.array(found[1:]).tolist(), strict=True
    ):
        is_silencing = pattern == ANY and (not group or is_context_alone(conditions[group]))
        if not is_silencing and respell(list(pattern.tokens)) == list(pattern.tokens):
            rule = Rule.counted(data.acts[act], pattern, conditions[group], count, total, smoothing=ruleset.smoothing)
            rules.append(rule)
    return [rule for rule, may in zip(rules, Guard(ruleset).may_add(rules), strict=True) if may]


def _with_support(rules: list[Rule], data: Dataset, after: Integers, settings: Settings) -> list[Rule]:
    """Where there are many dialogues, what only one or two say may be private."""
    named = np.bincount(data.dialogue) > 1
    if settings.keep_private or np.count_nonzero(named) < MANY_DIALOGUES:
        return rules
    by_dialogue = ones_at(np.arange(len(data)), data.dialogue, (len(data), len(named)))
    dialogues = np.diff((rule_matrix(rules, data, after) @ by_dialogue).indptr)
    return [rule for rule, count in zip(rules, dialogues.tolist(), strict=True) if count >= FEWEST_DIALOGUES]
