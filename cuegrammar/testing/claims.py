"""Searches for a counter-example to "whatever contains these phrases always, or never, gets this act"."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import attrs

from cuegrammar.compile.tables import compile_tagger
from cuegrammar.model.ranking import rank_key
from cuegrammar.model.rule import ANY, UNBOUNDED, Condition, Pattern, Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.testing.cases import AnyCase, CaseBuilder, Choose, Source, plainest, ruleset_of
from cuegrammar.testing.witnesses import MOST_ATTEMPTS, contests, example_of, shrunk

Targets = tuple[Rule, ...]

_MOST_DODGES = 8  # for one rival
_CONTESTS_PER_RIVAL = 100


def counterexample(
    rules: Source,
    containing: str | Iterable[str] | None = None,
    *,
    always: str | Collection[str] | None = None,
    never: str | Collection[str] | None = None,
    strategy: str | None = None,
) -> Example | None:
    """An utterance that holds all these phrases and breaks the claim, with the act that it gets.

    Give `always` or `never` an act, or several. No word or context can be dropped from the result. The search is
    repeatable and tries every rule that could break the claim, but it is not exhaustive: None is evidence, not proof.
    """
    if (always is None) == (never is None):
        raise CuegrammarError("state the claim with either always= or never=")
    ruleset, claimed = ruleset_of(rules), always or never or ()
    named = {claimed} if isinstance(claimed, str) else set(claimed)
    if not named or not named <= set(ruleset.acts):
        raise CuegrammarError(f"the claim must name acts of these rules ({', '.join(ruleset.acts)}), not {claimed!r}")
    breaking = named if always is None else set(ruleset.acts) - named
    return next(RivalSearch(ruleset, containing, strategy).examples(breaking), None)


class RivalSearch:
    """Looks for the acts that an utterance with certain phrases can get. Any rule of such an act is a *rival*."""

    def __init__(self, ruleset: RuleSet, containing: str | Iterable[str] | None, strategy: str | None = None) -> None:
        # Strongest first, and numbered so that a result's line names its rule.
        ranked = sorted(ruleset.live_rules, key=rank_key(strategy or ruleset.strategy))
        self._rules = [attrs.evolve(rule, line=line) for line, rule in enumerate(ranked, 1)]
        self._tag = compile_tagger(attrs.evolve(ruleset, rules=tuple(self._rules)), strategy).tag
        self._builder = CaseBuilder([ruleset], containing)
        self._defaults = [
            Rule(act, ANY, (Condition.among("speaker", [role]),) if role else ())
            for role, act in ruleset.defaults.items()
        ]
        self._votes = (strategy or ruleset.strategy) == "vote"

    def examples(self, acts: Collection[str], attempts: int = MOST_ATTEMPTS) -> Iterator[Example]:
        """One minimal example for each of these acts that can be had, the easiest first."""
        rivals = [rule for rule in (*self._defaults, *self._rules) if rule.act in acts]
        crowds = islice(contests(self._builder, rivals), _CONTESTS_PER_RIVAL * len(rivals))
        wanted = set(acts)
        for case in islice(chain(self._systematic(rivals, wanted), crowds), attempts):
            act = self._tag(*case).act
            if act in wanted and self._builder.has_phrases(case.text):
                yield self._minimal(case, act)
                wanted.remove(act)
                if not wanted:
                    return

    def _minimal(self, case: AnyCase, act: str) -> Example:
        def holds(case: AnyCase) -> bool:
            return self._tag(*case).act == act and self._builder.has_phrases(case.text)

        return example_of(act, shrunk(case, holds))

    def _systematic(self, rivals: list[Rule], wanted: set[str]) -> Iterator[AnyCase]:
        """Each rival beside the phrases; then with each way past the rule that beat it; then all those varied."""
        queue: deque[tuple[Targets, int]] = deque((targets, 0) for targets in self._teams(rivals))
        tried: dict[tuple[Rule, AnyCase], Targets] = {}
        while queue:
            targets, dodges = queue.popleft()
            if targets[0].act not in wanted:
                continue
            case = self._builder.case(targets, plainest)
            if (targets[0], case) not in tried:
                tried[targets[0], case] = targets
                yield case
                line = self._tag(*case).line
                if line and dodges < _MOST_DODGES:
                    queue.extend(((*targets, dodge), dodges + 1) for dodge in self._dodges(self._rules[line - 1]))
        for targets in tried.values():
            if targets[0].act in wanted:
                yield from self._variations(targets)

    def _teams(self, rivals: list[Rule]) -> Iterator[Targets]:
        """Under vote, rules that lose alone may win together: an act's heaviest 2, 4, 8 and so on come first."""
        if self._votes:
            for act in dict.fromkeys(rule.act for rule in rivals):
                voters = tuple(rule for rule in rivals if rule.act == act and rule.weight and not rule.pattern.at_end)
                yield from (voters[:size] for size in (2, 4, 8, 16, 32) if size // 2 < len(voters))
        yield from ((rule,) for rule in rivals)

    def _dodges(self, winner: Rule) -> Iterator[Rule]:
        """Stand-in rules, each of which asks for something that keeps the winner from matching."""
        stranger = (self._builder.strange_word,)
        if winner.pattern.at_start:
            yield Rule("", Pattern(stranger, at_start=True))
        if winner.pattern.at_end:
            yield Rule("", Pattern(stranger, at_end=True))
        for key, negated, values in winner.conditions:
            if key == "words":
                opposites = [Condition(key, False, (values[1] + 1, UNBOUNDED))]
            elif key == "without":
                opposites = [Condition("with", False, (phrase,)) for phrase in values]
            elif key == "with":
                opposites = [Condition("without", False, values)]
            else:
                opposites = [Condition(key, not negated, values)]
            yield from (Rule("", ANY, (opposite,)) for opposite in opposites)

    def _variations(self, targets: Targets) -> Iterator[AnyCase]:
        """The cases that differ from the plainest in one choice: of context, layout or spelling."""
        offered: list[Sequence[Any]] = []

        def record(options: Sequence[Any]) -> Any:
            offered.append(options)
            return options[0]

        self._builder.case(targets, record)
        for at, options in enumerate(offered):
            for option in list(dict.fromkeys(options))[1:]:
                yield self._builder.case(targets, _scripted([*map(plainest, offered[:at]), option]))


def _scripted(choices: list[Any]) -> Choose:
    """Makes these choices in turn, and then the plainest."""
    remaining = iter(choices)
    return lambda options: next(remaining, options[0])
