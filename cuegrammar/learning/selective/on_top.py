"""The selective learners' search, among the rules that a file already has."""

from collections.abc import Iterable, Sequence

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Sparse, entries_at, stacked
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.matching import rule_matrix
from cuegrammar.learning.matrix.measuring import engine_tags
from cuegrammar.learning.selective.decision_list import DecisionList
from cuegrammar.learning.selective.regression import Regression
from cuegrammar.learning.selective.search_space import SearchSpace, penalties, penalty_of
from cuegrammar.learning.selective.selection import Selection, rule_costs
from cuegrammar.learning.selective.weighting import EPOCHS, RATE, Weighting
from cuegrammar.learning.settings import Settings, positive_from_meta
from cuegrammar.model.ranking import RankKey, rank_key
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet

_USUAL_PRICE = 1.0  # for a file that states none
_LEAST_WORTH = 2.0  # in summed log loss, of a line that is added under vote
_NOTHING = np.zeros(0, int)


class Novelty:
    """Which rules may be added: none that the file has, and no phrase that is switched off for that act."""

    def __init__(self, ruleset: RuleSet) -> None:
        self._present = {rule.identity for rule in ruleset.rules}
        self._switched_off = {(rule.act, rule.pattern.tokens) for rule in ruleset.rules if rule.off}

    def allows(self, rule: Rule) -> bool:
        return rule.identity not in self._present and (rule.act, rule.pattern.tokens) not in self._switched_off


class SearchOnTop:
    """The `movable` rules are recounted and may be dropped; the file's others are fixed."""

    def __init__(
        self,
        ruleset: RuleSet,
        data: Dataset,
        settings: Settings,
        use_roles: bool,
        movable: list[Rule],
        most: int | None,
    ) -> None:
        everything = ~data.is_dev
        self._ruleset, self._only_errors = ruleset, most is not None
        self._space = SearchSpace(data, everything, settings, use_roles)
        self._method = (Weighting if ruleset.strategy == "vote" else Selection)(self._space)
        sample = self._space.sample.weighted(everything, settings.bare_weight or self._method.bare_weights[0])
        self._sample = sample = self._space.sample if self._only_errors else sample  # as drawn, copies weigh nothing
        self._price = _USUAL_PRICE if most else positive_from_meta(ruleset.meta, "rule-price", _USUAL_PRICE)
        copied = np.isin(np.arange(len(data)), sample.source[sample.bare])
        tags = [
            engine_tags(ruleset, data, rows, bare)[sample.source]
            for rows, bare in ((everything, False), (copied, True))
        ]
        self._after = sample.data.preceding(np.where(sample.bare, tags[1], tags[0]))
        moves = {rule.identity for rule in movable}
        self._fixed = [rule for rule in ruleset.live_rules if rule.identity not in moves]
        matrix = rule_matrix(self._fixed + movable, sample.data, self._after)
        self._fixed_matrix = matrix[: len(self._fixed)]
        self._movable, self._movable_matrix = self._recounted(movable, matrix[len(self._fixed) :])
        limit = settings.max_rules or len(ruleset.live_rules) + self._method.most_rules
        self._room = most or max(0, limit - len(self._fixed))

    def _acts_of(self, rules: Sequence[Rule]) -> Integers:
        numbers = {act: number for number, act in enumerate(self._sample.data.acts)}
        return np.array([numbers[rule.act] for rule in rules], int)

    def _recounted(self, rules: list[Rule], matrix: Sparse) -> tuple[list[Rule], Sparse]:
        counts, totals = act_counts(matrix, self._sample.data, self._sample.counted)
        count = entries_at(counts, np.arange(len(rules)), self._acts_of(rules))
        seen = np.flatnonzero(count)
        numbers = zip(seen.tolist(), count[seen].tolist(), totals[seen].tolist(), strict=True)
        return [
            Rule.counted(*rules[at].identity, hits, total, rules[at].weight) for at, hits, total in numbers
        ], matrix[seen]

    def select(self) -> tuple[list[Rule], list[Rule]]:
        """Under max-predictivity or cascade: the added rules, and the movable ones that stay."""
        ruleset, sample, data = self._ruleset, self._sample, self._sample.data
        selection = Selection(self._space)
        pool = selection.gather(sample, self._after)
        candidates, matrix = selection.candidates(pool.features, sample)
        offered = candidates.rules()
        allowed = np.flatnonzero(list(map(Novelty(ruleset).allows, offered)))
        rules = self._fixed + self._movable + [offered[at] for at in allowed.tolist()]
        order = np.array(sorted(range(len(rules)), key=lambda at: self._key(rules[at])), int)
        is_fixed, is_old = order < len(self._fixed), order < len(self._fixed) + len(self._movable)
        costs = np.where(is_fixed, -np.inf, rule_costs(np.array([len(rules[at].conditions) for at in order.tolist()])))
        labels = np.arange(len(data.acts))[:, None] == data.act if self._only_errors else pool.soft_labels
        defaults = np.array([data.acts.index(ruleset.default_for(role)) for role in (*data.roles, None)])
        matrix = stacked([self._fixed_matrix, self._movable_matrix, matrix[allowed]])[order]
        search = DecisionList(matrix, self._acts_of(rules)[order], costs, labels * sample.weight, defaults[data.role])
        search.keep(is_old)
        for price in (8 * self._price, 2 * self._price, self._price):
            search.improve(price, price_of_staying=self._price / 2)
        search.trim(len(self._fixed) + self._room, _NOTHING)
        new = np.flatnonzero(search.kept & ~is_old)
        added = order[new[np.argsort(-search.gain[new], kind="stable")]]
        return [rules[at] for at in added.tolist()], [rules[at] for at in order[search.kept & is_old].tolist()]

    def _key(self, rule: Rule) -> RankKey:
        """A rule that names no speaker is ranked by the `order` line that names none."""
        speakers = rule.condition("speaker") if self._ruleset.orders else None
        role = speakers.values[0] if speakers and not speakers.negated else None
        return rank_key(self._ruleset.strategy, self._ruleset.order_for(role))(rule)

    def weigh(self) -> tuple[list[Rule], list[Rule]]:
        """Under vote: the added rules, and the movable ones that stay."""
        sample, data, movable = self._sample, self._sample.data, self._movable
        weighting = Weighting(self._space)
        features = weighting.gather(sample, self._after)
        feature, act = np.nonzero(weighting.allowed(features, sample))
        offered = features.rules(sample, feature, act)
        allowed = np.zeros((len(features) + len(movable), len(data.acts)), bool)
        allowed[feature, act] = list(map(Novelty(self._ruleset).allows, offered))
        allowed[len(features) + np.arange(len(movable)), self._acts_of(movable)] = True
        is_pinned = self._fixed_matrix.T @ np.array([rule.pinned for rule in self._fixed], np.float32) > 0
        offset = self._fixed_matrix.T @ self._weights_of(self._fixed)
        matrix = stacked([features.matrix, self._movable_matrix])
        regression = Regression(matrix, data.act, sample.weight * ~is_pinned, allowed, offset)
        regression.weights[len(features) :] = self._weights_of(movable)
        shapes = np.array([(len(rule.pattern.tokens), len(rule.conditions)) for rule in movable]).reshape(-1, 2)
        penalty = self._price * np.concatenate([penalties(features), penalty_of(*shapes.T)])
        # Lines that match the same rows share a weight, and each then seems worthless; so judge each alone too.
        errors = (np.arange(len(data.acts)) == data.act[:, None]) - regression.probabilities()
        pull = np.maximum(matrix @ (errors * (sample.weight * ~is_pinned)[:, None]) - penalty, 0)
        worth_alone = pull**2 / 2 / (regression.curvature() + 1)
        regression.fit(2 * EPOCHS, penalty, RATE)
        worth = regression.worth()
        worth[: len(features)] *= np.maximum(worth, worth_alone)[: len(features)] >= _LEAST_WORTH
        regression.keep(worth, self._room)
        regression.fit(EPOCHS, penalty, RATE)
        hundredths = np.rint(100 * regression.weights).astype(int)
        ranked = np.argsort(-worth[feature, act], kind="stable")
        added = [(offered[at], hundredths[feature[at], act[at]]) for at in ranked.tolist()]
        stay = zip(movable, hundredths[len(features) :].sum(axis=1), strict=True)
        return _with_weights(added), _with_weights(stay)

    def _weights_of(self, rules: Sequence[Rule]) -> Floats:
        """Rules by acts."""
        weights = np.zeros((len(rules), len(self._sample.data.acts)), np.float32)
        weights[np.arange(len(rules)), self._acts_of(rules)] = [(rule.weight or 0) / 100 for rule in rules]
        return weights


def _with_weights(rules: Iterable[tuple[Rule, int]]) -> list[Rule]:
    return [attrs.evolve(rule, weight=int(weight)) for rule, weight in rules if weight]
