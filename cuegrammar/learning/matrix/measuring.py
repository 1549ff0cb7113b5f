"""Runs a model over rows of a dataset, with the real engine."""

from collections.abc import Iterator, Sequence

import attrs
import numpy as np

from cuegrammar.compile.tables import compile_tagger
from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.learning.outcome import HeldOut
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import role_of
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tokens import spaced_all

_ROWS_AT_ONCE = 4096


def engine_results(ruleset: RuleSet, data: Dataset, rows: Mask, bare: bool = False) -> Iterator[tuple[int, Result]]:
    """Each of these rows' numbers and results; `bare` removes their punctuation first."""
    tagger = compile_tagger(attrs.evolve(ruleset, declared=tuple(data.acts)))  # any of them may be given
    for alone in (False, True):
        dialogues, members = tagger.dialogues(independent=alone), np.flatnonzero(rows & (data.alone == alone))
        for some in np.array_split(members, len(members) // _ROWS_AT_ONCE + 1):
            utterances = list(map(data.utterances.__getitem__, some.tolist()))
            texts = [row.text for row in utterances]
            known = np.where(data.given[some], data.act[some], UNKNOWN).tolist()
            results = dialogues.tag(
                [text.rstrip() for text in spaced_all(texts)] if bare else texts,
                [row.speaker for row in utterances],
                list(map(role_of, utterances)),
                [row.dialogue for row in utterances],
                [None if act == UNKNOWN else data.acts[act] for act in known],
            )
            yield from zip(some.tolist(), results, strict=True)


def engine_tags(ruleset: RuleSet, data: Dataset, rows: Mask, bare: bool = False) -> Integers:
    """The act that each of these rows gets; UNKNOWN for the others."""
    numbers = {act: number for number, act in enumerate(data.acts)}
    tags = [UNKNOWN] * len(data)
    for row, result in engine_results(ruleset, data, rows, bare):
        tags[row] = numbers.get(result.act or "", UNKNOWN)
    return np.array(tags, np.int32)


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
