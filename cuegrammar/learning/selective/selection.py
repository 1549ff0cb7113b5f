"""The learner for max-predictivity and cascade: of all rules with true counts, keep those that earn their place."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, first_of_each
from cuegrammar.learning.matrix.candidates import Candidates
from cuegrammar.learning.matrix.conditions import where_all_hold
from cuegrammar.learning.matrix.dataset import UNKNOWN
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.decision_list import DecisionList
from cuegrammar.learning.selective.features import Features, joined
from cuegrammar.learning.selective.folding import fold_ranked
from cuegrammar.learning.selective.growing import Grower
from cuegrammar.learning.selective.menu import KEYS_BUT_AFTER
from cuegrammar.learning.selective.plain_cues import is_context_alone, with_exceptions
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace, frequent_acts
from cuegrammar.learning.selective.teacher import soft_labels
from cuegrammar.model.rule import Condition, Rule


class Pool(NamedTuple):
    features: Features
    soft_labels: Floats
    after: Integers  # the preceding act that the features saw on each row


class Selection:
    """A price is the number of training utterances that a rule must put right."""

    bare_weights = tuning.BARE_WEIGHTS

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self.most_rules, self.price = tuning.most_ranked_rules(space.size), tuning.ranked_price(space.size)
        if space.missing_mark_is_cue:
            self.price *= tuning.MISSING_MARK_PRICE_FACTOR

    def gather(self, sample: Sample) -> Pool:
        """Phrases with up to two conditions, and then `after=`, which is counted on the tags of a draft."""
        space, data, screen = self._space, sample.data, tuning.FOR_RANKING
        grower = Grower(space, sample)
        with ThreadPoolExecutor(1) as other_core:
            labels = other_core.submit(soft_labels, space, sample)
            plain = grower.phrases(screen)
            once = grower.narrowed(plain, KEYS_BUT_AFTER, screen)
            simple, twice = joined([plain, once]), grower.narrowed(once, KEYS_BUT_AFTER, screen)
        pool = Pool(simple, labels.result(), np.full(len(data), UNKNOWN))
        if not space.has_dialogues:
            return pool._replace(features=joined([simple, twice]))
        for _ in range(tuning.DRAFTS if space.size < tuning.ROWS_FOR_ONE_DRAFT else 1):
            after = data.preceding(self._draft_tags(pool, sample))
            following = grower.narrowed(simple, ["after"], screen, after)
            parts = [simple, twice, following, grower.narrowed(following, KEYS_BUT_AFTER, screen)]
            pool = Pool(joined(parts), pool.soft_labels, after)
        return pool

    def _draft_tags(self, pool: Pool, sample: Sample) -> Integers:
        candidates, matrix = self.candidates(pool.features, sample)
        search, sound = self.search(candidates, matrix, pool, sample), ~self._sure_by_luck(candidates)
        for price in (tuning.WARM_UP[0], tuning.DRAFT_PRICE_FACTOR * self.price):
            search.improve(price, among=sound)
        return search.tags()

    def choose(self, pool: Pool, sample: Sample, price: float, most: int) -> list[Rule]:
        candidates, matrix = self.candidates(pool.features, sample)
        search = self.search(candidates, matrix, pool, sample)
        # A strong rule of context would leave the words nothing to do, so it comes last and only fills their gaps.
        of_context = np.array(list(map(is_context_alone, candidates.condition_sets)), bool)[candidates.conditions]
        waits = of_context & (candidates.phrase == 0) & (candidates.thousandths >= 1000 * tuning.STRONG_CONTEXT)
        lucky = self._sure_by_luck(candidates)
        for step in (*(each for each in tuning.WARM_UP if each > price), price):
            if search.kept.sum() < most:
                search.improve(step, among=~waits & ~lucky)
        if waits.any():
            search.improve(price * tuning.STRONG_CONTEXT_COST, among=waits & ~lucky, may_drop=False)
        _replace_overclaiming(search, candidates.thousandths >= 1000 * tuning.SURE, lucky, ~waits, sample, price)
        needed = frequent_acts(sample, most)
        search.cover(needed)
        search.trim(most, needed)
        at = np.flatnonzero(search.kept)
        rules = fold_ranked(candidates.where(at).rules(), matrix[at], sample, self._space.strategy)
        return with_exceptions(rules, sample.data, sample.counted, pool.after, self._space.strategy)

    def _sure_by_luck(self, candidates: Candidates) -> Mask:
        """Which rules with conditions would claim to be sure, but are within chance of falling short."""
        lead = candidates.thousandths / 1000 - tuning.SURE
        error = np.sqrt(tuning.SURE * (1 - tuning.SURE) / (candidates.total + candidates.smoothing))
        has_conditions = candidates.condition_counts > (self._space.owner[candidates.act] > 0)
        return has_conditions & (lead >= 0) & (lead < tuning.SURE_ERRORS * error)

    def candidates(self, features: Features, sample: Sample) -> tuple[Candidates, Sparse]:
        """Each feature with its likeliest act, and with the act that is worth most there; best rank first."""
        space = self._space
        feature, act, count, total = space.permitted(features, sample, tuning.MIN_SHARE)
        scale, shift = self._worth_of_tags(sample)
        chosen = np.zeros(len(count), bool)
        chosen[first_of_each(feature, -count, act)] = True
        chosen[first_of_each(feature, shift[act] - scale[act] * count / total, act)] = True
        chosen &= count >= space.min_count
        chosen &= (features.phrase[feature] == 0) | (count >= tuning.MIN_PHRASE_SHARE * total)
        found = features.candidates(sample.data.acts, feature[chosen], act[chosen], count[chosen], total[chosen])
        order = found.best_first(space.strategy)
        order = order[~_traps(found, sample)[order]]
        return found.where(order), features.matrix[feature[chosen][order]]

    def search(self, candidates: Candidates, matrix: Sparse, pool: Pool, sample: Sample) -> DecisionList:
        default = self._space.defaults(sample)[sample.data.role]
        costs = 1 + tuning.CONDITION_COST * candidates.condition_counts
        scale, shift = self._worth_of_tags(sample)
        values = pool.soft_labels * scale[:, None]
        values -= shift[:, None]
        values *= sample.weight
        return DecisionList(matrix, candidates.act, costs, values, default)

    def _worth_of_tags(self, sample: Sample) -> tuple[Floats, Floats]:
        """A tag that is right with probability p is worth `scale * p - shift` of its act.

        To accuracy it is worth p. To macro-F it is worth (p - F/2) over its act's size. Learning aims at a mixture.
        """
        counts = sample.data.act_counts(sample.counted) + tuning.ACT_PRIOR
        care = tuning.BALANCED_CARE if self._space.settings.balance else tuning.CARE
        for_macro_f = (care * counts.mean() / counts).astype(np.float32)
        return 1 - care + for_macro_f, tuning.F_THRESHOLD * for_macro_f


def _replace_overclaiming(
    search: DecisionList, is_sure: Mask, lucky: Mask, stand_ins: Mask, sample: Sample, price: float
) -> None:
    """Put more modest rules in place of those that claim to be sure, and are not where they decide."""
    dropped = lucky.copy()
    while (found := is_sure & search.right_less_often(tuning.SURE_IN_PRACTICE, sample.data.act, sample.counted)).any():
        dropped |= found
        search.keep(search.kept & ~found)
        search.improve(price, among=stand_ins & ~is_sure, may_drop=False)
    if dropped.any():
        weight_of_a_row = max(2, sample.weight.sum() / sample.counted.sum())  # with its copies
        enough = min(tuning.INDISPENSABLE * weight_of_a_row * price, tuning.INDISPENSABLE_SHARE * sample.weight.sum())
        search.improve(float(enough), among=dropped, may_drop=False)


def _traps(candidates: Candidates, sample: Sample) -> Mask:
    """Strong rules that repeat the preceding act whatever is said. One wrong tag would spoil the rest of a dialogue."""
    traps: Mask = (candidates.phrase == 0) & (candidates.thousandths >= 1000 * tuning.STRONG_CONTEXT)
    for at in np.flatnonzero(traps).tolist():
        conditions = candidates.condition_sets[candidates.conditions[at]]
        others = tuple(each for each in conditions if each.key != "after")
        repeats = Condition.among("after", [candidates.acts[candidates.act[at]]]) in conditions
        traps[at] = repeats and where_all_hold(sample.data, others)[sample.counted].mean() >= tuning.TRAP_COVERAGE
    return traps
