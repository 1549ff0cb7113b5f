"""Adds conditions to features, one at a time, and only where each makes some act clearly likelier."""

from collections.abc import Sequence

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, rows_within
from cuegrammar.learning.matrix.conditions import where_holds
from cuegrammar.learning.matrix.counting import Groups, Tally
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.screening import passing
from cuegrammar.learning.selective.search_space import SearchSpace
from cuegrammar.learning.selective.tuning import Screen


class Narrower:
    """Adds conditions with these keys. `after` is each row's preceding act."""

    def __init__(self, space: SearchSpace, sample: Sample, keys: Sequence[str], after: Integers | None = None) -> None:
        self._space, self._act_count = space, len(sample.data.acts)
        choices = space.menu.choices(keys)
        self._keys, self._codes = [each.key for each in choices], np.array(list(choices.values()), int)
        self._holds = [where_holds(sample.data, condition, after) for condition in choices]
        self._groups = Groups([*self._holds, sample.counted], sample.data, sample.counted)
        counts = self._groups.act_counts()
        self._shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))

    def narrowed(self, features: Features, screen: Screen) -> Features:
        """The features that one more condition makes of these."""
        space, menu = self._space, self._space.menu
        if not self._keys or not len(features):
            return features.where(np.zeros(0, int))
        found = self._groups.tally(features.matrix, space.min_count)
        overall, found = found.where(found.group == len(self._keys)), found.where(found.group < len(self._keys))
        has_key = {key: features.have(key) for key in set(self._keys)}
        found = found.where(~np.array([has_key[key] for key in self._keys])[found.group, found.cue])
        found = found.where(found.count >= screen.min_share * found.total)
        phrase, codes = features.phrase[found.cue], features.conditions[found.cue] + self._codes[found.group]
        child = phrase * menu.code_count + codes

        # A child must beat every one of its parents, so that none of its conditions is idle.
        same = np.unique(child * self._act_count + found.act, return_inverse=True)[1]
        expected = np.zeros(len(same))
        np.maximum.at(expected, same, self._share_to_beat(features, overall, found))
        expected = np.where(space.fits_speaker(codes, found.act), expected[same], 1)

        at = passing(screen, space.size, child, found.count, found.total, expected)
        matrix = rows_within(features.matrix, found.cue[at], [self._holds[group] for group in found.group[at].tolist()])
        return attrs.evolve(features, phrase=phrase[at], conditions=codes[at], matrix=matrix)

    def _share_to_beat(self, parents: Features, overall: Tally, found: Tally) -> Floats:
        """The parent's share of the act and, if it has a phrase, the share that the condition has alone."""
        of_parent = np.zeros((len(parents), self._act_count), np.float32)
        of_parent[overall.cue, overall.act] = overall.count / overall.total
        has_phrase = parents.phrase[found.cue] > 0
        share = np.maximum(of_parent[found.cue, found.act], self._shares[found.group, found.act] * has_phrase)
        repeats_parent = of_parent.argmax(axis=1)[found.cue] == found.act
        says_anything = has_phrase | (parents.conditions[found.cue] > 0)
        return share + (repeats_parent & says_anything) * found.total * tuning.LIFT_A_ROW
