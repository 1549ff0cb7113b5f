"""What a change to a file does to the tags of a corpus, and which rule is the cause of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import attrs

from cuegrammar.comparing.diff import Change
from cuegrammar.evaluation.running import Tagged
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.rule import Rule
from cuegrammar.model.utterance import is_given, is_scored

OTHER_CONTEXT, OTHER_SETTINGS = "another preceding act", "the settings"

Retagged = tuple[Tagged[Any], Tagged[Any]]  # an utterance before and after; each has `utterance` and `result`


@attrs.frozen
class Impact:
    """How a corpus's tags differ between two versions of a file."""

    tagged: int
    """All utterances, but for those of a given role."""
    utterances: int
    """Those of them that have a label."""
    right_before: int
    changed: tuple[Retagged, ...] = attrs.field(repr=False)
    """Each utterance that gets another act, labelled or not."""

    @property
    def fixed(self) -> list[Retagged]:
        return [(old, new) for old, new in self.changed if _is_right(new)]

    @property
    def broken(self) -> list[Retagged]:
        return [(old, new) for old, new in self.changed if _is_right(old)]

    @property
    def gain(self) -> int:
        return len(self.fixed) - len(self.broken)

    @property
    def accuracy_before(self) -> float | None:
        """None without labels."""
        return self.right_before / self.utterances if self.utterances else None

    @property
    def accuracy_after(self) -> float | None:
        return (self.right_before + self.gain) / self.utterances if self.utterances else None

    @property
    def shifts(self) -> dict[tuple[str | None, str | None], int]:
        """How many utterances go from one act to another, commonest first."""
        return dict(Counter((old.result.act, new.result.act) for old, new in self.changed).most_common())


class Cause(NamedTuple):
    change: Change[Rule] | str  # or "another preceding act", or "the settings"
    impact: Impact  # its part of the whole


def _is_right(row: Tagged[Any]) -> bool:
    return is_scored(row.utterance) and row.result.act == row.utterance.act


def compare(before: Iterable[Tagged[Any]], after: Iterable[Tagged[Any]]) -> Impact:
    """Compare two runs of `tag_corpus` over one corpus."""
    tagged = utterances = right_before = 0
    changed: list[Retagged] = []
    for old, new in zip(before, after, strict=True):
        if not is_given(old.utterance):
            tagged += 1
            if old.utterance.act is not None:
                utterances += 1
                right_before += old.result.act == old.utterance.act
            if old.result.act != new.result.act:
                changed.append((old, new))
    return Impact(tagged, utterances, right_before, tuple(changed))


def causes_of(impact: Impact, changes: Sequence[Change[Rule]], old: Tracer, new: Tracer) -> list[Cause]:
    """The impact, split by the change that caused each part. Those that fix and break most come first."""
    by_old_line = {change.old.line: change for change in changes if change.old}
    by_new_line = {change.new.line: change for change in changes if change.new}

    def cause_of(before: Tagged[Any], after: Tagged[Any]) -> Change[Rule] | str:
        later = new.contest(new.reread(after._replace(after=before.after)))
        if later.decision.tag == before.result.act:
            return OTHER_CONTEXT
        earlier = old.contest(old.reread(before))
        if new.strategy == "vote":
            acts = (earlier.decision.act, later.decision.act)
            suspects = [by_new_line.get(rule.line) for rule in later.rules if rule.act in acts]
            suspects += (by_old_line.get(rule.line) for rule in earlier.rules if rule.act in acts)
            return max(filter(None, suspects), key=_swing, default=OTHER_SETTINGS)
        suspects = [by_new_line.get(rule.line) for rule in later.needed()]
        suspects += (by_old_line.get(rule.line) for rule in earlier.needed())
        return next(filter(None, suspects), OTHER_SETTINGS)

    parts: dict[Change[Rule] | str, list[Retagged]] = defaultdict(list)
    for pair in impact.changed:
        parts[cause_of(*pair)].append(pair)
    causes = [Cause(change, attrs.evolve(impact, changed=tuple(pairs))) for change, pairs in parts.items()]
    return sorted(causes, key=lambda cause: _size(cause.impact), reverse=True)


def _size(impact: Impact) -> tuple[int, int]:
    return len(impact.fixed) + len(impact.broken), len(impact.changed)


def _swing(change: Change[Rule]) -> float:
    """How far a change moves a vote."""
    old, new = (
        0 if rule is None or rule.off else float("inf") if rule.pinned else rule.weight or 0
        for rule in (change.old, change.new)
    )
    return abs(new - old) if change.kind != "moved" and old != new else max(old, new)
