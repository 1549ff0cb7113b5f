"""Gathers, in one run over a labelled corpus, all that the page of `eval --html` shows beside the scores."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from cuegrammar.evaluation.contest import Contest
from cuegrammar.evaluation.coverage import CoverageCurve
from cuegrammar.evaluation.running import Tagged
from cuegrammar.evaluation.scores import Scores
from cuegrammar.evaluation.spans import PhraseFinder
from cuegrammar.evaluation.switching import SwitchingOff
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.rule import Rule
from cuegrammar.model.utterance import role_of
from cuegrammar.report.page import by_column, render_page
from cuegrammar.report.quoting import WrittenRule, marked, shortened, written_rule
from cuegrammar.syntax.document import Document

Decider = int | str
"""A rule's line, or the act of a default."""

_COPY = "copy.cues"
_SCRIPTS = ("rules.js", "misreads.js", "curve.js", "scores.js")
_RULE_FIGURES = ("predictivity", "weight", "wins", "right", "errors", "withheld", "tips", "fixes", "breaks", "test")


class Quoted(NamedTuple):
    """A misread utterance, or one that precedes such."""

    text: tuple[str, ...]  # marked
    speaker: str | None
    role: str | None
    label: str | None
    tag: str | None
    act: str  # the tag, or what was withheld
    file: str
    line: int | None
    given: bool
    # The rest only if it is misread:
    confidence: float | None = None
    cues: tuple[Decider, ...] = ()  # cited and marked
    winners: tuple[Decider, ...] = ()  # those that count it among their wins
    rival: int | None = None  # the line of the best matching rule for the label
    preceding: int | None = None  # its place among the quoted


class Findings:
    def __init__(self, document: Document, tracer: Tracer) -> None:
        self._document, self._tracer = document, tracer
        self._finder = PhraseFinder(tracer.ruleset)
        self._switching = SwitchingOff(tracer)
        self._curve = CoverageCurve()
        self._quoted: list[Quoted] = []
        # A decider for each win, by whether that is right (None without a label) and whether it is withheld.
        self._wins: dict[tuple[bool | None, bool], list[Decider]] = defaultdict(list)

    def watch(self, rows: Iterable[Tagged[Any]]) -> Iterator[Tagged[Any]]:
        """Pass the rows of `tag_corpus` on, taking note of each."""
        # Each dialogue's latest row, with its act, and its place if it is quoted.
        latest: dict[str | None, tuple[Tagged[Any], str, int | None]] = {}
        for row in rows:
            dialogue, label, place = row.utterance.dialogue, row.utterance.act, None
            if contest := self._switching.add(row):
                act, is_withheld = contest.decision
                winners = _deciders(contest.needed(), act)
                self._wins[None if label is None else act == label, is_withheld].extend(winners)
                if label is not None:
                    self._curve.add(row.result.confidence, act == label)
                    if row.result.act != label:
                        preceding = None if row.after is None else self._place_of(*latest[dialogue])
                        self._quoted.append(self._misread(row, contest, winners, preceding))
                        place = len(self._quoted) - 1
            latest[dialogue] = row, contest.decision.act if contest else label, place
            yield row

    def page(self, scores: Scores, corpus_names: Iterable[str], warning: str) -> str:
        tracer, name = self._tracer, self._document.name
        file = _as_argument(name)
        data = {
            "strategy": tracer.strategy,
            "minConfidence": tracer.min_confidence,
            "file": file or _COPY,
            "acts": [{"act": act, **attrs.asdict(score)} for act, score in scores.acts.items()],
            "roles": [{"role": role, **figures} for role, figures in scores.as_json()["roles"].items()],
            "confusions": [{"label": label, "tag": tag, "count": n} for (label, tag), n in scores.matrix.items()],
            "curve": [point._asdict() for point in self._curve.points()],
            "rules": by_column((*WrittenRule._fields, *_RULE_FIGURES), list(self._rule_rows())),
            "quoted": by_column(Quoted._fields, self._quoted),
        }
        return render_page(
            "scores.html",
            _SCRIPTS,
            data,
            tracer=tracer,
            rules_name=name,
            corpus_names=corpus_names,
            scores=scores,
            warning=warning,
            copy_name=None if file else _COPY,
        )

    def _place_of(self, row: Tagged[Any], act: str, place: int | None) -> int:
        if place is None:
            self._quoted.append(self._quote(row, act, []))
        return len(self._quoted) - 1 if place is None else place

    def _quote(self, row: Tagged[Any], act: str, cues: list[Rule]) -> Quoted:
        said, result = row.utterance, row.result
        text, is_given = shortened(marked(said.text, cues, self._finder)), result.source == "given"
        return Quoted(text, said.speaker, role_of(said), said.act, result.act, act, said.file, said.line, is_given)

    def _misread(
        self, row: Tagged[Any], contest: Contest, winners: tuple[Decider, ...], preceding: int | None
    ) -> Quoted:
        act, label, cues = contest.decision.act, row.utterance.act, contest.cues()
        rivals = contest.rules_of(label) if label != act else []
        if contest.is_vote:  # where some `any` matches for every act
            rivals = [rule for rule in rivals if rule.pattern.tokens]
        return self._quote(row, act, cues)._replace(
            confidence=round(row.result.confidence, 3),
            cues=_deciders(cues, act),
            winners=winners,
            rival=rivals[0].line if rivals else None,
            preceding=preceding,
        )

    def _rule_rows(self) -> Iterator[tuple[Hashable, ...]]:
        ruleset, switching, tests = self._tracer.ruleset, self._switching, self._tests_at_stake()
        wins, right, errors, withheld = tallies = [Counter[Decider]() for _ in range(4)]
        for (is_right, is_withheld), deciders in self._wins.items():
            for tally in compress((wins, right, errors, withheld), (True, is_right, is_right is False, is_withheld)):
                tally.update(deciders)
        for act in dict.fromkeys(ruleset.defaults.values()):
            yield *WrittenRule(None, act, "default"), None, None, *(tally[act] for tally in tallies), *[None] * 4
        for rule in ruleset.live_rules:
            line = rule.line or 0
            without = switching.tips[line], switching.fixes[line], switching.breaks[line], tests.get(line)
            figures = rule.predictivity, rule.weight, *(tally[line] for tally in tallies), *without
            yield *written_rule(rule, self._document), *figures

    def _tests_at_stake(self) -> dict[int | None, int | None]:
        """For a rule's line, that of a `test` which passes only with it."""
        at_stake = {}
        for test in self._tracer.ruleset.tests:
            reading = self._tracer.read(test.text, test.speaker, test.after, test.turn, test.previous)
            contest = self._tracer.contest(reading)
            for rule, other in contest.tipping():
                passes, would_pass = ((each.act == test.act) != test.negated for each in (contest.decision, other))
                if passes and not would_pass:
                    at_stake[rule.line] = test.line
        return at_stake


def _deciders(rules: list[Rule], act: str) -> tuple[Decider, ...]:
    return tuple([rule.line or 0 for rule in rules]) or (act,)


def _as_argument(name: str) -> str | None:
    """The file, for the page's commands. None for rules that came from a string, a pipe or a built-in file."""
    if not (name.isprintable() and Path(name).is_file()):
        return None
    return shlex.quote(f"./{name}" if name.startswith("-") else name)
