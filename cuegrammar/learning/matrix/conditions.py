"""The rows on which conditions hold."""

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.model.rule import UNBOUNDED, Condition, Conditions
from cuegrammar.runtime.context import ECHOES, ENDINGS, TURNS

_LENGTHS = (
    *((0, 0), (1, 1), (1, 2), (1, 4), (1, 7)),
    *((2, 4), (3, 4), (3, 7), (5, 9)),
    *((3, UNBOUNDED), (5, UNBOUNDED), (10, UNBOUNDED), (15, UNBOUNDED)),
)
_ECHOES = (["all"], ["all", "most"], ["all", "most", "some"], ["none"])
_MOST_VALUES = 60  # roles, or preceding acts


def where_holds(data: Dataset, condition: Condition, after: Integers | None = None) -> Mask:
    """For any condition but `with` and `without`. `after` is each row's preceding act."""
    key, negated, values = condition
    if key == "words":
        return (data.length >= values[0]) & (data.length <= values[1])  # type: ignore[no-any-return]
    names, column = {
        "speaker": (data.roles, data.role),
        "after": (data.acts, np.full(len(data), UNKNOWN) if after is None else after),
        "echo": (ECHOES, data.echo),
        "turn": (TURNS, data.turn),
        "end": (ENDINGS, data.end),
    }[key]
    wanted = [at for at, name in enumerate(names) if (name in values) != negated]
    return np.isin(column, wanted, kind="sort")  # for a few values that only compares, which is quickest


def where_all_hold(data: Dataset, conditions: Conditions, after: Integers | None = None) -> Mask:
    rows = np.ones(len(data), bool)
    for condition in conditions:
        rows &= where_holds(data, condition, after)
    return rows


def conditions_to_try(data: Dataset, rows: Mask, use_roles: bool, use_endings: bool) -> list[Condition]:
    """The single conditions that set some of these rows apart from the others, and `after=` with each common act."""
    roles = [role for role in _commonest(data.role[rows]) if use_roles and not data.private_roles[role]]
    tried = [Condition("words", False, lengths) for lengths in _LENGTHS]
    tried += [Condition.among("turn", [turn]) for turn in TURNS]
    tried += [Condition.among("echo", echoes) for echoes in _ECHOES]
    tried += [Condition.among("end", [ending]) for ending in ENDINGS if use_endings]
    tried += [Condition.among("speaker", [data.roles[role]]) for role in roles]
    telling = [each for each in tried if 0 < np.count_nonzero(where_holds(data, each) & rows) < rows.sum()]
    return telling + [Condition.among("after", [data.acts[act]]) for act in _commonest(data.preceding(data.act)[rows])]


def _commonest(values: Integers) -> list[int]:
    counts = np.bincount(values[values != UNKNOWN])
    return [value for value in np.argsort(-counts, kind="stable")[:_MOST_VALUES].tolist() if counts[value]]
