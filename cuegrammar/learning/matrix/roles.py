"""Decides whether a corpus's speakers are roles, on which rules may depend."""

import numpy as np

from cuegrammar.learning.matrix.arrays import Mask
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.learning.matrix.role_names import is_role_word

_MOST_ROLES = 8  # a meeting with a part for everyone has four or five
_NAMED_ROLE_SHARE = 0.1  # of utterances; a "system" that speaks now and then does not make roles of the rest
_RECURRING_SHARE = 0.5  # of dialogues
_RECURRING_COVERAGE = 0.9  # of utterances, by speakers who recur
_LEAST_DIFFERENCE = 0.1  # between a role's acts and the others', as total variation distance
_LETTERS_FACTOR = 4  # who speaks first asks more, and that alone can make twice the least difference


def speakers_are_roles(data: Dataset, rows: Mask) -> bool:
    """Roles are few, recur across dialogues and differ in what they do. Names do not recur; A and B do not differ.

    Words such as "teacher" need no such proof.
    """
    spoken = rows & (data.role != UNKNOWN)
    if not spoken.any():
        return False
    role_count = len(data.roles)
    turns = np.bincount(data.role[spoken], minlength=role_count)
    named = np.array(list(map(is_role_word, data.roles)))
    if np.count_nonzero(turns) > 1 and turns[named].sum() >= _NAMED_ROLE_SHARE * turns.sum():
        return True
    if (spoken & ~data.alone).any():
        dialogue_count = len(np.unique(data.dialogue[spoken]))
        appearances = np.unique(data.dialogue[spoken].astype(np.int64) * role_count + data.role[spoken]) % role_count
        recurs = np.bincount(appearances, minlength=role_count) >= max(2, _RECURRING_SHARE * dialogue_count)
    else:
        recurs = turns >= turns.sum() / (2 * _MOST_ROLES)
    if not 0 < recurs.sum() <= _MOST_ROLES or turns[recurs].sum() < _RECURRING_COVERAGE * turns.sum():
        return False
    letters = all(len(data.roles[role].removeprefix("speaker").strip(" _-0")) <= 1 for role in np.flatnonzero(recurs))
    # Labels such as A and B, or "Speaker 1", say only who spoke first, unless what they do differs a great deal.
    least = _LEAST_DIFFERENCE * (_LETTERS_FACTOR if letters and all(role.isascii() for role in data.roles) else 1)
    return any(_differs(data, spoken, role, least) for role in np.flatnonzero(recurs).tolist())


def _differs(data: Dataset, spoken: Mask, role: int, least: float) -> bool:
    own, others = data.act_counts(spoken & (data.role == role)), data.act_counts(spoken & (data.role != role))
    if not own.sum() or not others.sum():
        return False
    shares = (own + others) / (own + others).sum()
    by_chance = np.sqrt(shares * (1 - shares) * (1 / own.sum() + 1 / others.sum())).sum() / 2
    return bool(np.abs(own / own.sum() - others / others.sum()).sum() / 2 >= least + by_chance)
