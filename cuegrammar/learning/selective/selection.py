"""The learner for max-predictivity and cascade: of all rules with true counts, keep those that earn their place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, first_of_each
from cuegrammar.learning.matrix.candidates import Candidates
from cuegrammar.learning.matrix.conditions import where_all_hold
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.selective.decision_list import DecisionList
from cuegrammar.learning.selective.features import Features, Screen, joined, narrowed, telling_phrases
from cuegrammar.learning.selective.folding import fold_ranked
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import USUAL_BARE_WEIGHT, SearchSpace, frequent_acts, penalties
from cuegrammar.learning.selective.teacher import soft_labels
from cuegrammar.model.rule import Condition, Rule
from cuegrammar.model.ruleset import STRATEGIES

_WARM_UP = (48.0, 12.0)  # prices at which the broadest rules settle first
_DRAFT_PRICE = 4.0
_ROWS_FOR_ONE_ROUND = 100_000
_CONDITION_COST = 0.15
_MIN_SHARE = 0.2
_CANDIDATES_FOR_AN_ACT = 20
_TRAP_SHARE = 0.7


class Pool(NamedTuple):
    features: Features
    soft_labels: Floats


class Selection:
    """A price is the number of training utterances that a rule must put right."""

    prices = (12.0, 6.0, 3.0, 2.0, 1.3, 0.8, 0.5, 0.3)
    bare_weights = (USUAL_BARE_WEIGHT, 0.15, 0.2, 0.3, 0.5)

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self.most_rules = min(2_000, 20 + round(3.9 * space.size**0.5))  # a small corpus earns a short file
        self._strategy = space.settings.strategy or STRATEGIES[0]
        evidence = min(1.5, max(0.5, space.size / 60_000))
        broad = min(3, max(1, space.size / 250_000))  # in a huge corpus, every slight difference has evidence
        self._screen = Screen(
            space.min_count, _MIN_SHARE, min_lift=0.02, min_evidence=evidence, most=15_000, broad_factor=broad
        )

    def gather(self, sample: Sample, after: Integers | None = None) -> Pool:
        """`after` is each row's preceding act; by default drafts of the rules supply their own."""
        space, data = self._space, sample.data
        plain = telling_phrases(space.phrases, sample, self._screen)
        once = narrowed(plain, space.conditions, sample, self._screen)
        simple = joined([plain, once])
        twice = narrowed(once, space.conditions, sample, self._screen)
        pool = Pool(simple, self._teach(sample))
        for _ in range(1 if after is not None or space.size > _ROWS_FOR_ONE_ROUND else 2):
            parts = [simple, twice]
            if space.has_dialogues:
                seen = data.preceding(self._draft_tags(pool, sample)) if after is None else after
                following = narrowed(simple, space.preceding(sample, seen), sample, self._screen, seen)
                parts.append(
                    joined([following, narrowed(following, space.conditions, sample, self._screen)]).distinct()
                )
            pool = pool._replace(features=joined(parts))
        return pool

    def _teach(self, sample: Sample) -> Floats:
        """The teacher is never run on new text, so it may see the corpus's own preceding labels."""
        space, data = self._space, sample.data
        features = space.additive(sample)
        if space.has_dialogues:
            features = joined([features, space.additive_after(features, sample, data.preceding(data.act))])
        return soft_labels(features, sample, min(1, (space.size / 20_000) ** 0.3) * penalties(features))

    def _draft_tags(self, pool: Pool, sample: Sample) -> Integers:
        search = self.search(*self.candidates(pool.features, sample), pool, sample)
        for price in (_WARM_UP[0], _DRAFT_PRICE * min(1, self._space.size / 50000)):
            search.improve(price)
        return search.tags()

    def path(self, pool: Pool, sample: Sample, prices: Sequence[float], most: int) -> Iterator[list[Rule]]:
        """The rules at each of these falling prices. It ends early once there are `most`."""
        candidates, matrix = self.candidates(pool.features, sample)
        search = self.search(candidates, matrix, pool, sample)
        for price in (each for each in (*_WARM_UP, *self.prices) if each > prices[0]):
            if search.kept.sum() < most:
                search.improve(price)
        default = sample.data.acts_by_frequency(sample.counted)[0]
        needed = frequent_acts(sample, most)
        for price in prices:
            search.improve(price)
            found = search.kept.copy()
            search.cover(needed)
            search.trim(most, needed)
            at = np.flatnonzero(search.kept)
            yield fold_ranked(candidates.where(at).rules(), matrix[at], sample, self._strategy, default)
            if found.sum() >= most:
                return
            if (found != search.kept).any():
                search.keep(found)

    def candidates(self, features: Features, sample: Sample) -> tuple[Candidates, Sparse]:
        """Each feature with its commonest act, and each frequent act with its best features; best rank first."""
        settings, data = self._space.settings, sample.data
        counts, totals = act_counts(features.matrix, data, sample.counted)
        entries = counts.tocoo()
        feature, act, count, total = entries.row, entries.col, entries.data, totals[entries.row]
        chosen = np.zeros(len(count), bool)
        chosen[first_of_each(feature, -count, act)] = True
        chosen &= (count >= self._space.min_count) & (count >= _MIN_SHARE * total)
        for needed in frequent_acts(sample).tolist():
            own = np.flatnonzero(act == needed)
            strength = count[own] ** 2 / (total[own] + 1) ** 2
            chosen[own[np.argsort(-strength, kind="stable")[:_CANDIDATES_FOR_AN_ACT]]] = True
        found = features.candidates(data.acts, feature[chosen], act[chosen], count[chosen], total[chosen])
        order = found.best_first(self._strategy)
        allowed = found.reaching(settings.min_count or 1, settings.min_predictivity or 0) & ~_traps(found, sample)
        order = order[allowed[order]]
        return found.where(order), features.matrix[feature[chosen][order]]

    def search(self, candidates: Candidates, matrix: Sparse, pool: Pool, sample: Sample) -> DecisionList:
        default = np.full(len(sample.data), sample.data.act_counts(sample.counted).argmax())
        sizes = np.array([len(each) for each in candidates.condition_sets])[candidates.conditions]
        return DecisionList(matrix, candidates.act, rule_costs(sizes), pool.soft_labels * sample.weight, default)


def rule_costs(condition_counts: Integers) -> Floats:
    """A rule with conditions must gain more than one without, so a condition stays only where it pays."""
    return 1 + _CONDITION_COST * condition_counts


def _traps(candidates: Candidates, sample: Sample) -> Mask:
    """Strong rules that repeat the preceding act whatever is said. One wrong tag would spoil the rest of a dialogue."""
    traps: Mask = (candidates.phrase == 0) & (candidates.thousandths >= 1000 * _TRAP_SHARE)
    for at in np.flatnonzero(traps).tolist():
        conditions = candidates.condition_sets[candidates.conditions[at]]
        others = tuple(each for each in conditions if each.key != "after")
        repeats = Condition.among("after", [candidates.acts[candidates.act[at]]]) in conditions
        traps[at] = repeats and where_all_hold(sample.data, others)[sample.counted].mean() >= _TRAP_SHARE
    return traps
