"""Finds a corpus's n-grams, and the rows in which each occurs."""

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask, Sparse, numbered, ones_at
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.model.rule import Pattern
from cuegrammar.runtime.tables import END, START

NO_PHRASE = -1


@attrs.frozen(eq=False, repr=False)
class Phrases:
    """Phrases by number; number 0 is `any`. Each stands after the two that are one token or anchor shorter."""

    matrix: Sparse  # phrases by rows
    tokens: Integers  # how many, anchors aside
    anchors: Integers
    head: Integers  # the phrase without its last token or anchor; 0 for a single one
    tail: Integers  # the phrase without its first
    _words: list[str]  # the vocabulary
    _spelling: Integers  # phrases by position: indexes into the vocabulary, padded with NO_PHRASE

    def __len__(self) -> int:
        return len(self.tokens)

    def patterns(self, numbers: Integers) -> list[Pattern]:
        words = self._words
        return [
            Pattern.from_anchored(tuple([words[word] for word in spelling if word != NO_PHRASE]))
            for spelling in self._spelling[numbers].tolist()
        ]


def find_phrases(
    data: Dataset,
    *,
    most_tokens: int,
    most_parts: int,
    min_count: int,
    counted: Mask | None = None,
    barred: Mask | None = None,
) -> Phrases:
    """The n-grams that occur at least `min_count` times in the `counted` rows and have no `barred` word.

    `most_parts` bounds tokens and anchors together.
    """
    start, end = data.vocabulary.index(START), data.vocabulary.index(END)
    text, size = data.tokens, len(data.vocabulary)
    row_at = np.repeat(np.arange(len(data), dtype=np.int32), data.length + 2)
    is_anchor = np.isin(np.arange(size), (start, end))

    counts_at = np.ones(len(text), bool) if counted is None else counted[row_at]
    kept = (np.bincount(text[counts_at], minlength=size) >= min_count) & ~is_anchor
    if barred is not None:
        kept &= ~barred
    singles = np.concatenate([[start], np.flatnonzero(kept)])
    number_of = np.full(size, NO_PHRASE, np.int32)
    number_of[singles] = np.arange(len(singles))
    number_of[end] = 0  # alone, either anchor is `any`
    ending_at = number_of[text]  # the phrase of the current size that ends at each position
    positions = np.flatnonzero(ending_at != NO_PHRASE)
    spellings, heads, tails = [singles[:, None]], [np.zeros(len(singles), int)], [np.zeros(len(singles), int)]
    numbers, rows = [ending_at[positions]], [row_at[positions]]
    first, following = 0, len(singles)
    for parts in range(2, most_parts + 1):
        # A phrase can be frequent only where the two shorter ones in it are.
        positions = positions[1:][(np.diff(positions) == 1) & (text[positions[1:]] != start)]
        if parts > most_tokens:
            anchors = (text[positions] == end).astype(np.int8) + (text[positions - parts + 1] == start)
            positions = positions[parts - anchors <= most_tokens]
        keys = ending_at[positions - 1].astype(np.int64) * size + text[positions]
        distinct, inverse = numbered(keys)
        frequent = np.bincount(inverse[counts_at[positions]], minlength=len(distinct)) >= min_count
        is_frequent = frequent[inverse]
        positions, found = positions[is_frequent], (np.cumsum(frequent) - 1)[inverse[is_frequent]]
        head, word = np.divmod(distinct[frequent], size)
        tail = np.zeros(len(head), int)
        tail[found] = ending_at[positions]
        spellings.append(np.column_stack([spellings[-1][head - first], word]))
        heads.append(head)
        tails.append(tail)
        ending_at[positions] = found + following
        numbers.append(ending_at[positions])
        rows.append(row_at[positions])
        first, following = following, following + len(head)

    padded = [np.pad(each, ((0, 0), (0, most_parts - each.shape[1])), constant_values=NO_PHRASE) for each in spellings]
    spelling = np.concatenate(padded).astype(np.int32)
    anchor_counts = np.isin(spelling, (start, end)).sum(axis=1)
    token_counts = (spelling != NO_PHRASE).sum(axis=1) - anchor_counts
    anchor_counts[0] = 0
    matrix = ones_at(np.concatenate(numbers), np.concatenate(rows), (len(spelling), len(data)))
    head, tail = np.concatenate(heads), np.concatenate(tails)
    return Phrases(matrix, token_counts, anchor_counts, head, tail, data.vocabulary, spelling)
