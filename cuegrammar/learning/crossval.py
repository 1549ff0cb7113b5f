"""Cross-validation over whole dialogues."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any, NamedTuple

import attrs
import numpy as np

from cuegrammar.evaluation.scores import Scores, score
from cuegrammar.learning.matrix import splits
from cuegrammar.learning.matrix.arrays import Mask
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.measuring import engine_results
from cuegrammar.learning.preparation import Prepared, prepare
from cuegrammar.learning.published.learner import PresetLearner
from cuegrammar.learning.selective.learner import SelectiveLearner
from cuegrammar.learning.settings import Settings
from cuegrammar.model.utterance import Utterance
from cuegrammar.runtime.errors import CuegrammarError


class Fold(NamedTuple):
    scores: Scores
    chosen: dict[str, str]  # the settings that the learner used, as in `meta`


@attrs.frozen
class CrossValidation:
    """The folds, and their mean scores."""

    folds: tuple[Fold, ...]
    utterances: int  # labelled, in the whole corpus
    acts: int

    @property
    def accuracy(self) -> float:
        return fmean(fold.scores.accuracy for fold in self.folds)

    @property
    def macro_precision(self) -> float:
        return fmean(fold.scores.macro_precision for fold in self.folds)

    @property
    def macro_f1(self) -> float:
        return fmean(fold.scores.macro_f1 for fold in self.folds)

    @property
    def best(self) -> float:
        """The highest accuracy of a fold."""
        return max(fold.scores.accuracy for fold in self.folds)

    def as_json(self) -> dict[str, Any]:
        names = ("accuracy", "macro_precision", "macro_f1", "best", "utterances", "acts")
        folds = [fold.scores.as_json() | {"settings": fold.chosen} for fold in self.folds]
        return {name: getattr(self, name) for name in names} | {"folds": folds}


@attrs.frozen
class Validation:
    """Without `test_size` the folds divide the corpus; with it, each is drawn anew, as in Webb's protocol."""

    prepared: Prepared
    settings: Settings
    tests: list[Mask]

    @classmethod
    def plan(
        cls,
        corpus: Iterable[Utterance],
        settings: Settings,
        folds: int,
        test_size: int | None = None,
        dev: Iterable[Utterance] | None = None,
    ) -> Validation:
        prepared = prepare(corpus, settings, dev)
        data = prepared.data
        rows, random = ~data.is_dev, np.random.default_rng(settings.seed)
        size = int((rows & data.scored).sum())
        if test_size is None and not 2 <= folds <= size:
            raise CuegrammarError(
                f"{size:,} labelled utterances cannot be divided into {folds:,} folds; 2 is the fewest"
            )
        if test_size is None:
            return cls(prepared, settings, splits.folds(data, rows, folds, random))
        if test_size >= size:
            raise CuegrammarError(f"a test size of {test_size:,} leaves none of the {size:,} utterances to learn from")
        return cls(prepared, settings, [splits.sample(data, rows, test_size, random) for _ in range(folds)])

    @property
    def data(self) -> Dataset:
        return self.prepared.data

    @property
    def act_counts(self) -> list[int]:
        """Labelled utterances for each act of the corpus."""
        return [count for count in self.data.act_counts(~self.data.is_dev).tolist() if count]

    def run(self) -> Iterator[Fold]:
        data, settings, rows = self.data, self.settings, ~self.data.is_dev
        use_roles = self.prepared.use_roles
        preset = PresetLearner(data, settings, use_roles) if settings.method else None
        for test in self.tests:
            if preset:
                ruleset = preset.learn(rows & ~test, only_for=test).ruleset
            else:
                ruleset = SelectiveLearner(data, rows & ~test, settings, use_roles).learn().ruleset
            tags = ((data.utterances[row], result.act) for row, result in engine_results(ruleset, data, test))
            yield Fold(score(tags, independent=bool(data.alone.all())), dict(ruleset.meta))
