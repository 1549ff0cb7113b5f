"""The learner for max-predictivity and cascade: of all rules with true counts, keep those that earn their place."""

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
from cuegrammar.learning.selective.menu import KEYS_BUT_AFTER
from cuegrammar.learning.selective.plain_cues import is_context_alone, with_exceptions
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import Screen, SearchSpace, frequent_acts, penalties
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
        self.most_rules = min(2_000, 20 + round(3.9 * space.size**0.5))  # a small corpus earns a short file
        self.price = tuning.PRICE * max(1, space.size / 20_000) ** 0.4
        evidence = min(max(tuning.LOW_EVIDENCE, tuning.MIN_EVIDENCE), max(tuning.LOW_EVIDENCE, space.size / 12_000))
        self._screen = Screen(tuning.MIN_SHARE, tuning.MIN_LIFT, evidence, tuning.MOST_FEATURES)

    def gather(self, sample: Sample, after: Integers | None = None) -> Pool:
        """`after` is each row's preceding act; by default drafts of the rules supply their own."""
        space, data, screen = self._space, sample.data, self._screen
        plain = space.telling_phrases(sample, screen)
        once = space.narrowed(plain, KEYS_BUT_AFTER, sample, screen)
        simple = joined([plain, once]).distinct()
        twice = space.narrowed(once, KEYS_BUT_AFTER * tuning.TWICE, sample, screen)
        pool = Pool(simple, self._teach(sample), np.full(len(data), UNKNOWN))
        if not space.has_dialogues:
            return pool._replace(features=joined([simple, twice]).distinct())
        for _ in range(1 if after is not None else tuning.ROUNDS):
            seen = data.preceding(self._draft_tags(pool, sample)) if after is None else after
            following = space.narrowed(simple, ["after"], sample, screen, seen)
            parts = [simple, twice, following, space.narrowed(following, KEYS_BUT_AFTER, sample, screen)]
            pool = Pool(joined(parts).distinct(), pool.soft_labels, seen)
        return pool

    def _teach(self, sample: Sample) -> Floats:
        """The teacher is never run on new text, so it may see the corpus's own preceding labels."""
        space, data = self._space, sample.data
        features = space.additive(sample)
        if space.has_dialogues:
            features = joined([features, space.additive_after(features, sample, data.preceding(data.act))])
        return soft_labels(
            features, sample, tuning.TEACHER_PENALTY * min(1, (space.size / 20_000) ** 0.3) * penalties(features)
        )

    def _draft_tags(self, pool: Pool, sample: Sample) -> Integers:
        search = self.search(*self.candidates(pool.features, sample), pool, sample)
        for price in (tuning.WARM_UP[0], tuning.DRAFT_PRICE * min(1, self._space.size / 50000)):
            search.improve(price)
        return search.tags()

    def choose(self, pool: Pool, sample: Sample, price: float, most: int) -> list[Rule]:
        candidates, matrix = self.candidates(pool.features, sample)
        search = self.search(candidates, matrix, pool, sample)
        # A strong rule of context would leave the words nothing to do, so it comes last and only fills their gaps.
        of_context = np.array(list(map(is_context_alone, candidates.condition_sets)), bool)[candidates.conditions]
        waits = of_context & (candidates.phrase == 0) & (candidates.thousandths >= 1000 * tuning.STRONG_CONTEXT)
        for step in (*(each for each in tuning.WARM_UP if each > price), price):
            if search.kept.sum() < most:
                search.improve(step, among=~waits)
        if waits.any():
            search.improve(price * tuning.STRONG_CONTEXT_COST, price_of_staying=1e-6, among=waits)
        needed = frequent_acts(sample, most)
        search.cover(needed)
        search.trim(most, needed)
        at = np.flatnonzero(search.kept)
        rules = fold_ranked(candidates.where(at).rules(), matrix[at], sample, self._space.strategy)
        return with_exceptions(rules, sample.data, sample.counted, pool.after, self._space.strategy)

    def candidates(self, features: Features, sample: Sample) -> tuple[Candidates, Sparse]:
        """Each feature with its likeliest acts, and each frequent act with its best features; best rank first."""
        space = self._space
        feature, act, count, total = space.permitted(features, sample)
        scale, shift = self._worth_of_tags(sample)
        chosen = np.zeros(len(count), bool)
        chosen[first_of_each(feature, -count, act)] = True
        chosen[first_of_each(feature, shift[act] - scale[act] * count / total, act)] = True
        chosen &= (count >= space.min_count) & (count >= tuning.MIN_SHARE * total)
        for needed in frequent_acts(sample).tolist():
            own = np.flatnonzero(
                (act == needed)
                & (count >= (tuning.COVER_SHARE > 0) * space.min_count)
                & (count >= tuning.COVER_SHARE * total)
            )
            strength = count[own] / (total[own] + 1)
            chosen[own[np.argsort(-strength, kind="stable")[: tuning.CANDIDATES_FOR_AN_ACT]]] = True
        found = features.candidates(sample.data.acts, feature[chosen], act[chosen], count[chosen], total[chosen])
        order = found.best_first(space.strategy)
        order = order[~_traps(found, sample)[order]]
        return found.where(order), features.matrix[feature[chosen][order]]

    def search(self, candidates: Candidates, matrix: Sparse, pool: Pool, sample: Sample) -> DecisionList:
        default = self._space.defaults(sample)[sample.data.role]
        sizes = np.array([len(each) for each in candidates.condition_sets], int)[candidates.conditions]
        return DecisionList(matrix, candidates.act, rule_costs(sizes), self.values(pool.soft_labels, sample), default)

    def values(self, labels: Floats, sample: Sample) -> Floats:
        """Acts by rows: what each tag is worth on each row, given how likely it is to be right."""
        scale, shift = self._worth_of_tags(sample)
        values = labels * scale[:, None]
        values -= shift[:, None]
        values *= sample.weight
        return values

    def _worth_of_tags(self, sample: Sample) -> tuple[Floats, Floats]:
        """A tag that is right with probability p is worth `scale * p - shift` of its act.

        To accuracy it is worth p. To macro-F it is worth (p - F/2) over its act's size. Learning aims at a mixture.
        """
        counts = sample.data.act_counts(sample.counted) + tuning.RARE_ACT_PRIOR
        care = tuning.BALANCED_CARE if self._space.settings.balance else tuning.RARE_ACT_CARE
        for_macro_f = (care * counts.mean() / counts).astype(np.float32)
        return 1 - care + for_macro_f, tuning.F_THRESHOLD * for_macro_f


def rule_costs(condition_counts: Integers) -> Floats:
    """A rule with conditions must gain more than one without, so a condition stays only where it pays."""
    return 1 + tuning.CONDITION_COST * condition_counts


def _traps(candidates: Candidates, sample: Sample) -> Mask:
    """Strong rules that repeat the preceding act whatever is said. One wrong tag would spoil the rest of a dialogue."""
    traps: Mask = (candidates.phrase == 0) & (candidates.thousandths >= 1000 * tuning.TRAP_SHARE)
    for at in np.flatnonzero(traps).tolist():
        conditions = candidates.condition_sets[candidates.conditions[at]]
        others = tuple(each for each in conditions if each.key != "after")
        repeats = Condition.among("after", [candidates.acts[candidates.act[at]]]) in conditions
        traps[at] = repeats and where_all_hold(sample.data, others)[sample.counted].mean() >= tuning.TRAP_SHARE
    return traps
