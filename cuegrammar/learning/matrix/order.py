"""Notices rows that do not stand in the order of their conversation. What they seem to say of context is false."""

from collections.abc import Iterator

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset, echoes
from cuegrammar.runtime.context import ENDINGS, TURNS

_RARE_RETURNS = 0.1  # of those that chance would give; in real talk a label or speaker returns over half as often
_ENOUGH_RETURNS = 8  # expected by chance, for their absence to mean something
_SORTED_SHARE = 0.2  # of rows; so many in sorted dialogues spoil the counts of the whole
_ENOUGH_STEPS, _KINDS_OF_STEP = 30, 10  # a scripted exchange may climb the alphabet by chance, but in few ways
_ONE_WAY = 0.95  # of the steps; a spreadsheet's alphabet is not quite ours
_SAMPLE = 2_000  # rows, in which real talk differs from its shuffles by dozens of deviations
_ENOUGH_TO_SEE_NO_ORDER = 1_000  # rows; where the dialogues are interleaved too, a tenth of that
_SHUFFLES, _DEVIATIONS = 20, 4


def disorder(data: Dataset, rows: Mask) -> str | None:
    """What seems to have been done to these rows, as in "they are sorted by label"; None if nothing."""
    rows = rows & ~data.alone
    labelled, spoken = np.flatnonzero(rows & (data.act != UNKNOWN)), np.flatnonzero(rows & (data.role != UNKNOWN))
    if not len(labelled):
        return None
    as_read = labelled[np.argsort(data.place[labelled])]
    is_interleaved = np.count_nonzero(np.diff(data.dialogue[as_read])) >= 2 * data.count_dialogues(rows)
    is_one_run_each = is_interleaved and _never_returns(data.act[as_read], np.zeros(len(as_read), int))
    if is_one_run_each or _is_sorted(data.act[labelled], data.dialogue[labelled]):
        return "sorted by label"
    if _never_returns(data.role[spoken], data.dialogue[spoken]):
        return "sorted by speaker"
    sample = data.select(np.flatnonzero(rows)[:_SAMPLE])
    texts = [row.text for row in sample.utterances]
    initials = ([ord(spell(text or " ")[0]) for text in texts] for spell in (str, str.casefold))
    if any(_runs_one_way(np.array(each), sample.dialogue) for each in initials):
        return "sorted by text"
    if any(_runs_one_way(each, sample.dialogue) for each in (sample.length, np.array(list(map(len, texts))))):
        return "sorted by length"
    if _answers_come_first(data, rows):
        return "in reverse order"
    is_enough = sample.follows.sum() >= _ENOUGH_TO_SEE_NO_ORDER / (10 if is_interleaved else 1)
    return "shuffled" if is_enough and not _differs_from_its_shuffles(sample) else None


def _is_sorted(values: Integers, dialogue: Integers) -> bool:
    has_long_runs = 2 * np.count_nonzero(np.diff(values)) < len(values)  # which no script of a few steps has
    return _never_returns(values, dialogue) or _runs_one_way(values, dialogue, 1 if has_long_runs else _KINDS_OF_STEP)


def _never_returns(values: Integers, dialogue: Integers) -> bool:
    """Whether, in many dialogues, a value that has been left hardly ever comes back."""
    if not len(values):
        return False
    width = int(values.max()) + 1
    keys = dialogue.astype(np.int64) * width + values
    distinct, counts = np.unique(keys, return_counts=True)
    sizes, kinds = np.bincount(dialogue), np.bincount(distinct // width)
    returns = np.bincount(dialogue, np.diff(keys, prepend=-1) != 0) - kinds
    by_chance = sizes - np.bincount(distinct // width, counts * (counts - 1.0)) / np.maximum(sizes, 1) - kinds
    is_sorted = (by_chance >= _ENOUGH_RETURNS) & (returns <= _RARE_RETURNS * by_chance)
    return bool(sizes[is_sorted].sum() >= _SORTED_SHARE * len(values))


def _runs_one_way(values: Integers, dialogue: Integers, kinds_of_step: int = _KINDS_OF_STEP) -> bool:
    """Whether the values only rise within dialogues, or only fall."""
    at = np.flatnonzero((np.diff(values) != 0) & (np.diff(dialogue) == 0))
    rises = np.count_nonzero(values[at + 1] > values[at])
    if len(at) < _ENOUGH_STEPS or max(rises, len(at) - rises) < _ONE_WAY * len(at):
        return False
    return len(set(zip(values[at].tolist(), values[at + 1].tolist(), strict=True))) >= kinds_of_step


def _answers_come_first(data: Dataset, rows: Mask) -> bool:
    """A question hands the turn over. In a log that has the newest row first, the speaker changes before it instead."""
    asks = np.flatnonzero((rows & data.follows & (data.end == ENDINGS.index("question")))[:-1])
    asks = asks[data.follows[asks + 1]]
    new_before, new_after = (data.turn[at] == TURNS.index("new") for at in (asks, asks + 1))
    only_before, only_after = (new_before & ~new_after).sum(), (new_after & ~new_before).sum()
    return bool(only_before > 2 * only_after + _DEVIATIONS * np.sqrt(only_before + only_after))


def _differs_from_its_shuffles(data: Dataset) -> bool:
    """Whether a row's act or speaker depends on the row before, more than when each dialogue is shuffled."""
    random = np.random.default_rng(0)
    orders = (np.lexsort((random.random(len(data)), data.dialogue)) for _ in range(_SHUFFLES))
    shuffled = np.array([list(_dependences(data.select(order), data.dialogue)) for order in orders])
    excess = list(_dependences(data, data.dialogue)) - shuffled.mean(axis=0)
    return bool((excess > _DEVIATIONS * (shuffled.std(axis=0) + 1)).any())


def _dependences(data: Dataset, dialogue: Integers) -> Iterator[float]:
    opens = np.diff(dialogue, prepend=-1) != 0
    act_before, role_before = (np.where(opens, UNKNOWN, np.roll(each, 1)) for each in (data.act, data.role))
    yield _information(act_before, data.act)
    yield _information(role_before, data.role)
    yield _information(np.where(opens, UNKNOWN, role_before == data.role), data.act)
    yield _information(echoes(data.tokens, data.length, dialogue), data.act)


def _information(first: Integers, second: Integers) -> float:
    """The mutual information of two columns, times their length."""

    def summed(values: Integers) -> float:
        counts = np.unique(values, return_counts=True)[1]
        return float(counts @ np.log(counts))

    both = first.astype(np.int64) * (int(second.max()) + 2) + second
    return summed(both) - summed(first) - summed(second) + summed(np.zeros_like(first))
