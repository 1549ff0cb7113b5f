"""What a change to a file does to the tags of a labelled corpus, and which rule is the cause of each."""

from collections.abc import Iterable, Sequence
from itertools import tee
from typing import Any

import attrs

from cuegrammar.comparing.diff import Change
from cuegrammar.evaluation.running import Tagged, tag_corpus
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.rule import Rule
from cuegrammar.model.utterance import Utterance, is_scored
from cuegrammar.runtime.errors import CuegrammarError

OTHER_CONTEXT, OTHER_SETTINGS = "another preceding act", "the settings"

Retagged = tuple[Tagged[Any], Tagged[Any]]  # an utterance before and after
Cause = Change[Rule] | str


@attrs.frozen
class Impact:
    utterances: int
    right_before: int
    fixed: list[Retagged]
    broken: list[Retagged]

    @property
    def gain(self) -> int:
        return len(self.fixed) - len(self.broken)

    @property
    def accuracy_before(self) -> float:
        return self.right_before / self.utterances

    @property
    def accuracy_after(self) -> float:
        return (self.right_before + self.gain) / self.utterances


def compare(before: Iterable[Tagged[Any]], after: Iterable[Tagged[Any]]) -> Impact:
    """Compare two runs of `tag_corpus` over one corpus."""
    utterances = right_before = 0
    fixed: list[Retagged] = []
    broken: list[Retagged] = []
    for old, new in zip(before, after, strict=True):
        if is_scored(old.utterance):
            was_right = old.result.act == old.utterance.act
            utterances += 1
            right_before += was_right
            if was_right != (new.result.act == old.utterance.act):
                (broken if was_right else fixed).append((old, new))
    if not utterances:
        raise CuegrammarError("the corpus has no labelled utterance to score")
    return Impact(utterances, right_before, fixed, broken)


def impact_on(corpus: Iterable[Utterance], old: Tracer, new: Tracer, independent: bool = False) -> Impact:
    first, second = tee(corpus)
    return compare(tag_corpus(old.tagger, first, independent), tag_corpus(new.tagger, second, independent))


def by_cause(impact: Impact, changes: Sequence[Change[Rule]], old: Tracer, new: Tracer) -> dict[Cause, Impact]:
    """The impact, split by the change that caused each part; the largest part first."""
    by_old_line = {change.old.line: change for change in changes if change.old}
    by_new_line = {change.new.line: change for change in changes if change.new}

    def cause_of(before: Tagged[Any], after: Tagged[Any]) -> Cause:
        trace = new.retrace(after._replace(after=before.after))
        if trace.result.act == before.result.act:
            return OTHER_CONTEXT
        earlier = old.retrace(before)
        if new.strategy == "vote":
            acts = (before.result.act, after.result.act)
            suspects = [by_new_line.get(each.rule.line) for each in trace.matches if each.rule.act in acts]
            suspects += (by_old_line.get(each.rule.line) for each in earlier.matches if each.rule.act in acts)
            return max(filter(None, suspects), key=_swing, default=OTHER_SETTINGS)
        return by_new_line.get(trace.result.line) or by_old_line.get(earlier.result.line) or OTHER_SETTINGS

    parts: dict[Cause, Impact] = {}
    for name in ("fixed", "broken"):
        for pair in getattr(impact, name):
            part = parts.setdefault(cause_of(*pair), attrs.evolve(impact, fixed=[], broken=[]))
            getattr(part, name).append(pair)
    return dict(sorted(parts.items(), key=lambda each: -len(each[1].fixed) - len(each[1].broken)))


def _swing(change: Change[Rule]) -> float:
    """How far a change moves a vote."""
    old, new = (
        0 if rule is None or rule.off else float("inf") if rule.pinned else rule.weight or 0
        for rule in (change.old, change.new)
    )
    return abs(new - old) if change.kind != "moved" and old != new else max(old, new)
