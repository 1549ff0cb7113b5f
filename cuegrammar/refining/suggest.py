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
from cuegrammar.runtime.tagger import Tagger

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
    for change in shortlist(ruleset, data, trial.first_tags, settings, use_roles, _TRIES * most):
        if impact := trial.take_if_it_helps(change):
            suggestions.append(Suggestion(change, impact))
        if len(suggestions) == most:
            break
    return suggestions


class _Trial:
    """A corpus as the file tags it, with the edits that have been taken. Rows are known by their place in it."""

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
            self._next[last.get(row.dialogue, -1)] = at
            last[row.dialogue] = at
        self._after = self._numbered(row.after for row in self._rows)
        self.first_tags = self._numbered(row.result.act for row in self._rows)[data.place]
        self._right = int((data.scored & (self.first_tags == data.act)).sum())

    def take_if_it_helps(self, change: Change[Rule]) -> Impact | None:
        ruleset = applied(self._ruleset, [change])
        tagger = compile_tagger(ruleset, None, self._min_confidence)
        silences = not change.old and self._guard.holds_back([change])
        if silences or not all(passes(tagger, each) for each in self._passing):
            return None
        retagged = self._retagged(tagger, self._reach(change))
        places = [at for at in sorted(retagged) if retagged[at].utterance.act is not None]
        impact = compare(map(self._rows.__getitem__, places), map(retagged.__getitem__, places)) if places else None
        if not impact or impact.gain <= 0:
            return None
        impact = attrs.evolve(impact, utterances=int(self._data.scored.sum()), right_before=self._right)
        self._ruleset, self._right = ruleset, self._right + impact.gain
        self._after[list(retagged)] = self._numbered(row.after for row in retagged.values())
        for at, row in retagged.items():
            self._rows[at] = row
        return impact

    def _reach(self, change: Change[Rule]) -> list[int]:
        """The rows whose tag the change itself may alter, in order."""
        rule, data = change.old or change.new, self._data
        assert rule
        if data.alone.any():  # the tagger may give such rows a context all the same
            rule = attrs.evolve(rule, conditions=tuple(c for c in rule.conditions if c.key not in ("turn", "echo")))
        places: list[int] = np.sort(data.place[rule_matrix([rule], data, self._after[data.place]).indices]).tolist()
        if self._min_confidence:
            return places
        if self._ruleset.strategy == "vote":  # a new line can only win rows for its act, and a lost one lose them
            return [at for at in places if (self._rows[at].result.act == rule.act) == bool(change.old)]
        return [at for at in places if not change.old or self._rows[at].result.line == rule.line]

    def _retagged(self, tagger: Tagger, places: list[int]) -> dict[int, Tagged[Any]]:
        """These rows, and those that follow each for as long as they come after another act than before."""
        retagged: dict[int, Tagged[Any]] = {}
        session = tagger.session()
        for at in places:
            said, _, after, speaker, text = self._rows[at]
            session.observe(after, speaker, text)
            while at not in retagged and not is_given(said):
                result = session.tag(said.text, said.speaker, role_of(said))
                retagged[at] = Tagged(said, result, after, speaker, text)
                if at not in self._next or session.after == self._rows[self._next[at]].after:
                    break
                at, after = self._next[at], session.after
                said, _, _, speaker, text = self._rows[at]
        return retagged

    def _numbered(self, acts: Iterable[str | None]) -> Integers:
        numbers: dict[str | None, int] = {act: number for number, act in enumerate(self._data.acts)}
        return np.array([numbers.get(act, UNKNOWN) for act in acts], int)
