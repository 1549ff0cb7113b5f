"""Tells the words that belong to what is talked about from those that belong to how people talk."""

import re

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, ones_at
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.selective import tuning

# "One" is left out, as it is also a pronoun.
_is_number = re.compile(
    r"(zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand|million"
    r"|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty)(-\w+)*"
).fullmatch


def topic_words(data: Dataset, counted: Mask, strict: bool) -> Mask:
    """Over the vocabulary: the words that bunch in some dialogues, and show no sign of being cues.

    If `strict`, rare words are judged like those, and English numbers are always topics.
    """
    size, rows = len(data.vocabulary), np.flatnonzero(counted)
    row_at = np.repeat(np.arange(len(data), dtype=np.int32), data.length + 2)
    words = ones_at(data.tokens, row_at, (size, len(data)))
    by_act, uses = act_counts(words, data, counted)
    dialogues = np.diff((words @ ones_at(rows, data.dialogue[rows], (len(data), data.dialogue[-1] + 1))).indptr)
    rates = uses / len(rows)
    bunches = dialogues < tuning.TOPIC_SPREAD * _dialogues_by_chance(rates, np.bincount(data.dialogue[rows]))

    first_words = data.tokens[(np.cumsum(data.length + 2) - data.length - 1)[rows]]
    opens = np.bincount(first_words, minlength=size) >= tuning.OPENING_SHARE * uses

    entries, act_shares = by_act.tocoo(), data.act_counts(counted) / len(rows)
    word, share = entries.row, entries.data / (uses[entries.row] + tuning.SMOOTHING)
    widely = share * dialogues[word] / (dialogues[word] + tuning.TELLING_SMOOTHING)
    is_rare_act = act_shares[entries.col] < tuning.RARE_ACT_SHARE
    telling = np.where(is_rare_act, share >= tuning.TELLING_SHARE_IF_RARE, widely >= tuning.TELLING_SHARE)
    tells = np.isin(np.arange(size), word[telling & (entries.col != act_shares.argmax())])
    topics: Mask = (bunches | strict & (rates < tuning.RARE_WORD_RATE)) & ~opens & ~tells
    return topics | np.array([bool(_is_number(word)) for word in data.vocabulary]) if strict else topics


def _dialogues_by_chance(rates: Floats, dialogue_lengths: Integers) -> Floats:
    """In how many dialogues a word would occur if every row had it with this probability."""
    lengths, times = np.unique(dialogue_lengths, return_counts=True)
    distinct, inverse = np.unique(rates, return_inverse=True)
    return np.asarray((1 - (1 - distinct[:, None]) ** lengths) @ times, float)[inverse]
