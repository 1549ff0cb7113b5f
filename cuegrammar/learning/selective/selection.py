"""The learner for max-predictivity and cascade: of all rules with true counts, keep those that earn their place."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse
from cuegrammar.learning.matrix.candidates import Candidates
from cuegrammar.learning.matrix.dataset import UNKNOWN
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.cues import Cues
from cuegrammar.learning.selective.decision_list import DecisionList
from cuegrammar.learning.selective.folding import fold_ranked
from cuegrammar.learning.selective.growing import Grower
from cuegrammar.learning.selective.plain_cues import is_context_alone, with_exceptions
from cuegrammar.learning.selective.ranked_pool import Pool, worth_of_tags
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace, frequent_acts
from cuegrammar.learning.selective.teacher import soft_labels
from cuegrammar.model.rule import Rule


class Gathered(NamedTuple):
    pool: Pool
    soft_labels: Floats


class Selection:
    """A price is the number of training utterances that a rule must put right."""

    bare_weights = tuning.BARE_WEIGHTS

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self.most_rules, self.price = tuning.most_ranked_rules(space.size), tuning.ranked_price(space.size)

    def gather(self, sample: Sample) -> Gathered:
        """Cues with a few conditions. `after=` is counted on the tags of a draft, which has simpler rules."""
        space, data, grower = self._space, sample.data, Grower(self._space, sample)
        with ThreadPoolExecutor(1) as other_core:
            labels = other_core.submit(soft_labels, space, sample)
            cues = Cues(space, sample, grower.phrases(tuning.FOR_RANKING))

            def pool(most_conditions: int, after: Integers | None) -> Pool:
                features = grower.ranked(cues.phrases, most_conditions, after)
                return Pool.of(space, sample, cues, features, np.full(len(data), UNKNOWN) if after is None else after)

            after = None
            drafts = tuning.DRAFTS if space.size < tuning.LARGE_CORPUS else 1
            for draft in range(1, 1 + drafts * space.has_dialogues):
                after = data.preceding(self._draft_tags(pool(draft, after), labels.result(), sample))
            return Gathered(pool(tuning.MOST_CONDITIONS, after), labels.result())

    def _draft_tags(self, pool: Pool, labels: Floats, sample: Sample) -> Integers:
        candidates, matrix = pool.counted(self._space, sample)
        search, sound = self.search(candidates, matrix, labels, sample), ~self._sure_by_luck(candidates, sample)
        for price in (tuning.DRAFT_WARM_UP, self.price):
            search.improve(price, among=sound)
        return search.tags()

    def choose(self, gathered: Gathered, sample: Sample, price: float, most: int) -> list[Rule]:
        pool, labels = gathered
        candidates, matrix = pool.counted(self._space, sample)
        search = self.search(candidates, matrix, labels, sample)
        # A strong rule of context would leave the words nothing to do, so it comes last and only fills their gaps.
        of_context = np.array(list(map(is_context_alone, candidates.condition_sets)), bool)[candidates.conditions]
        waits = of_context & (candidates.phrase == 0) & (candidates.thousandths >= 1000 * tuning.STRONG_CONTEXT)
        lucky = self._sure_by_luck(candidates, sample)
        for step in (*(each for each in tuning.WARM_UP if each > price), price, price):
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

    def _sure_by_luck(self, candidates: Candidates, sample: Sample) -> Mask:
        """Which rules with conditions or a common act claim to be sure, but are within chance of falling short."""
        lead = candidates.thousandths / 1000 - tuning.SURE
        error = np.sqrt(tuning.SURE * (1 - tuning.SURE) / (candidates.total + candidates.smoothing))
        has_conditions = candidates.condition_counts > (self._space.owner[candidates.act] > 0)
        counts = sample.data.act_counts(sample.counted)
        has_common_act = counts[candidates.act] >= tuning.COMMON_ACT_SHARE * counts.sum()
        is_never_wrong = candidates.count == candidates.total
        is_main_cue = is_never_wrong & (candidates.count >= tuning.MAIN_CUE_COVERAGE * counts[candidates.act])
        return (has_conditions | has_common_act & ~is_main_cue) & (lead >= 0) & (lead < tuning.SURE_ERRORS * error)

    def search(self, candidates: Candidates, matrix: Sparse, labels: Floats, sample: Sample) -> DecisionList:
        default = self._space.defaults(sample)[sample.data.role]
        costs = 1 + tuning.CONDITION_COST * candidates.condition_counts
        scale, shift = worth_of_tags(self._space, sample)
        values = labels * scale[:, None]
        values -= shift[:, None]
        values *= sample.weight
        return DecisionList(matrix, candidates.act, costs, values, default)


def _replace_overclaiming(
    search: DecisionList, is_sure: Mask, lucky: Mask, stand_ins: Mask, sample: Sample, price: float
) -> None:
    """Put more modest rules in place of those that claim to be sure, and are not where they decide."""

    def margins() -> Floats:
        return search.right_beyond(tuning.SURE_IN_PRACTICE, sample.data.act, sample.counted) * is_sure

    dropped = lucky.copy()
    while (found := margins() < 0).any():
        dropped |= found
        search.keep(search.kept & ~found)
        search.improve(price, among=stand_ins & ~is_sure, may_drop=False)
    if dropped.any():
        modest = search.kept.copy()
        weight_of_a_row = max(2, float(sample.weight.sum() / sample.counted.sum()))  # with its copies
        enough = tuning.INDISPENSABLE_SHARE * float(sample.weight.sum())
        search.improve(min(enough, tuning.INDISPENSABLE * weight_of_a_row * price), among=dropped, may_drop=False)
        if margins().sum() < 0:
            search.keep(modest)
