"""The trace of one decision: what was read, which rules matched where, and which won."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from cuegrammar.compile.tables import compile_tables
from cuegrammar.evaluation.contest import Contest
from cuegrammar.evaluation.running import Tagged
from cuegrammar.model.ranking import rank_key
from cuegrammar.model.rule import ANY, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import role_of
from cuegrammar.runtime.automaton import Automaton
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Tagger
from cuegrammar.runtime.tokens import ending, spaced

_MOST_REMEMBERED_CONTEXTS = 1 << 15


class Match(NamedTuple):
    """A rule whose pattern occurs, first at `tokens[start:end]`."""

    rule: Rule
    start: int
    end: int


class Reading(NamedTuple):
    """An utterance as rules see it."""

    tokens: list[str]  # after aliases
    role: str | None
    context: int  # in the tagger's bits
    phrases: dict[Any, int]  # the automaton's phrases that occur, each with where it first ends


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
        tables, self._rules = compile_tables(ruleset, strategy)
        self.tagger = Tagger(tables, min_confidence)
        self.ruleset, self.strategy, self.min_confidence = ruleset, tables.strategy, min_confidence
        self._follows_orders = bool(tables.orders)
        # By a rule's rank: the bits of a context that its conditions forbid.
        self._forbidden = [self.tagger.code.forbidden[row.conditions] for row in tables.rows]
        patterns = [(rank, rule.pattern) for rank, rule in enumerate(self._rules)]
        self._automaton = Automaton((rank, pattern.anchored) for rank, pattern in patterns if pattern != ANY)
        # A vote has hundreds of `any` rules, and a corpus few contexts.
        self._catch_alls = [rank for rank, pattern in patterns if pattern == ANY]
        self._catch_alls_in = lru_cache(_MOST_REMEMBERED_CONTEXTS)(
            lambda context: [rank for rank in self._catch_alls if not context & self._forbidden[rank]]
        )
        self._default_for = lru_cache(_MOST_REMEMBERED_CONTEXTS)(ruleset.default_for)

    def trace(
        self,
        text: str,
        role: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> Trace:
        reading = self.read(text, role, after, turn, previous)
        ends = {rank: end for phrase, end in reading.phrases.items() for rank in phrase.entries}
        ranks = self._matching(reading)
        unmet_ranks = sorted({*ends, *self._catch_alls} - set(ranks))

        def placed(ranks: Iterable[int]) -> list[Match]:
            rules_and_ends = ((self._rules[rank], ends.get(rank, 0)) for rank in ranks)
            return [Match(rule, end - len(rule.pattern.tokens), end) for rule, end in rules_and_ends]

        matches, result = placed(ranks), self.tagger.tag(text, role, after, turn, previous)
        winner = next((match for match in matches if match.rule.line == line), None) if (line := result.line) else None
        return Trace(
            reading.tokens, ending(spaced(text)), role, after, turn, matches, placed(unmet_ranks), winner, result
        )

    def retrace(self, row: Tagged[Any]) -> Trace:
        """Trace a row of `tag_corpus`, in the context that it had."""
        return self.trace(row.utterance.text, role_of(row.utterance), row.after, row.turn, row.previous)

    def read(
        self,
        text: str,
        role: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> Reading:
        tokens, context = self.tagger.reading(text, role, after, turn, previous)
        phrases: dict[Any, int] = {}
        for count, phrase in self._automaton.occurrences(tokens):
            if phrase not in phrases:
                phrases[phrase] = min(count, len(tokens))
        return Reading(tokens, role, context, phrases)

    def reread(self, row: Tagged[Any]) -> Reading:
        """Read a row of `tag_corpus`, in the context that it had."""
        return self.read(row.utterance.text, role_of(row.utterance), row.after, row.turn, row.previous)

    def following(self, reading: Reading, act: str) -> Reading:
        """The same utterance after another act."""
        after = self.tagger.code.after
        return Reading(reading.tokens, reading.role, reading.context & ~after.all | after.bit(act), reading.phrases)

    def contest(self, reading: Reading) -> Contest:
        """Cheaper than a trace, for going through a whole corpus."""
        rules = list(map(self._rules.__getitem__, self._matching(reading)))
        return Contest(rules, self._default_for(reading.role), self.strategy == "vote", self.min_confidence)

    def _matching(self, reading: Reading) -> list[int]:
        """The ranks of the rules that match, best first."""
        context, forbidden = reading.context, self._forbidden
        ranks = [rank for phrase in reading.phrases for rank in phrase.entries if not context & forbidden[rank]]
        ranks += self._catch_alls_in(context)
        if self._follows_orders:
            key = rank_key(self.strategy, self.ruleset.order_for(reading.role))
            return sorted(ranks, key=lambda rank: key(self._rules[rank]))
        return sorted(ranks)
