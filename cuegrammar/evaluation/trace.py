"""The trace of one decision: what was read, which rules matched where, and which won."""

from collections import Counter
from typing import Any, NamedTuple

import attrs

from cuegrammar.compile.tables import compile_tables
from cuegrammar.evaluation.running import Tagged
from cuegrammar.model.ranking import rank_key
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import role_of
from cuegrammar.runtime.automaton import Automaton
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Tagger
from cuegrammar.runtime.tokens import ending, spaced


class Match(NamedTuple):
    """A rule whose pattern occurs, first at `tokens[start:end]`."""

    rule: Rule
    start: int
    end: int


@attrs.frozen
class Trace:
    tokens: list[str]  # after aliases
    ending: str
    role: str | None
    after: str | None
    turn: str | None
    matches: list[Match]  # the rules that match, best first
    unmet: list[Match]  # those whose pattern occurs but whose conditions do not hold
    winner: Match | None  # the rule on `result.line`; None for a default
    result: Result

    @property
    def sums(self) -> list[tuple[str, int]]:
        """Each act's weights, summed in hundredths, in the order in which they win a vote."""
        sums: Counter[str] = Counter()
        for match in self.matches:
            sums[match.rule.act] += match.rule.weight or 0
        return sorted(((act, total) for act, total in sums.items() if total), key=lambda each: (-each[1], each[0]))


class Tracer:
    """Traces the decisions of `tagger`, for a model that was read from a file."""

    def __init__(self, ruleset: RuleSet, strategy: str | None = None, min_confidence: float = 0.0) -> None:
        self._tables, self._rules = compile_tables(ruleset, strategy)
        self.tagger = Tagger(self._tables, min_confidence)
        self._automaton = Automaton((at, rule.pattern.anchored) for at, rule in enumerate(self._rules))
        self.ruleset = ruleset
        self.strategy = self._tables.strategy

    def trace(self, text: str, role: str | None = None, after: str | None = None, turn: str | None = None) -> Trace:
        code, spaced_text = self.tagger.code, spaced(text)
        tokens, context = self.tagger.read(spaced_text, code.situation(role, turn) | code.after.bit(after))
        tokens.pop()
        first_ends: dict[Any, int] = {}
        for read, phrase in self._automaton.occurrences(tokens):
            first_ends.setdefault(phrase, min(read, len(tokens)))
        matches: list[Match] = []
        unmet: list[Match] = []
        for at, end in sorted((at, end) for phrase, end in first_ends.items() for at in phrase.entries):
            rule = self._rules[at]
            holds = not context & code.forbidden[self._tables.rows[at].conditions]
            (matches if holds else unmet).append(Match(rule, end - len(rule.pattern.tokens), end))
        if self._tables.orders:
            key = rank_key(self.strategy, self.ruleset.order_for(role))
            matches.sort(key=lambda match: key(match.rule))
        result = self.tagger.tag(text, role, after, turn)
        winner = next((match for match in matches if match.rule.line == result.line), None) if result.line else None
        return Trace(tokens, ending(spaced_text), role, after, turn, matches, unmet, winner, result)

    def retrace(self, tagged: Tagged[Any]) -> Trace:
        """Trace a row of `tag_corpus`, in the context that it had."""
        return self.trace(tagged.utterance.text, role_of(tagged.utterance), tagged.after, tagged.turn)
