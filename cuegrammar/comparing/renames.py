"""Recognises the acts that a later version of a file has renamed, or joined to others."""

from collections import Counter, defaultdict
from collections.abc import Hashable

from cuegrammar.editing.renaming import label_map
from cuegrammar.model.ruleset import RuleSet


def renamed_acts(old: RuleSet, new: RuleSet) -> dict[str, str]:
    """The new name of each act: the one that `edit rename` recorded, or else that of the act which took its lines."""
    old_acts, new_acts = set(old.acts), set(new.acts)
    recorded = dict(label_map(new).items() - label_map(old).items())
    candidates = [act for act in old.acts if act in recorded or act not in new_acts]
    if not candidates:
        return {}
    before, after = _marks(old), _marks(new)
    names = {}
    for act in candidates:
        if recorded.get(act) in new_acts:
            # An act that still has its lines has only had a corpus's label mapped away from it.
            if act not in new_acts or len(before[act] & after[recorded[act]]) > len(before[act] & after[act]):
                names[act] = recorded[act]
        elif act not in new_acts:
            shares = Counter({heir: len(before[act] & after[heir]) for heir in new.acts if heir not in old_acts})
            for heir, shared in shares.most_common(1):
                if 2 * shared > len(before[act]):
                    names[act] = heir
    return names


def _marks(ruleset: RuleSet) -> dict[str, set[Hashable]]:
    """What marks each act, its name aside: its patterns, tests and defaults, or else the rules that it precedes."""
    marks: dict[str, set[Hashable]] = defaultdict(set)
    for rule in ruleset.rules:
        marks[rule.act].add(rule.pattern)
    for test in ruleset.tests:
        marks[test.act].add(test.text)
    for role, act in ruleset.defaults.items():
        marks[act].add(("default", role))
    unmarked = set(ruleset.acts) - marks.keys()
    for rule in ruleset.rules:
        if after := rule.condition("after"):
            for act in unmarked.intersection(after.names):
                marks[act].add(("before", rule.pattern))
    return marks
