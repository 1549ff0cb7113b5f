"""The rows that given rules match, whatever their phrases and conditions."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask, Sparse, entries_at, keep_columns, ones_at, stacked
from cuegrammar.learning.matrix.conditions import where_all_hold
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.model.rule import Conditions, Rule

_PHRASE_KEYS = ("with", "without")
_ROWS_AT_ONCE = 200_000  # bounds memory


def rule_matrix(rules: Sequence[Rule], data: Dataset, after: Integers) -> Sparse:
    """Rules by rows. `after` is each row's preceding act."""
    groups: dict[Conditions, list[int]] = defaultdict(list)
    for at, rule in enumerate(rules):
        groups[rule.conditions].append(at)
    phrases = [rule.pattern.anchored for rule in rules]
    named = [
        phrase for conditions in groups for each in conditions if each.key in _PHRASE_KEYS for phrase in each.values
    ]
    numbers = {phrase: number for number, phrase in enumerate(dict.fromkeys(phrases + named))}
    occurs = occurrences(list(numbers), data)
    parts = [occurs[:0]]
    for conditions, members in groups.items():
        holds = where_all_hold(data, tuple(each for each in conditions if each.key not in _PHRASE_KEYS), after)
        for each in (each for each in conditions if each.key in _PHRASE_KEYS):
            holds &= (occurs[[numbers[phrase] for phrase in each.values]].sum(axis=0) > 0) == (each.key == "with")
        parts.append(keep_columns(occurs[[numbers[phrases[at]] for at in members]], holds))
    return stacked(parts)[np.argsort([at for members in groups.values() for at in members])]


def recounted(rules: Sequence[Rule], data: Dataset, counted: Mask, after: Integers) -> list[Rule]:
    """These rules with the counts of these rows, less any that is never right there."""
    acts = np.array([data.acts.index(rule.act) for rule in rules], int)
    counts, totals = np.zeros(len(rules), int), np.zeros(len(rules), int)
    for rows in np.array_split(np.flatnonzero(counted), counted.sum() // _ROWS_AT_ONCE + 1):
        some = data.select(rows)
        by_act, matches = act_counts(rule_matrix(rules, some, after[rows]), some, some.scored)
        counts += entries_at(by_act, np.arange(len(rules)), acts)
        totals += matches
    return [
        Rule.counted(*rule.identity, count, total, rule.weight, rule.smoothing)
        for rule, count, total in zip(rules, counts.tolist(), totals.tolist(), strict=True)
        if count
    ]


def occurrences(phrases: Sequence[tuple[str, ...]], data: Dataset) -> Sparse:
    """Distinct phrases by rows. It walks their trie from every position at once, a token at a time."""
    numbers = {word: number for number, word in enumerate(data.vocabulary)}
    unknown_word, base = len(numbers), len(numbers) + 1
    row_at = np.repeat(np.arange(len(data), dtype=np.int32), data.length + 2)
    lengths = np.array(list(map(len, phrases)), int)
    node_of_phrase = np.zeros(len(phrases), np.int64)
    position, node = np.arange(len(data.tokens)), np.zeros(len(data.tokens), np.int64)
    found, rows = [np.zeros(0, int)], [row_at[:0]]
    for depth in range(lengths.max(initial=0)):
        longer = np.flatnonzero(lengths > depth)
        words = [numbers.get(phrases[at][depth], unknown_word) for at in longer.tolist()]
        edges, node_of_phrase[longer] = np.unique(node_of_phrase[longer] * base + words, return_inverse=True)
        steps = node * base + data.tokens.take(position + depth, mode="clip")
        goes_on = np.isin(steps, edges)
        position, node = position[goes_on], np.searchsorted(edges, steps[goes_on])
        complete = np.flatnonzero(lengths == depth + 1)
        phrase_at = np.full(len(edges), -1)
        phrase_at[node_of_phrase[complete]] = complete
        ends = phrase_at[node] >= 0
        found.append(phrase_at[node[ends]])
        rows.append(row_at[position[ends]])
    return ones_at(np.concatenate(found), np.concatenate(rows), (len(phrases), len(data)))
