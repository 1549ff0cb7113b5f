"""Tells a phrase that is a cue from one that only comes along with a situation.

In directions, a follower's long utterances are often checks, and often have "the". As a ranked rule, "the" would gain
accuracy and mislead its reader. So a phrase is judged against other utterances in the same situations, and what those
alone can tell is left to `any`.
"""

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse
from cuegrammar.learning.matrix.counting import act_counts, evidence
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace
from cuegrammar.learning.selective.situations import Situations


class Cues:
    def __init__(self, space: SearchSpace, sample: Sample, phrases: Features) -> None:
        data, counted = sample.data, sample.counted
        self._strictness = tuning.strictness(space.size)
        role = [data.role] if space.roles else []
        rest = [np.digitize(data.length, tuning.LENGTH_BANDS), data.preceding(data.act), data.turn, data.echo]
        # "Do you" brings its question mark with it. So the mark is part of the situation only where a rule asks for it.
        self._unmarked = Situations.of(data, counted, [*role, *rest])
        self._marked = Situations.of(data, counted, [*role, data.end, *rest])

        sparse_counts, totals = act_counts(phrases.matrix, data, counted)
        counts, expected = sparse_counts.toarray(), self._unmarked.expected(phrases.matrix)
        by_chance = (np.count_nonzero(counts, axis=1) - 1) / 2
        information = (counts * np.log((counts + 1e-9) / (expected + 1e-9))).sum(axis=1) - by_chance
        # A phrase such as "okay" is mostly about all that is said. It makes its situation, so is not judged by it.
        self._short = counted & (data.length <= tuning.SHORT_UTTERANCE)
        stands_alone = self._mostly_short(phrases.matrix, totals)
        self._standing_alone = phrases.phrase[stands_alone]
        # Phrases by acts. A condition may sharpen a cue, but not make one of a phrase that says nothing without it.
        self._points_to = np.zeros((len(space.phrases), len(data.acts)), bool)
        at, act = sparse_counts.nonzero()
        is_clear = self._is_clear(counts[at, act], totals[at], expected[at, act])
        self._points_to[phrases.phrase[at[is_clear]], act[is_clear]] = True
        is_informative = information >= tuning.LEAST_INFORMATION * totals
        # `any`, and the phrases that change which acts are to be expected
        self.phrases = phrases.where((phrases.phrase == 0) | stands_alone | is_informative)

    def bear_out(self, features: Features, feature: Integers, act: Integers, count: Integers, total: Integers) -> Mask:
        """Whether each rule's phrase, if it has one, makes its act clearly likelier than its situations do."""
        phrase, asks_for_mark = features.phrase[feature], features.have("end")[feature]
        is_known = np.isin(phrase, self._standing_alone) & (count >= self._strictness * tuning.LONE_PHRASE_COUNT)
        is_known[is_known] = self._mostly_short(features.matrix[feature[is_known]], total[is_known])
        passes: Mask = (phrase == 0) | is_known
        for situations, among in ((self._unmarked, ~asks_for_mark), (self._marked, asks_for_mark)):
            at = np.flatnonzero(among & ~passes & self._points_to[phrase, act])
            expected = situations.expected(features.matrix[feature[at]])[np.arange(len(at)), act[at]]
            passes[at] = self._is_clear(count[at], total[at], expected)
        return passes

    def _mostly_short(self, matrix: Sparse, totals: Integers) -> Mask:
        return np.asarray(2 * (matrix @ self._short) >= totals)

    def _is_clear(self, count: Integers, total: Integers, expected_count: Floats) -> Mask:
        return evidence(count, total, expected_count / total) >= self._strictness * tuning.CUE_EVIDENCE
