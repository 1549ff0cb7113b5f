"""Runs a preset: with its own thresholds, the user's, or those that do best on held-out dialogues."""

import attrs

from cuegrammar.learning.matrix.arrays import Mask
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.measuring import held_out_scores
from cuegrammar.learning.matrix.splits import validation_sets
from cuegrammar.learning.outcome import HeldOut, Outcome
from cuegrammar.learning.published.presets import PRESETS
from cuegrammar.learning.published.thresholds import GRID_COUNTS, GRID_PREDICTIVITIES, ThresholdLearner, best_cell
from cuegrammar.learning.settings import Settings
from cuegrammar.model.ruleset import RuleSet


class PresetLearner:
    def __init__(self, data: Dataset, settings: Settings, use_roles: bool) -> None:
        preset = PRESETS[settings.method or ""]
        self._data, self._settings = data, settings
        self._min_count = min(GRID_COUNTS) if settings.tune else settings.min_count or preset.min_count
        given = settings.min_predictivity
        self._min_predictivity = preset.min_predictivity if given is None else given
        preset = preset._replace(strategy=settings.strategy or preset.strategy)
        self._learner = ThresholdLearner(data, preset, use_roles, self._min_count)

    def fit(self, training: Mask) -> RuleSet:
        """With the thresholds as given."""
        return self._learner.fit(training, self._min_count, self._min_predictivity)

    def learn(self, training: Mask, only_for: Mask | None = None) -> Outcome:
        """With `only_for`, the rules serve only those rows, and no held-out score is taken."""
        parts = validation_sets(self._data, training, self._settings.seed, several=False)
        min_count, min_predictivity, surface = self._min_count, self._min_predictivity, None
        if self._settings.tune and parts:
            surface = self._learner.surface(training & ~parts[0], parts[0])
            row, column = best_cell(surface)
            min_count, min_predictivity = GRID_COUNTS[row], GRID_PREDICTIVITIES[column]
        ruleset = self._learner.fit(training, min_count, min_predictivity, only_for)
        meta = {"min-count": str(min_count), "min-predictivity": f"{min_predictivity:g}"}
        held_out = self._held_out(training, parts, min_count, min_predictivity) if parts and only_for is None else None
        return Outcome(attrs.evolve(ruleset, meta=meta), held_out, surface)

    def _held_out(self, training: Mask, parts: list[Mask], min_count: int, min_predictivity: float) -> HeldOut:
        models = [self._learner.fit(training & ~part, min_count, min_predictivity, only_for=part) for part in parts]
        return held_out_scores(self._data, training, parts, models)
