"""Keeps rules of context alone from silencing a plain cue.

Where every dialogue opens with a greeting, `any turn=first` is never wrong in training. Yet an opening "thank you" is
thanks. A *plain cue* is a phrase that nearly always has one act, and that is a usual way to perform it.
"""

from collections.abc import Sequence

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask
from cuegrammar.learning.matrix.conditions import where_all_hold
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.matching import occurrences
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.model.ranking import rank_key
from cuegrammar.model.rule import ANY, Condition, Conditions, Pattern, Rule, in_canonical_order

_PLACE_KEYS = ("after", "turn")


def is_context_alone(conditions: Conditions) -> bool:
    """Whether `any` with these conditions rests on the situation. An ending or an echo, on its own, is a cue."""
    keys = {condition.key for condition in conditions}
    return not keys.isdisjoint(_PLACE_KEYS) or keys.isdisjoint(("end", "echo"))


def _is_plain(count: Integers, total: Integers, size_of_act: Integers) -> Mask:
    return (count >= tuning.PLAIN_SHARE * total) & (count >= tuning.PLAIN_COVERAGE * size_of_act)


def with_exceptions(rules: Sequence[Rule], data: Dataset, counted: Mask, after: Integers, strategy: str) -> list[Rule]:
    """For ranked rules: each one of context alone lists in `without=` the plain cues that it would outrank."""
    key = rank_key(strategy)
    numbers = {act: number for number, act in enumerate(data.acts)}
    counts, totals, acts = (
        np.array([(rule.count, rule.total, numbers[rule.act]) for rule in rules], int).reshape(-1, 3).T
    )
    is_plain = _is_plain(counts, totals, data.act_counts(counted)[acts])
    cues = [
        rule
        for rule, plain in zip(rules, is_plain, strict=True)
        if plain and rule.pattern.tokens and not any(map(rule.condition, (*_PLACE_KEYS, "echo")))
    ]
    weakest = max(map(key, cues), default=None)
    suspects = [
        rule
        for rule in rules
        if weakest and rule.pattern == ANY and is_context_alone(rule.conditions) and key(rule) < weakest
    ]
    if not suspects:
        return list(rules)
    phrases = sorted({cue.pattern.tokens for cue in cues}, key=lambda tokens: (len(tokens), tokens))
    has = dict(zip(phrases, occurrences(phrases, data).astype(bool).toarray() & counted, strict=True))

    def mended(rule: Rule) -> Rule | None:
        holds = where_all_hold(data, rule.conditions, after) & counted
        could_hold = where_all_hold(data, tuple(each for each in rule.conditions if each.key not in _PLACE_KEYS))
        right = data.act == numbers[rule.act]

        def is_owed(cue: Rule) -> bool:
            """Unless the two cannot meet, or have met and the context was right."""
            rows, cue_right = has[cue.pattern.tokens], data.act == numbers[cue.act]
            lead = np.count_nonzero(rows & holds & right) - np.count_nonzero(rows & holds & cue_right)
            return bool((rows & cue_right & could_hold).any() and lead < tuning.CONTEXT_LEAD)

        owed = [cue for cue in cues if cue.act != rule.act and is_owed(cue)]
        listed: set[tuple[str, ...]] = set()
        current = rule
        # Each exception changes the rule's counts, and so perhaps its rank.
        while more := {cue.pattern.tokens for cue in owed if key(current) < key(cue)} - listed:
            listed |= more
            rest = holds & ~np.any([has[phrase] for phrase in listed], axis=0)
            if not (rest & right).any():
                return None
            conditions = in_canonical_order((*rule.conditions, Condition.among("without", _shortest(listed))))
            count, total = int((rest & right).sum()), int(rest.sum())
            current = Rule.counted(rule.act, Pattern(), conditions, count, total, smoothing=rule.smoothing)
        return current

    replacements = {rule: mended(rule) for rule in suspects}
    return [new for rule in rules if (new := replacements.get(rule, rule))]


def _shortest(phrases: set[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Those that contain no other."""
    spelled = {phrase: f" {' '.join(phrase)} " for phrase in phrases}
    return [one for one in phrases if not any(other != one and spelled[other] in spelled[one] for other in phrases)]


def raise_plain_cues(features: Features, weights: Floats, sample: Sample) -> None:
    """For vote: raise each plain cue's weight until its shortest utterance gets its act in every context."""
    data, counted, menu = sample.data, sample.counted, features.menu
    is_any, placed = features.phrase == 0, features.have(*_PLACE_KEYS, "echo")
    of_context = is_any & features.have("speaker", *_PLACE_KEYS) & ~features.have("end", "echo")
    contexts, lengths = menu.combinations(["speaker", *_PLACE_KEYS]), menu.choices(["words"])
    length_asked = menu.only(features.conditions[of_context], "words")
    holds_in = menu.within(features.conditions[of_context] - length_asked, contexts)
    of_utterance = np.flatnonzero(~placed & ~of_context)
    by_row, needs_mark = features.matrix[of_utterance].T.tocsr(), features.have("end")[of_utterance]

    counts, totals = act_counts(features.matrix, data, counted)
    is_cue = _is_plain(counts.toarray(), totals[:, None], data.act_counts(counted)) & (weights > 0)
    is_cue[is_any | placed | features.have("end", "words")] = False
    for cue, act in np.argwhere(is_cue).tolist():
        rows = features.matrix[[cue]].indices
        rows = rows[counted[rows] & (data.act[rows] == act)]
        shortest = rows[data.length[rows].argmin()]
        matches = by_row[[shortest]].indices
        fitting = [code for each, code in lengths.items() if each.values[0] <= data.length[shortest] <= each.values[1]]
        fits = np.isin(length_asked, [0, *fitting])
        possible = holds_in[fits][:, menu.within(features.conditions[[cue]], contexts)[0]].T @ weights[of_context][fits]
        for typed in (matches, matches[~needs_mark[matches]]):
            sums = possible + weights[of_utterance[typed]].sum(axis=0)
            rivals = np.delete(sums, act, axis=1).max(axis=1, initial=0)
            weights[cue, act] += (rivals + tuning.CUE_MARGIN - sums[:, act]).max(initial=0)
