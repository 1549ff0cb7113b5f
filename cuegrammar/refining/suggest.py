"""Proposes the few edits that would fix most errors. Each is measured by tagging again the rows that it reaches."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs
import numpy as np

from cuegrammar.checking.examples import passes
from cuegrammar.comparing.diff import Change
from cuegrammar.comparing.impact import Impact, compare
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.running import Tagged, tag_corpus
from cuegrammar.learning.matrix.arrays import Integers
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.learning.matrix.matching import rule_matrix
from cuegrammar.learning.preparation import prepare
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance, is_given, role_of
from cuegrammar.refining.guard import Guard, applied
from cuegrammar.refining.shortlist import shortlist

_TRIES = 3  # for each edit that is wanted; some break a test, or turn out to gain nothing


class Suggestion(NamedTuple):
    """A line to add, or one to switch off."""

    change: Change[Rule]
    impact: Impact  # once the suggestions before it are taken


def suggest(
    ruleset: RuleSet,
    utterances: Iterable[Utterance],
    most: int = 5,
    strategy: str | None = None,
    min_confidence: float = 0.0,
    independent: bool = False,
) -> list[Suggestion]:
    """Edits that each fix more than they break, and break no passing `test` line. The most helpful come first."""
    ruleset = attrs.evolve(ruleset, strategy=strategy or ruleset.strategy)
    corpus = list(utterances)
    # What is pasted is the user's line, so a preset's licence to keep everything does not reach it.
    settings = attrs.evolve(Settings.of_file(ruleset), preset=None)
    data, use_roles, *_ = prepare(corpus, settings, file=ruleset)
    trial = _Trial(attrs.evolve(ruleset, declared=tuple(data.acts)), corpus, data, min_confidence, independent)
    suggestions: list[Suggestion] = []
    for change in shortlist(ruleset, data, trial.tags(), settings, use_roles, _TRIES * most):
        if impact := trial.take_if_it_helps(change):
            suggestions.append(Suggestion(change, impact))
        if len(suggestions) == most:
            break
    return suggestions


class _Trial:
    """A corpus as the file tags it, with the edits that have been taken."""

    def __init__(
        self, ruleset: RuleSet, corpus: list[Utterance], data: Dataset, min_confidence: float, independent: bool
    ) -> None:
        self._ruleset, self._data, self._min_confidence = ruleset, data, min_confidence
        self._guard = Guard(ruleset)
        tagger = compile_tagger(ruleset, None, min_confidence)
        self._passing = [example for example in ruleset.tests if passes(tagger, example)]
        self._rows: list[Tagged[Any]] = list(tag_corpus(tagger, corpus, independent))
        self._next: dict[int, int] = {}  # in the same dialogue
        last: dict[str | None, int] = {}
        for at, row in enumerate([] if independent else corpus):
            self._next[last.get(row.dialogue, -1)] = last[row.dialogue] = at
        self._right = int((data.scored & (self.tags() == data.act)).sum())

    def tags(self) -> Integers:
        numbers = {act: number for number, act in enumerate(self._data.acts)}
        return np.array([numbers.get(row.result.act or "", UNKNOWN) for row in self._rows])[self._data.place]

    def take_if_it_helps(self, change: Change[Rule]) -> Impact | None:
        assert change.new
        ruleset = applied(self._ruleset, [change])
        tagger = compile_tagger(ruleset, None, self._min_confidence)
        if not all(passes(tagger, each) for each in self._passing) or (
            not change.old and self._guard.holds_back([change])
        ):
            return None
        # A row is reached if the rule may match it, or if the row before it now has another act.
        sure = tuple(each for each in change.new.conditions if each.key not in ("after", "turn", "echo"))
        matrix = rule_matrix([attrs.evolve(change.new, conditions=sure)], self._data, self._data.act)
        retagged: dict[int, Tagged[Any]] = {}
        for at in np.sort(self._data.place[matrix.indices]).tolist():
            row = self._rows[at]
            while at not in retagged and not is_given(row.utterance):
                session = tagger.session()
                session.observe(row.after, row.previous_speaker, row.previous)
                result = session.tag(row.utterance.text, row.utterance.speaker, role_of(row.utterance))
                retagged[at] = row._replace(result=result)
                if at not in self._next or session.after == self._rows[at := self._next[at]].after:
                    break
                row = self._rows[at]._replace(after=session.after)
        places = [at for at in sorted(retagged) if retagged[at].utterance.act is not None]
        impact = compare(map(self._rows.__getitem__, places), map(retagged.__getitem__, places)) if places else None
        if not impact or impact.gain <= 0:
            return None
        impact = attrs.evolve(impact, utterances=int(self._data.scored.sum()), right_before=self._right)
        self._ruleset, self._right = ruleset, self._right + impact.gain
        for at, row in retagged.items():
            self._rows[at] = row
        return impact
