"""Scores against a corpus's labels. An abstention counts as wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress
from operator import attrgetter, not_
from statistics import fmean
from typing import Any, NamedTuple

import attrs

from corpora_adapters import Batch
from cuegrammar.evaluation.intervals import accuracy_interval
from cuegrammar.evaluation.summary import Names
from cuegrammar.model.utterance import Utterance, is_scored, role_of
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.result import Result

Pair = tuple[str, str | None]  # a label and a tag, which is None for an abstention
_Kind = tuple[str | None, str | None, str | None, str | None]  # an utterance's dialogue, role, label and tag

_MOST_CONFUSIONS = 10
_OF_A_ROLE = ("utterances", "accuracy", "majority", "kappa", "macro_f1", "coverage", "tagged_accuracy")
_OF_A_CORPUS = (*_OF_A_ROLE, "accuracy_interval", "macro_precision", "macro_recall", "dialogues", "is_training_data")


@attrs.frozen
class ActScore:
    precision: float  # 0 for an act that is never given
    recall: float
    f1: float
    support: int  # utterances labelled with it
    predicted: int


class Confusion(NamedTuple):
    gold: str
    act: str | None
    count: int  # type: ignore[assignment]  # the key of `eval --json`, though tuples have such a method


@attrs.frozen(repr=False)
class Scores:
    """How well tags agree with labels. Each key of `eval --json` is an attribute."""

    matrix: Mapping[Pair, int]
    """The number of utterances for each (label, tag)."""
    by_dialogue: tuple[tuple[int, int], ...] = ()
    """Each dialogue's right and scored utterances."""
    roles: Mapping[str, Scores] = attrs.field(factory=dict)
    """The scores of each role, commonest first. Unnamed speakers are "", unless there are no others."""
    is_training_data: bool | None = None
    """Whether the rules were learned from this corpus; None if the file cannot tell."""
    html: str | None = attrs.field(default=None, eq=False)
    """The page of `eval --html`, if it was asked for."""

    def __repr__(self) -> str:
        return f"<Scores: accuracy {self.accuracy:.1%}, macro-F {self.macro_f1:.1%}, {self.utterances:,} utterances>"

    @property
    def utterances(self) -> int:
        """Those scored: labelled, and not of a given role."""
        return sum(self.matrix.values())

    @property
    def dialogues(self) -> int:
        return len(self.by_dialogue)

    @property
    def accuracy(self) -> float:
        return self._right / self.utterances

    @property
    def accuracy_interval(self) -> tuple[float, float] | None:
        """A 95% interval for the accuracy on like dialogues; None if there are too few to tell."""
        return accuracy_interval(self.by_dialogue)

    @property
    def majority(self) -> float:
        """The accuracy of always giving the commonest label."""
        return max(score.support for score in self.acts.values()) / self.utterances

    @property
    def kappa(self) -> float | None:
        """Cohen's, with abstentions as one more tag. None if every label and tag is the same act."""
        by_chance, pairs = sum(score.support * score.predicted for score in self.acts.values()), self.utterances**2
        return (self._right * self.utterances - by_chance) / (pairs - by_chance) if by_chance < pairs else None

    @property
    def coverage(self) -> float:
        """The share that got an act, a default included."""
        return self._tagged / self.utterances

    @property
    def tagged_accuracy(self) -> float | None:
        """The accuracy among those that got an act; None if none did."""
        return self._right / self._tagged if self._tagged else None

    @property
    def macro_precision(self) -> float:
        """The mean over the acts that occur as labels, like the other two."""
        return fmean(score.precision for score in self.acts.values() if score.support)

    @property
    def macro_recall(self) -> float:
        return fmean(score.recall for score in self.acts.values() if score.support)

    @property
    def macro_f1(self) -> float:
        return fmean(score.f1 for score in self.acts.values() if score.support)

    @cached_property
    def acts(self) -> Mapping[str, ActScore]:
        """Each act that occurs as a label or a tag, commonest label first."""
        labelled: Counter[str] = Counter()
        predicted: Counter[str] = Counter()
        for (label, tag), count in self.matrix.items():
            labelled[label] += count
            if tag is not None:
                predicted[tag] += count
        scores = {}
        for act in sorted(labelled.keys() | predicted.keys(), key=lambda act: (-labelled[act], act)):
            right, support, given = self.matrix.get((act, act), 0), labelled[act], predicted[act]
            f1 = 2 * right / (support + given)
            scores[act] = ActScore(right / max(given, 1), right / max(support, 1), f1, support, given)
        return scores

    @property
    def confusions(self) -> list[Confusion]:
        """The ten commonest errors."""
        errors = [Confusion(label, tag, count) for (label, tag), count in self.matrix.items() if label != tag]
        return sorted(errors, key=lambda error: (-error.count, error.gold, error.act or ""))[:_MOST_CONFUSIONS]

    def as_json(self) -> dict[str, Any]:
        """What `eval --json` prints."""
        return {key: getattr(self, key) for key in _OF_A_CORPUS} | {
            "accuracy_interval": (interval := self.accuracy_interval) and list(interval),
            "acts": {act: attrs.asdict(score) for act, score in self.acts.items()},
            "roles": {role: {key: getattr(each, key) for key in _OF_A_ROLE} for role, each in self.roles.items()},
            "confusions": [confusion._asdict() for confusion in self.confusions],
        }

    @property
    def _right(self) -> int:
        return sum(count for (label, tag), count in self.matrix.items() if label == tag)

    @property
    def _tagged(self) -> int:
        return sum(score.predicted for score in self.acts.values())


def score(tags: Iterable[tuple[Utterance, str | None]], independent: bool = False) -> Scores:
    """Score the labelled ones among these utterances and their tags."""
    scored = ((said, tag) for said, tag in tags if is_scored(said))
    return _scores(Counter((said.dialogue, role_of(said), said.act, tag) for said, tag in scored), independent)


def score_batches(batches: Iterable[tuple[Batch, list[Result]]], independent: bool = False) -> Scores:
    """The same for `tag_batches`."""
    tally: Counter[_Kind] = Counter()
    for batch, results in batches:
        kinds = zip(batch.dialogue, batch.role, batch.act, map(attrgetter("act"), results), strict=True)
        tally.update(compress(kinds, map(not_, batch.given)))
    return _scores(tally, independent)


def _scores(tally: Mapping[_Kind, int], independent: bool) -> Scores:
    matrix: Counter[Pair] = Counter()
    by_role: dict[str, Counter[Pair]] = defaultdict(Counter)
    roles = Names()
    dialogues: dict[str | None, tuple[int, int]] = {}
    for (dialogue, role, label, tag), count in tally.items():
        if label is not None:
            matrix[label, tag] += count
            by_role[roles[role]][label, tag] += count
            right, scored = dialogues.get(dialogue, (0, 0))
            dialogues[dialogue] = (right + count * (label == tag), scored + count)
    if not matrix:
        raise CuegrammarError("the corpus has no labelled utterance to score")
    # Independent rows that name no dialogue are one each.
    right, scored = dialogues.pop(None, (0, 0)) if independent else (0, 0)
    by_dialogue = (*dialogues.values(), *[(1, 1)] * right, *[(0, 1)] * (scored - right))
    commonest = sorted(by_role if any(by_role) else (), key=lambda role: -by_role[role].total())
    return Scores(dict(matrix), by_dialogue, {role: Scores(dict(by_role[role])) for role in commonest})
