"""Grows features from simpler ones.

All combinations of phrases and conditions would be far too many. A longer phrase or one more condition is tried only
where it makes some act clearly likelier than the simpler feature does.
"""

from collections.abc import Sequence

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, entries_at, keep_columns
from cuegrammar.learning.matrix.conditions import where_holds
from cuegrammar.learning.matrix.counting import act_counts, tally
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features, joined
from cuegrammar.learning.selective.menu import KEYS_BUT_AFTER
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace
from cuegrammar.learning.selective.tuning import Screen


class Grower:
    def __init__(self, space: SearchSpace, sample: Sample) -> None:
        self._space, self._data, self._counted = space, sample.data, sample.counted

    def phrases(self, screen: Screen) -> Features:
        """`any`, the common words, and the phrases that tell more than the shorter ones in them.

        A role's own acts are judged on its rows alone, and their phrases come with its `speaker=`.
        """
        space, parts = self._space, []
        speakers = {code: condition for condition, code in space.menu.choices(["speaker"]).items()}
        for code in np.unique(space.owner).tolist():
            rows = where_holds(self._data, speakers[code]) if code else np.ones(len(self._data), bool)
            numbers = space.writable(self._telling(self._counted & rows, space.owner == code, screen))
            matrix = keep_columns(space.phrases.matrix[numbers], rows) if code else space.phrases.matrix[numbers]
            codes = np.full(len(numbers), code)
            parts.append(Features(space.phrases, space.menu, space.smoothing, numbers, codes, matrix))
        return joined(parts)

    def _telling(self, counted: Mask, acts: Mask, screen: Screen) -> Integers:
        phrases = self._space.phrases
        counts, totals = act_counts(phrases.matrix, self._data, counted)
        entries = counts.tocoo()
        often = (entries.data >= self._space.min_count) & acts[entries.col]
        phrase, act, count = entries.row[often], entries.col[often], entries.data[often]
        shorter = (phrases.head[phrase], phrases.tail[phrase])
        expected = np.maximum(*(entries_at(counts, each, act) / totals[each] for each in shorter))
        telling = phrase[self._passing(screen, phrase, count, totals[phrase], expected)]
        common = phrase[(phrases.tokens[phrase] <= 1) & (totals[phrase] >= totals[0] * tuning.COMMON_WORD_SHARE)]
        return np.unique(np.concatenate([[0], telling, common]))

    def narrowed(
        self, features: Features, keys: Sequence[str], screen: Screen, after: Integers | None = None
    ) -> Features:
        """The features that one more condition, with one of these keys, makes of them, where it tells more."""
        data, counted, menu = self._data, self._counted, self._space.menu
        choices, parts = menu.choices(keys), [features.where(np.zeros(0, int))]
        if not choices or not len(features):
            return parts[0]
        holds = [where_holds(data, condition, after) for condition in choices]
        found = tally(features.matrix, [*holds, counted], data, counted, self._space.min_count)
        overall, found = found.where(found.group == len(holds)), found.where(found.group < len(holds))
        has_key = {key: features.have(key) for key in keys}
        found = found.where(~np.array([has_key[condition.key] for condition in choices])[found.group, found.cue])
        phrase = features.phrase[found.cue]
        codes = features.conditions[found.cue] + np.array(list(choices.values()))[found.group]

        # It must beat the parent's share of the act and, if it has a phrase, the share that the condition has alone.
        of_parent = np.zeros((len(features), len(data.acts)), np.float32)
        of_parent[overall.cue, overall.act] = overall.count / overall.total
        of_condition = np.array([data.act_counts(rows & counted) / max(1, (rows & counted).sum()) for rows in holds])
        expected = np.maximum(of_parent[found.cue, found.act], of_condition[found.group, found.act] * (phrase > 0))
        repeats_parent = (of_parent.argmax(axis=1)[found.cue] == found.act) & (phrase > 0)
        expected += repeats_parent * found.total * tuning.LIFT_A_ROW
        expected[~self._space.fits_speaker(codes, found.act)] = 1

        at = self._passing(screen, phrase * menu.code_count + codes, found.count, found.total, expected)
        for group in np.unique(found.group[at]).tolist():
            children = at[found.group[at] == group]
            matrix = keep_columns(features.matrix[found.cue[children]], holds[group])
            parts.append(attrs.evolve(features, phrase=phrase[children], conditions=codes[children], matrix=matrix))
        return joined(parts)

    def _passing(
        self, screen: Screen, feature: Integers, count: Integers, total: Integers, expected: Floats
    ) -> Integers:
        """Of these entries, each a feature with an act, the best one of each feature that passes."""
        share, expected = count / total, np.clip(expected, 1e-4, 1 - 1e-4)
        at = np.flatnonzero((share >= screen.min_share) & (share > expected + screen.min_lift))
        rest = np.maximum(1 - share[at], 1e-9)
        evidence = total[at] * (share[at] * np.log(share[at] / expected[at]) + rest * np.log(rest / (1 - expected[at])))
        enough = screen.min_evidence * min(1, self._space.size / screen.full_from)
        strongest = at[np.argsort(-evidence, kind="stable")[: np.count_nonzero(evidence >= enough)]]
        first = np.unique(feature[strongest], return_index=True)[1]
        return np.sort(strongest[np.sort(first)[: screen.most]])

    def additive(self) -> Features:
        """The features for a regression, `after=` aside: phrases, and phrases or `any` with one condition."""
        plain = self.phrases(tuning.PHRASES_TO_ADD)
        return joined([plain, self._additive_step(plain, KEYS_BUT_AFTER)])

    def with_after(self, additive: Features, after: Integers) -> Features:
        """Those of `additive`, and the ones with `after=` that go with them."""
        plain = additive.where(np.isin(additive.conditions, [0, *self._space.owner]))
        once = self._additive_step(plain, ["after"], after)
        return joined([additive, once, self._additive_step(once, ["speaker", "turn"])])

    def _additive_step(self, features: Features, keys: Sequence[str], after: Integers | None = None) -> Features:
        contexts = self.narrowed(features.where(features.phrase == 0), keys, tuning.CONTEXTS_TO_ADD, after)
        return joined([contexts, self.narrowed(features.where(features.phrase > 0), keys, tuning.PAIRS_TO_ADD, after)])
