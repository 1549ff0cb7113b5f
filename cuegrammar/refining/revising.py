"""Works out what could change in a file. The rules on offer are those that a learner finds in the corpus afresh."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import attrs
import numpy as np

from cuegrammar.comparing.diff import Change
from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, entries_at, stacked
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.matching import rule_matrix
from cuegrammar.learning.matrix.measuring import engine_tags
from cuegrammar.learning.published.learner import PresetLearner
from cuegrammar.learning.selective.learner import SelectiveLearner
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Identity, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.refining.guard import Guard, applied, shadowing
from cuegrammar.refining.standings import Standings, act_numbers
from cuegrammar.runtime.context import ENDINGS
from cuegrammar.syntax.limits import MAX_LINES

# How far a change must be from an even split of fixes and breaks, in standard deviations. The last lets three fixes
# and no break pass. Held-out dialogues choose among them.
EVIDENCE = (3.0, 2.2, 1.6)
_ROUNDS = 4  # one change can make room for another, but after a few rounds hardly any does

Changes = list[Change[Rule]]
Kept = list[Rule | None]  # what becomes of each learned line; None if it is dropped


class Scope(NamedTuple):
    """What an update may do, besides adding lines."""

    smoothing: int
    drops: bool = False
    recounts: bool = False
    most: int = MAX_LINES  # lines added or dropped


class Reviser:
    def __init__(self, ruleset: RuleSet, data: Dataset, settings: Settings, use_roles: bool) -> None:
        self._ruleset, self._data, self._settings, self._use_roles = ruleset, data, settings, use_roles
        self.guard = Guard(ruleset)
        self.learned = [rule for rule in ruleset.rules if rule.learned]
        self._own = [rule for rule in ruleset.live_rules if not rule.learned]
        self.tags = engine_tags(ruleset, data, np.ones(len(data), bool))
        # As in learning, some rows stand a second time without their final marks, which typed text often lacks.
        self._source = np.r_[: len(data), : round(len(data) * (settings.bare_weight or 0))]
        self._is_copy = np.arange(len(self._source)) >= len(data)
        rows = data.select(self._source)
        self._rows = attrs.evolve(rows, end=np.where(self._is_copy, ENDINGS.index("open"), rows.end))
        self._after = data.preceding(self.tags)[self._source]
        self._matrix = rule_matrix(self.learned + self._own, self._rows, self._after)
        self.learned_matrix = self._matrix[: len(self.learned), : len(data)]
        # Halfway between accuracy and the mean of the acts' recalls lies about where macro-F does.
        counts = np.maximum(data.act_counts(data.scored), 1)
        self.worth: Floats = data.scored * (counts[data.act] ** -0.5 if settings.balance else 1.0)

    def learn_afresh(self, training: Mask) -> list[Rule]:
        data, settings = self._data, self._settings_for(training)
        if settings.method:
            return list(PresetLearner(data, settings, self._use_roles).fit(training).rules)
        return list(SelectiveLearner(data, training, settings, self._use_roles, self._ruleset).fit().rules)

    def counts(self, training: Mask) -> tuple[Integers, Integers]:
        """The count and total that each learned line has in these rows."""
        return self._counts(self.learned, self._matrix[: len(self.learned)], training)

    def recounted(self, training: Mask, scope: Scope) -> Changes:
        """New numbers for the learned lines, and the end of those that are unfit or can then never win."""
        if not scope.recounts:
            return []
        unfit = set(self._unfit(training, scope))
        kept = [None if at in unfit else rule for at, rule in enumerate(self._renewed(training, scope))]
        return self._changes(*self._without_silenced(kept, [], scope))

    def by_evidence(self, fresh: list[Rule], training: Mask, scope: Scope) -> Iterator[Changes]:
        """The changes that have each degree of EVIDENCE in these rows. Each list goes further than the one before."""
        renewed = self._renewed(training, scope)
        offered, matrix = self._offered(fresh, training, scope)
        rules, standing = renewed + self._own + offered, len(renewed) + len(self._own)
        worth = (self.worth * training)[self._source]
        standings = Standings(self._ruleset, rules, standing, stacked([self._matrix, matrix]), self._rows, worth)
        moves = self._moves(rules, standing, fresh, scope)
        kept: Kept = list(renewed)
        added: list[Rule] = []
        dropped = self._unfit(training, scope)
        for at in dropped:
            standings.apply(at, 0)
            kept[at] = None
            del moves[at]
        for least in EVIDENCE:
            for at, weight in _with_evidence(standings, moves, least):
                may_churn = len(added) + len(dropped) < scope.most
                has_room = standing + len(added) - len(dropped) < (self._settings.max_rules or MAX_LINES)
                rule = attrs.evolve(rules[at], weight=weight) if self._ruleset.strategy == "vote" else rules[at]
                if at >= standing and may_churn and has_room:
                    added.append(rule)
                elif at < standing and weight:
                    kept[at] = rule
                elif at < standing and may_churn:
                    kept[at] = None
                    dropped.append(at)
                else:
                    continue
                standings.apply(at, weight)
            yield self._changes(*self._without_silenced(kept, added, scope))

    def afresh(self, fresh: list[Rule], training: Mask, scope: Scope) -> Changes:
        """The changes that give the file the learner's lines, but where the user has had a say on a phrase."""
        chosen = {rule.identity: _restated(rule, rule.count, rule.total, scope.smoothing) for rule in fresh}
        kept: Kept = []
        for old, renewed in zip(self.learned, self._renewed(training, scope), strict=True):
            new = chosen.get(old.identity) or (renewed if self.guard.is_users_phrase(old) else None)
            kept.append(new and (renewed if (new.count, new.total) == (old.count, old.total) else new))
        rules = list(chosen.values())
        return self._changes(kept, [rule for rule, may in zip(rules, self.guard.may_add(rules), strict=True) if may])

    def model(self, changes: Changes) -> RuleSet:
        """The file after those of the changes that the guard lets through."""
        held_back = self.guard.holds_back(changes)
        return applied(self._ruleset, [change for change in changes if change not in held_back])

    def _settings_for(self, training: Mask) -> Settings:
        """A part of the corpus need reach only its share of a high `min-count`."""
        least = self._settings.min_count or 0
        share = int(least * training[self._data.scored].mean())
        return attrs.evolve(self._settings, min_count=share) if share > 2 else self._settings

    def _counts(self, rules: Sequence[Rule], matrix: Sparse, training: Mask) -> tuple[Integers, Integers]:
        counted = (training & self._data.scored)[self._source] & ~self._is_copy
        by_act, totals = act_counts(matrix, self._rows, counted)
        return entries_at(by_act, np.arange(len(rules)), act_numbers(rules, self._data)), totals

    def _renewed(self, training: Mask, scope: Scope) -> list[Rule]:
        """A line that these rows never bear out keeps its counts."""
        if not scope.recounts:
            return self.learned
        numbers = zip(self.learned, *(each.tolist() for each in self.counts(training)), strict=True)
        return [
            _restated(rule, *((count, total) if count else (rule.count, rule.total)), scope.smoothing)
            for rule, count, total in numbers
        ]

    def _unfit(self, training: Mask, scope: Scope) -> list[int]:
        """The learned lines that hold a private word, then those that these rows never bear out."""
        if not scope.recounts:
            return []
        private = {self._data.vocabulary[word] for word in np.flatnonzero(self._data.private).tolist()}
        leaking = [at for at, rule in enumerate(self.learned) if not private.isdisjoint(rule.pattern.tokens)]
        unfit = dict.fromkeys(leaking + np.flatnonzero(self.counts(training)[0] == 0).tolist())
        return list(unfit)[: scope.most]

    def _without_silenced(self, kept: Kept, added: list[Rule], scope: Scope) -> tuple[Kept, list[Rule]]:
        learned = list(filter(None, kept))
        rivals = learned + self._own + added
        outdone = {rule for _, rule in self._silenced(rivals, added)}
        added = [rule for rule in added if rule not in outdone]
        room = (scope.most - len(added) - (len(kept) - len(learned))) * scope.drops
        gone = set(list(dict.fromkeys(rule for _, rule in self._silenced(rivals, learned)))[:room]) if room else ()
        return [None if rule in gone else rule for rule in kept], added

    def _silenced(self, rivals: Sequence[Rule], rules: Sequence[Rule]) -> list[tuple[Rule, Rule]]:
        """`check` warns of a line that can never win, so an update leaves none. A preset is full of them."""
        return [] if self._settings.method else list(shadowing(self._ruleset, rivals, rules))

    def _offered(self, fresh: list[Rule], training: Mask, scope: Scope) -> tuple[list[Rule], Sparse]:
        """The learner's rules that the file may gain, counted on the file's own preceding acts."""
        matrix = rule_matrix(fresh, self._rows, self._after)
        count, total = self._counts(fresh, matrix, training)
        common = np.flatnonzero(count >= max(EVIDENCE[-1] ** 2, self._settings_for(training).min_count or 0)).tolist()
        rules = [_restated(fresh[at], int(count[at]), int(total[at]), scope.smoothing) for at in common]
        # Without `drops` a silenced line would stay, so only one that the corpus now contradicts may be silenced.
        borne_out = compress(
            self.learned, [2 * right > seen for right, seen in zip(*self.counts(training), strict=True)]
        )
        barred = {rival for rival, _ in self._silenced(rules, [] if scope.drops else list(borne_out))}
        barred |= {rule for rule in rules if (rule.predictivity or 0) < (self._settings.min_predictivity or 0)}
        allowed = [at for at, may in enumerate(self.guard.may_add(rules)) if may and rules[at] not in barred]
        return [rules[at] for at in allowed], matrix[[common[at] for at in allowed]]

    def _moves(self, rules: list[Rule], standing: int, fresh: list[Rule], scope: Scope) -> dict[int, list[int]]:
        """The weights to try for each rule that may change."""
        votes = self._ruleset.strategy == "vote"
        moves = {}
        for at in range(standing, len(rules)):  # its weight was fitted beside other rules, so half may suit better
            weight = rules[at].weight or 1
            moves[at] = [weight, (weight + 1) // 2] if votes else [1]
        weights: dict[Identity, int | None] = {rule.identity: rule.weight for rule in fresh if votes}
        for at, old in enumerate(self.learned if scope.drops else ()):
            # A new weight on an unchanged count is how a merge knows a hand change.
            is_recounted = (rules[at].count, rules[at].total) != (old.count, old.total)
            moves[at] = [0, new] if is_recounted and (new := weights.get(old.identity)) else [0]
        return moves

    def _changes(self, kept: Kept, added: list[Rule]) -> Changes:
        changes: Changes = [Change("added", None, rule) for rule in added]
        for old, new in zip(self.learned, kept, strict=True):
            if new != old:
                changes.append(Change("changed" if new else "removed", old, new))
        return changes


def deviations(outcomes: Floats) -> float:
    """How far the sum of independent gains and losses lies above zero, in standard deviations."""
    return float(outcomes.sum() / np.sqrt(outcomes @ outcomes)) if outcomes.any() else 0.0


def _with_evidence(standings: Standings, moves: dict[int, list[int]], least: float) -> Iterator[tuple[int, int]]:
    """Takes the moves that have this much evidence out of `moves`, the most helpful first.

    The caller makes each before the next is judged.
    """

    def gain(at: int, weight: int) -> float:
        outcomes = standings.outcomes(at, weight)
        return float(outcomes.sum()) if deviations(outcomes) >= least else 0

    for _ in range(_ROUNDS):
        gains = {(at, weight): found for at in moves for weight in moves[at] if (found := gain(at, weight))}
        for at, weight in sorted(gains, key=lambda move: -gains[move]):
            if at in moves and gain(at, weight):
                del moves[at]
                yield at, weight
        if not gains:
            return


def _restated(rule: Rule, count: int | None, total: int | None, smoothing: int) -> Rule:
    counted = Rule.counted(*rule.identity, count or 0, total or 1, rule.weight, smoothing)
    return attrs.evolve(counted, line=rule.line) if rule.line else counted
