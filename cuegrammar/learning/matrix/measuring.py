"""Runs a model over rows of a dataset, with the real engine."""

from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import attrs
import numpy as np

from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.running import Tagged, tag_corpus
from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.learning.outcome import HeldOut
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance, is_given, role_of
from cuegrammar.runtime.tokens import spaced


def engine_rows(ruleset: RuleSet, data: Dataset, rows: Mask, bare: bool = False) -> Iterator[tuple[int, Tagged[Any]]]:
    """Each of these rows' numbers and results; `bare` removes their punctuation first."""
    tagger = compile_tagger(attrs.evolve(ruleset, declared=tuple(data.acts)))  # any of them may be given
    for alone in (False, True):
        members = np.flatnonzero(rows & (data.alone == alone)).tolist()
        utterances: Iterable[Any] = map(data.utterances.__getitem__, members)
        if bare or data.given[members].any():  # a given act must be spelled as the rules spell it
            labels = (data.acts[act] if act != UNKNOWN else None for act in data.act[members].tolist())
            utterances = (_restated(*pair, bare) for pair in zip(utterances, labels, strict=True))
        yield from zip(members, tag_corpus(tagger, utterances, independent=alone), strict=True)


def engine_tags(ruleset: RuleSet, data: Dataset, rows: Mask, bare: bool = False) -> Integers:
    """The act that each of these rows gets; UNKNOWN for the others."""
    numbers = {act: number for number, act in enumerate(data.acts)}
    tags = [UNKNOWN] * len(data)
    for row, tagged in engine_rows(ruleset, data, rows, bare):
        tags[row] = numbers.get(tagged.result.act or "", UNKNOWN)
    return np.array(tags, np.int32)


def _restated(row: Utterance, act: str | None, bare: bool) -> SimpleNamespace:
    text = spaced(row.text).rstrip() if bare else row.text
    return SimpleNamespace(
        text=text, act=act, speaker=row.speaker, dialogue=row.dialogue, role=role_of(row), given=is_given(row)
    )


def where_right(ruleset: RuleSet, data: Dataset, rows: Mask, bare: bool = False) -> Mask:
    return rows & data.scored & (engine_tags(ruleset, data, rows, bare) == data.act)


def held_out_scores(
    data: Dataset, training: Mask, parts: Sequence[Mask], models: Sequence[RuleSet], with_bare: bool = False
) -> HeldOut:
    """Pool the scores on several held-out parts, each tagged by the model that did not learn from it."""

    def right(bare: bool) -> Mask:
        return np.any([where_right(model, data, part, bare) for model, part in zip(models, parts, strict=True)], axis=0)

    rows, as_written = np.any(parts, axis=0), right(bare=False)
    total = int((rows & data.scored).sum())
    majority = int(sum(data.act_counts(part)[data.act_counts(training & ~part).argmax()] for part in parts))
    bare = int(right(bare=True).sum()) / total if with_bare else None
    return HeldOut(total, int(as_written.sum()) / total, majority / total, bare, data.by_dialogue(as_written, rows))
