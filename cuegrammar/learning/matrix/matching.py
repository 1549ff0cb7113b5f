"""The rows that given rules match, whatever their phrases and conditions."""

from array import array
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Sparse, keep_columns, ones_at, stacked
from cuegrammar.learning.matrix.conditions import where_all_hold
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.model.rule import Conditions, Rule
from cuegrammar.runtime.automaton import Automaton

_COMPANY = ("with", "without")


def rule_matrix(rules: Sequence[Rule], data: Dataset, after: Integers) -> Sparse:
    """Rules by rows. `after` is each row's preceding act."""
    groups: dict[Conditions, list[int]] = defaultdict(list)
    for at, rule in enumerate(rules):
        groups[rule.conditions].append(at)
    phrases = [rule.pattern.anchored for rule in rules]
    company = [phrase for conditions in groups for each in conditions if each.key in _COMPANY for phrase in each.values]
    numbers = {phrase: number for number, phrase in enumerate(dict.fromkeys(phrases + company))}
    occurs = _occurrences(list(numbers), data)
    parts = [occurs[:0]]
    for conditions, members in groups.items():
        holds = where_all_hold(data, tuple(each for each in conditions if each.key not in _COMPANY), after)
        for each in (each for each in conditions if each.key in _COMPANY):
            holds &= (occurs[[numbers[phrase] for phrase in each.values]].sum(axis=0) > 0) == (each.key == "with")
        parts.append(keep_columns(occurs[[numbers[phrases[at]] for at in members]], holds))
    return stacked(parts)[np.argsort([at for members in groups.values() for at in members])]


def _occurrences(phrases: list[tuple[str, ...]], data: Dataset) -> Sparse:
    automaton = Automaton(enumerate(phrases))
    words = np.array(data.vocabulary, object)[data.tokens].tolist()
    found, sizes, start = array("i"), [], 0
    for length in data.length.tolist():
        here = [phrase.entries[0] for _, phrase in automaton.occurrences(words[start + 1 : start + 1 + length])]
        found.extend(here)
        sizes.append(len(here))
        start += length + 2
    return ones_at(np.array(found), np.repeat(np.arange(len(data)), sizes), (len(phrases), len(data)))
