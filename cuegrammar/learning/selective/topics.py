"""Tells the words that belong to what is talked about from those that belong to how people talk."""

import numpy as np

from cuegrammar.learning.matrix.arrays import Mask, ones_at
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.selective import tuning


def word_figures(data: Dataset, scored: Mask):
    size = len(data.vocabulary)
    row_at = np.repeat(np.arange(len(data), dtype=np.int32), data.length + 2)
    words = ones_at(data.tokens, row_at, (size, len(data)))
    counts, rows = act_counts(words, data, scored)
    at = np.flatnonzero(scored)
    dialogues = np.diff((words @ ones_at(at, data.dialogue[at], (len(data), data.dialogue[-1] + 1))).indptr)
    lengths, times = np.unique(np.bincount(data.dialogue[at]), return_counts=True)
    distinct, inverse = np.unique(rows, return_inverse=True)
    by_chance = ((1 - (1 - distinct[:, None] / len(at)) ** lengths) @ times)[inverse]
    first = np.cumsum(data.length + 2) - data.length - 1
    opening = np.bincount(data.tokens[first[at]], minlength=size) / np.maximum(rows, 1)
    counts = counts.toarray()
    counts[:, data.act_counts(scored).argmax()] = 0
    return rows, dialogues / np.maximum(by_chance, 1e-9), opening, counts.max(axis=1) / (rows + 2)


def topic_words(data: Dataset, scored: Mask) -> Mask:
    rows, spread, opening, telling = word_figures(data, scored)
    return (
        (spread < tuning.TOPIC_SPREAD)
        & (opening < tuning.TOPIC_OPENING)
        & (telling < tuning.TOPIC_TELLING)
        & (rows > 0)
    )
