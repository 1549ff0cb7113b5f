"""The learner as a scikit-learn classifier."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

import cuegrammar
from corpora_adapters import Utterance, read
from corpora_adapters.roles import folded
from corpora_adapters.tables.cells import cell_text
from cuegrammar.evaluation.running import tag_corpus

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('CueClassifier needs scikit-learn; in a clone, run: pip install ".[sklearn]"') from error


class CueClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learns a rule file, which is `rules_` after `fit`.

    X is a sequence of texts, or a frame or sequence of dicts with text and, if known, speaker and dialogue.
    A row that names no dialogue is one of its own. `columns` and `roles` are those of `corpora_adapters.read`,
    and the other parameters are those of `cuegrammar.learn`.
    """

    def __init__(
        self,
        *,
        strategy: str | None = None,
        preset: str | None = None,
        max_rules: int | None = None,
        min_count: int | None = None,
        min_predictivity: float | None = None,
        balance: bool = False,
        ignore: Sequence[str] = (),
        keep_private: bool = False,
        tune: bool = False,
        punctuation: bool = True,
        speakers: bool | None = None,
        seed: int = 0,
        columns: Mapping[str, str] | None = None,
        roles: Mapping[str, str] | None = None,
    ) -> None:
        self.strategy = strategy
        self.preset = preset
        self.max_rules = max_rules
        self.min_count = min_count
        self.min_predictivity = min_predictivity
        self.balance = balance
        self.ignore = ignore
        self.keep_private = keep_private
        self.tune = tune
        self.punctuation = punctuation
        self.speakers = speakers
        self.seed = seed
        self.columns = columns
        self.roles = roles

    def fit(self, X: Any, y: Any) -> Self:
        utterances, labels = self._utterances(X), column_or_1d(y, warn=True)
        check_consistent_length(utterances, labels)
        if any(not cell_text(label) for label in labels.tolist()):
            raise cuegrammar.CuegrammarError("y has a missing or empty label; drop those rows, or give them a name")
        check_classification_targets(labels)
        classes, places = np.unique(labels, return_inverse=True)
        acts = _as_acts(classes)
        for utterance, place in zip(utterances, places, strict=True):
            utterance.act = acts[place]
        settings = {name: value for name, value in self.get_params().items() if name not in ("columns", "roles")}
        self.rules_ = cuegrammar.learn(utterances, **settings)
        self.classes_ = classes
        self._tagger = self.rules_.tagger()
        return self

    def predict(self, X: Any) -> Any:
        """An array of labels like those of `fit`. A preceding act is the one predicted for the preceding row."""
        check_is_fitted(self)
        places = {act: place for place, act in enumerate(_as_acts(self.classes_))}
        return self.classes_[[places[row.result.act or ""] for row in tag_corpus(self._tagger, self._utterances(X))]]

    def _utterances(self, X: Any) -> list[Utterance]:
        if not hasattr(X, "columns"):
            rows = np.asarray(X, object)
            if rows.ndim == 0 or rows.size != len(rows):
                raise cuegrammar.CuegrammarError("X must be a sequence of texts or of dicts, or a frame")
            X = [row if isinstance(row, Mapping) else {"text": row} for row in rows.ravel()]
        utterances = list(read(X, columns={**(self.columns or {}), "act": ""}, roles=self.roles))
        for utterance in utterances:
            utterance.dialogue = utterance.dialogue or f" {utterance.line}"  # no name that is read starts with a space
        return utterances

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.dict = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags


def _as_acts(classes: Iterable[object]) -> list[str]:
    """A name for each class. Those that a corpus would read as one label are numbered, so that they stay apart."""
    acts: dict[str, str] = {}
    for label in classes:
        act = name = str(label).strip()
        while not act or folded(act) in acts:
            act = f"{act or name} ({len(acts) + 1})".strip()
        acts[folded(act)] = act
    return list(acts.values())
