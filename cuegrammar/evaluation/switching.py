"""What switching each rule off, alone, would fix and break. One pass over a corpus measures it for all rules.

Another act is also another `after=` for the next utterance, so each change is followed along its dialogue until the
tags agree again.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from cuegrammar.evaluation.contest import Contest, Decision
from cuegrammar.evaluation.running import Tagged
from cuegrammar.evaluation.trace import Reading, Tracer
from cuegrammar.model.utterance import is_given

Line = int | None


class SwitchingOff:
    """Takes every row of `tag_corpus` in order. Its counts are of utterances, by the line of the rule."""

    def __init__(self, tracer: Tracer, rows: Iterable[Tagged[Any]] = ()) -> None:
        self._tracer = tracer
        self.tips: Counter[Line] = Counter()  # get another tag without it, their context held still
        self.fixes: Counter[Line] = Counter()
        self.breaks: Counter[Line] = Counter()
        # For each dialogue: the acts that its latest utterance would have had instead, and without which lines.
        self._detours: dict[str | None, dict[str, list[Line]]] = {}
        for row in rows:
            self.add(row)

    def gain(self, line: Line) -> int:
        return self.fixes[line] - self.breaks[line]

    def add(self, row: Tagged[Any]) -> Contest | None:
        """Returns the row's contest; None if its act is given."""
        dialogue, label = row.utterance.dialogue, row.utterance.act
        detours = self._detours.pop(dialogue, {})
        if is_given(row.utterance):
            return None
        reading = self._tracer.reread(row)
        contest = self._tracer.contest(reading)
        others = _tipping(contest)
        self.tips.update(others.keys())
        if row.after is not None:
            others |= self._after_detours(reading, detours)
        was_right = contest.decision.tag == label
        for line, decision in others.items():
            if label is not None and (decision.tag == label) != was_right:
                (self.breaks if was_right else self.fixes)[line] += 1
            if decision.act != contest.decision.act:
                self._detours.setdefault(dialogue, {}).setdefault(decision.act, []).append(line)
        return contest

    def _after_detours(self, reading: Reading, detours: dict[str, list[Line]]) -> dict[Line, Decision]:
        decisions = {}
        for act, lines in detours.items():
            detoured = self._tracer.following(reading, act)
            if detoured.context != reading.context:  # else no rule tells the two acts apart
                contest = self._tracer.contest(detoured)
                tipping = _tipping(contest)
                for line in lines:
                    decisions[line] = tipping.get(line, contest.decision)
        return decisions


def _tipping(contest: Contest) -> dict[Line, Decision]:
    return {rule.line: decision for rule, decision in contest.tipping()}
