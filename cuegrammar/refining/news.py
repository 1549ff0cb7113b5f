"""What a corpus holds that a rule file has not yet learned. The counts on its learned lines tell."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask, Sparse, ones_at
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet

_NEARLY_ALL = 0.95  # of the lines; the others may have been edited by hand
_MOST_SHORTFALL = 0.02  # of the counts, which corrected labels explain; another sample of a corpus falls short by more
_MOST_MISTAKEN = 1.1  # times as many rows as were added may pass for new


class News(NamedTuple):
    size: int  # labelled rows in this corpus
    learned_from: int  # and in all from which the file has learned
    counted_on: int  # and in that on which most of its lines were counted
    holds_old: bool  # this corpus includes that one
    counts_agree: bool  # and has no more


def stated_size(ruleset: RuleSet, key: str) -> int:
    """The number of utterances with which this `meta` line opens; 0 if there is none."""
    stated = re.match(r"(\d[\d,]{0,15}) labelled utterances", ruleset.meta.get(key, ""))
    return int(stated[1].replace(",", "")) if stated else 0


def news_for(ruleset: RuleSet, learned: Sequence[Rule], count: Integers, total: Integers, size: int) -> News:
    """`count` and `total` are what the `learned` rules have in this corpus."""
    learned_from = stated_size(ruleset, "corpus") if learned else 0
    telling = _telling(learned)
    if not telling:
        return News(size, learned_from, learned_from, holds_old=size >= learned_from, counts_agree=False)
    old_count, old_total = np.array([(learned[at].count, learned[at].total) for at in telling]).T
    count, total = count[telling], total[telling]
    learned_from = learned_from or round(size * old_total.sum() / max(1, total.sum()))
    holds_old = np.maximum(old_count - count - 1, 0).sum() <= _MOST_SHORTFALL * old_count.sum()
    by_counts = round(size * np.median(old_total / np.maximum(total, 1)))
    counted_on = min(by_counts, learned_from) if holds_old else learned_from
    agree = np.mean((count == old_count) & (total == old_total)) >= _NEARLY_ALL
    return News(size, learned_from, counted_on, bool(holds_old), bool(agree))


def added_dialogues(learned: Sequence[Rule], matrix: Sparse, data: Dataset, news: News) -> Mask:
    """The rows of the dialogues that were added to the old corpus; none, if the counts leave too many in doubt.

    A dialogue cannot be new if it matches a line more often than that line's total has grown.
    """
    telling, scored = _telling(learned), np.flatnonzero(data.scored)
    by_dialogue = (matrix[telling] @ ones_at(scored, data.dialogue[scored], (len(data), len(data)))).tocoo()
    growth = by_dialogue.sum(axis=1) - np.array([learned[at].total for at in telling])
    is_old = (by_dialogue.data > growth[by_dialogue.row]) & (growth[by_dialogue.row] >= 0)
    rows: Mask = ~np.isin(data.dialogue, by_dialogue.col[is_old])
    return rows & bool(news.holds_old and rows[scored].sum() <= _MOST_MISTAKEN * (news.size - news.learned_from))


def _telling(learned: Sequence[Rule]) -> list[int]:
    """What `after=` sees depends on all other rules, so the counts of such a line prove nothing."""
    return [at for at, rule in enumerate(learned) if rule.condition("after") is None]
