"""Grows features from simpler ones.

All combinations of phrases and conditions would be far too many. A longer phrase or one more condition is tried only
where it makes some act clearly likelier than the simpler feature does.
"""

from collections.abc import Sequence

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask, entries_at, keep_columns
from cuegrammar.learning.matrix.conditions import where_holds
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features, joined
from cuegrammar.learning.selective.menu import KEYS, KEYS_BUT_AFTER
from cuegrammar.learning.selective.narrowing import Narrower
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.screening import passing
from cuegrammar.learning.selective.search_space import SearchSpace
from cuegrammar.learning.selective.tuning import Screen


class Grower:
    def __init__(self, space: SearchSpace, sample: Sample) -> None:
        self._space, self._sample = space, sample

    def phrases(self, screen: Screen) -> Features:
        """`any`, the common words, and the phrases that tell more than the shorter ones in them.

        A role's own acts are judged on its rows alone, and their phrases come with its `speaker=`.
        """
        space, data, parts = self._space, self._sample.data, []
        speakers = {code: condition for condition, code in space.menu.choices(["speaker"]).items()}
        for code in np.unique(space.owner).tolist():
            rows = where_holds(data, speakers[code]) if code else np.ones(len(data), bool)
            numbers = space.writable(self._telling(self._sample.counted & rows, space.owner == code, screen))
            matrix = keep_columns(space.phrases.matrix[numbers], rows) if code else space.phrases.matrix[numbers]
            codes = np.full(len(numbers), code)
            parts.append(Features(space.phrases, space.menu, numbers, codes, matrix))
        return joined(parts)

    def _telling(self, counted: Mask, acts: Mask, screen: Screen) -> Integers:
        phrases = self._space.phrases
        counts, totals = act_counts(phrases.matrix, self._sample.data, counted)
        entries = counts.tocoo()
        often = (entries.data >= self._space.min_count) & acts[entries.col]
        phrase, act, count = entries.row[often], entries.col[often], entries.data[often]
        shorter = (phrases.head[phrase], phrases.tail[phrase])
        expected = np.maximum(*(entries_at(counts, each, act) / totals[each] for each in shorter))
        telling = phrase[passing(screen, self._space.size, phrase, count, totals[phrase], expected)]
        common = phrase[(phrases.tokens[phrase] <= 1) & (totals[phrase] >= totals[0] * tuning.COMMON_WORD_SHARE)]
        return np.unique(np.concatenate([[0], telling, common]))

    def ranked(self, plain: Features, most_conditions: int, after: Integers | None = None) -> Features:
        """These, and what so many conditions make of them. `any` may have one more, in place of a phrase."""
        narrower = Narrower(self._space, self._sample, KEYS_BUT_AFTER if after is None else KEYS, after)
        levels = [plain]
        for _ in range(most_conditions):
            levels.append(narrower.narrowed(levels[-1], tuning.FOR_RANKING))
        levels.append(narrower.narrowed(levels[-1].where(levels[-1].phrase == 0), tuning.FOR_RANKING))
        return joined(levels)

    def unpaired(self, after: Integers) -> Features:
        """The features for a quick regression: phrases without conditions, and conditions without phrases."""
        plain = self.phrases(tuning.PHRASES_TO_ADD)
        once = self._additive_step(plain.where(plain.phrase == 0), KEYS, after)
        return joined([plain, once, self._additive_step(once.where(once.have("after")), ["speaker", "turn"])])

    def additive(self) -> Features:
        """The features for a regression, `after=` aside: phrases, and phrases or `any` with one condition."""
        plain = self.phrases(tuning.PHRASES_TO_ADD)
        return joined([plain, self._additive_step(plain, KEYS_BUT_AFTER)])

    def with_after(self, additive: Features, after: Integers) -> Features:
        """Those of `additive`, and the ones with `after=` that go with them."""
        plain = additive.where(np.isin(additive.conditions, [0, *self._space.owner]))
        once = self._additive_step(plain, ["after"], after)
        twice = self._additive_step(once, ["speaker", "turn"])
        thrice = self._additive_step(twice.where(twice.phrase == 0), ["speaker", "turn"])
        return joined([additive, once, twice, thrice])

    def _additive_step(self, features: Features, keys: Sequence[str], after: Integers | None = None) -> Features:
        narrower, is_any = Narrower(self._space, self._sample, keys, after), features.phrase == 0
        contexts = narrower.narrowed(features.where(is_any), tuning.CONTEXTS_TO_ADD)
        return joined([contexts, narrower.narrowed(features.where(~is_any), tuning.PAIRS_TO_ADD)])
