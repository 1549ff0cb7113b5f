"""Readies a corpus for a learner: decides what of it rules may use, and what the user should be told."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs
import numpy as np

from corpora_adapters.advice import option
from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.dataset import Dataset, encode
from cuegrammar.learning.matrix.order import disorder
from cuegrammar.learning.matrix.roles import speakers_are_roles
from cuegrammar.learning.published.presets import PRESETS
from cuegrammar.learning.settings import Settings
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.limits import MAX_DISTINCT_VALUES

# Labels that look like ids or free text: more than a few, and on average under this many rows each;
_FEW_ACTS, _ROWS_FOR_AN_ACT = 10, 4
_MANY_ACTS = 150  # or more than any scheme has, and half of them used once


class Prepared(NamedTuple):
    data: Dataset
    use_roles: bool
    disorder: str | None  # such as "sorted by label", if that is why there is no context
    notes: tuple[str, ...]  # choices that were made for the user
    warnings: tuple[str, ...]  # signs that the corpus is not what the user meant to learn from


def prepare(
    corpus: Iterable[Utterance], settings: Settings, dev: Iterable[Utterance] | None = None, file: RuleSet | None = None
) -> Prepared:
    """`file` is one that is being extended: labels take its spelling, and the roles that it names are roles."""
    data = encode(
        corpus,
        dev,
        (PRESETS[settings.method].aliases if settings.method and not file else ()) or settings.aliases,
        file.acts if file else (),
        ignored=settings.ignore,
        known_roles=file.roles if file else (),
        keep_private=settings.keeps_everything,
    )
    if len(data.acts) > MAX_DISTINCT_VALUES:
        raise CuegrammarError(f"the corpus has {len(data.acts):,} different labels; {_check_the_column()}")
    if settings.speakers and not file:  # the user vouches for them
        data = attrs.evolve(data, private_roles=np.zeros_like(data.private_roles))
    training = ~data.is_dev
    notes, warnings = [], list(_warnings(data))
    use_roles = speakers_are_roles(data, training) if settings.speakers is None else settings.speakers
    if settings.method and not PRESETS[settings.method].by_role:
        use_roles = False
    if use_roles and len(data.roles) and data.private_roles.all():
        use_roles = False
        notes.append(
            "the speakers differ in what they do, but may be people, so no rule names them; "
            f"{option('roles', {'NAME': 'ROLE'})} gives each a role, and {option('speakers', True)} keeps the names"
        )
    if settings.method:
        notes.append("a preset keeps everything, so its rules may hold names, numbers and addresses")
    if settings.context is not False and data.alone[training].all():
        cure = option("columns", {"dialogue": "NAME"})
        notes.append(f"the corpus names no dialogues, so it is learned without context; {cure} names their column")
    found = disorder(data, training) if settings.context is None else None
    if found:
        warnings.append(
            f"the rows seem to be {found}, so they are learned without context; "
            "in the order in which they were said, they would give better rules"
        )
    elif settings.context is None and (of_dev := disorder(data, data.is_dev)):
        warnings.append(f"dev's rows seem to be {of_dev}, so its score says little of real dialogues")
    if found or settings.context is False:
        data = data.without_context()
    return Prepared(data, use_roles, found, tuple(notes), tuple(warnings))


def _check_the_column() -> str:
    return f"is this the right label column? {option('columns', {'act': 'NAME'})} chooses it"


def _warnings(data: Dataset) -> Iterable[str]:
    if sign := _sign_of_the_wrong_column(data, ~data.is_dev & data.scored):
        yield f"{sign}; {_check_the_column()}"
    if data.shared_with_dev:
        what = "utterances" if data.alone.all() else "dialogues"
        yield f"dev's score is too high: {data.shared_with_dev:,} of its {what} are also in the training corpus"


def _sign_of_the_wrong_column(data: Dataset, rows: Mask) -> str | None:
    def decides_the_label(column: Integers) -> bool:
        pairs = column[rows].astype(np.int64) * len(data.acts) + data.act[rows]
        return len(np.unique(column[rows])) == len(np.unique(pairs))

    counts = data.act_counts(rows)
    size, acts = int(counts.sum()), np.count_nonzero(counts)
    if acts == 1:
        return "every utterance has the same label"
    if acts > max(_FEW_ACTS, size / _ROWS_FOR_AN_ACT) or _MANY_ACTS < acts < 2 * np.count_nonzero(counts == 1):
        return f"{size:,} utterances have {acts:,} different labels"
    if (data.role[rows] >= 0).all() and decides_the_label(data.role):
        return "each speaker always has the same label"
    if size > _ROWS_FOR_AN_ACT * data.count_dialogues(rows) and decides_the_label(data.dialogue):
        return "the label never changes within a dialogue"
    return None
