"""Scores against a corpus's labels. An abstention counts as wrong."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from statistics import fmean
from typing import Any

import attrs

from cuegrammar.evaluation.running import Tagged
from cuegrammar.model.utterance import dialogue_of, is_scored
from cuegrammar.runtime.errors import CuegrammarError

_RESAMPLES = 1000


@attrs.frozen
class ActScore:
    precision: float  # 0 for an act that is never given
    recall: float
    f1: float
    support: int  # utterances labelled with it
    predicted: int


@attrs.frozen
class Scores:
    """Macro scores are means over the acts that occur as labels."""

    confusions: Mapping[tuple[str, str | None], int]  # (label, tag) to utterances; the tag is None for an abstention
    dialogues: tuple[tuple[int, int], ...]  # each dialogue's right and scored utterances

    @property
    def utterances(self) -> int:
        return sum(self.confusions.values())

    @property
    def accuracy(self) -> float:
        return sum(right for right, _ in self.dialogues) / self.utterances

    @property
    def coverage(self) -> float:
        """The share that got an act, a default included."""
        return sum(count for (_, tag), count in self.confusions.items() if tag is not None) / self.utterances

    @property
    def majority(self) -> float:
        """The accuracy of always giving the commonest label."""
        return max(score.support for score in self.acts.values()) / self.utterances

    @property
    def acts(self) -> dict[str, ActScore]:
        """Each act that occurs as a label or a tag, commonest label first."""
        labelled: Counter[str] = Counter()
        predicted: Counter[str] = Counter()
        for (label, tag), count in self.confusions.items():
            labelled[label] += count
            if tag is not None:
                predicted[tag] += count
        scores = {}
        for act in sorted(labelled.keys() | predicted.keys(), key=lambda act: (-labelled[act], act)):
            right, support, given = self.confusions.get((act, act), 0), labelled[act], predicted[act]
            f1 = 2 * right / (support + given)
            scores[act] = ActScore(right / max(given, 1), right / max(support, 1), f1, support, given)
        return scores

    def macro(self, measure: str) -> float:
        return fmean(getattr(score, measure) for score in self.acts.values() if score.support)

    @property
    def macro_precision(self) -> float:
        return self.macro("precision")

    @property
    def macro_f1(self) -> float:
        return self.macro("f1")

    def top_confusions(self, most: int = 10) -> list[tuple[str, str | None, int]]:
        errors = [(label, tag, count) for (label, tag), count in self.confusions.items() if label != tag]
        return sorted(errors, key=lambda error: (-error[2], error[0], error[1] or ""))[:most]

    def interval(self) -> tuple[float, float] | None:
        """A 95% interval for accuracy, by bootstrap over dialogues; None with only one."""
        import numpy as np

        if len(self.dialogues) < 2:
            return None
        kinds, sizes = np.unique(np.array(self.dialogues), axis=0, return_counts=True)
        drawn = np.random.default_rng(0).multinomial(sizes.sum(), sizes / sizes.sum(), size=_RESAMPLES) @ kinds
        low, high = np.quantile(drawn[:, 0] / drawn[:, 1], [0.025, 0.975])
        return float(low), float(high)

    def as_json(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "accuracy_interval": self.interval(),
            "macro_f1": self.macro("f1"),
            "macro_precision": self.macro("precision"),
            "macro_recall": self.macro("recall"),
            "coverage": self.coverage,
            "majority": self.majority,
            "utterances": self.utterances,
            "acts": {act: attrs.asdict(score) for act, score in self.acts.items()},
            "confusions": [{"gold": label, "act": tag, "count": count} for label, tag, count in self.top_confusions()],
        }


def score(rows: Iterable[Tagged[Any]]) -> Scores:
    """Score the labelled rows of `tag_corpus`."""
    tally = Counter(
        (dialogue_of(row.utterance), row.utterance.act, row.result.act) for row in rows if is_scored(row.utterance)
    )
    if not tally:
        raise CuegrammarError("the corpus has no labelled utterance to score")
    confusions: Counter[tuple[str, str | None]] = Counter()
    dialogues: dict[Hashable, tuple[int, int]] = {}
    for (dialogue, label, tag), count in tally.items():
        confusions[label, tag] += count
        right, scored = dialogues.get(dialogue, (0, 0))
        dialogues[dialogue] = (right + count * (label == tag), scored + count)
    return Scores(confusions, tuple(dialogues.values()))
