"""The trace of one decision: what was read, which rules matched where, and which won."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import attrs

from cuegrammar.compile.tables import compile_tables
from cuegrammar.evaluation.contest import Contest
from cuegrammar.evaluation.running import Tagged
from cuegrammar.model.ranking import rank_key
from cuegrammar.model.rule import ANY, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import role_of
from cuegrammar.runtime.automaton import Automaton, State
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import END
from cuegrammar.runtime.tagger import Tagger
from cuegrammar.runtime.tokens import ending, spaced

_MOST_REMEMBERED = 1 << 16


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
    phrases: set[State]  # those that occur, `any` aside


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


class _EntriesByAct(dict[State, dict[str, list[int]]]):
    """The ranks of a phrase's rules for each act, sorted out when the phrase is first met."""

    def __init__(self, rules: list[Rule]) -> None:
        self._rules = rules

    def __missing__(self, phrase: State) -> dict[str, list[int]]:
        by_act = self[phrase] = self.sorted_out(phrase.entries)
        return by_act

    def sorted_out(self, ranks: Iterable[int]) -> dict[str, list[int]]:
        by_act: dict[str, list[int]] = {}
        for rank in ranks:
            by_act.setdefault(self._rules[rank].act, []).append(rank)
        return by_act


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
        self._by_vote = tables.strategy == "vote"
        self._has_pins = any(rule.pinned for rule in self._rules[:1])
        # A vote has hundreds of rules for `any`, but a corpus has few contexts.
        self._catch_alls = [rank for rank, pattern in patterns if pattern == ANY]
        self._catch_alls_in = lru_cache(_MOST_REMEMBERED)(self._holding_catch_alls)
        self._entries_by_act = _EntriesByAct(self._rules)
        self._catch_alls_by_act = self._entries_by_act.sorted_out(self._catch_alls)
        self._default_for = lru_cache(_MOST_REMEMBERED)(ruleset.default_for)

    def trace(
        self,
        text: str,
        role: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> Trace:
        reading = self.read(text, role, after, turn, previous)
        occurrences = list(self._automaton.occurrences(reading.tokens))[::-1]  # so that the first of each counts
        ends = {rank: min(end, len(reading.tokens)) for end, phrase in occurrences for rank in phrase.entries}
        ranks = self._ranks(reading)
        unmet_ranks = sorted({*ends, *self._catch_alls} - set(ranks))

        def placed(ranks: Iterable[int]) -> list[Match]:
            rules_and_ends = ((self._rules[rank], ends.get(rank, 0)) for rank in ranks)
            return [Match(rule, end - len(rule.pattern.tokens), end) for rule, end in rules_and_ends]

        matches, result = placed(ranks), self.tagger.decide(reading.tokens, reading.context)
        winner = next((match for match in matches if match.rule.line == line), None) if (line := result.line) else None
        return Trace(
            reading.tokens, ending(spaced(text)), role, after, turn, matches, placed(unmet_ranks), winner, result
        )

    def read(
        self,
        text: str,
        role: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> Reading:
        tokens, context = self.tagger.reading(text, role, after, turn, previous)
        return Reading(tokens, role, context, self._automaton.phrases_in([*tokens, END]))

    def reread(self, row: Tagged[Any]) -> Reading:
        """Read a row of `tag_corpus`, in the context that it had."""
        return self.read(row.utterance.text, role_of(row.utterance), row.after, row.turn, row.previous)

    def following(self, reading: Reading, act: str) -> Reading:
        """The same utterance after another act."""
        after = self.tagger.code.after
        return Reading(reading.tokens, reading.role, reading.context & ~after.all | after.bit(act), reading.phrases)

    def contest(self, reading: Reading) -> Contest:
        """Cheaper than a trace, for going through a whole corpus."""
        matching, sums = partial(self._matching, reading), {}
        if self._by_vote:
            is_pinned = self._has_pins and self.tagger.decide(reading.tokens, reading.context).source == "pinned"
            ranked = [rule for rule in matching(None) if rule.pinned] if is_pinned else []
            sums = self.tagger.vote_sums(reading.tokens, reading.context)
        else:
            ranked = matching(None)
        return Contest(ranked, sums, matching, self._default_for(reading.role), self.min_confidence)

    def _matching(self, reading: Reading, act: str | None) -> list[Rule]:
        return list(map(self._rules.__getitem__, self._ranks(reading, act)))

    def _ranks(self, reading: Reading, act: str | None = None) -> list[int]:
        """Those of the rules that match, or of one act's, best first."""
        context, forbidden, by_act = reading.context, self._forbidden, self._entries_by_act
        entries = [phrase.entries if act is None else by_act[phrase].get(act, ()) for phrase in reading.phrases]
        ranks = [rank for each in entries for rank in each if not context & forbidden[rank]]
        ranks += self._catch_alls_in(context, act)
        if self._follows_orders:
            key = rank_key(self.strategy, self.ruleset.order_for(reading.role))
            return sorted(ranks, key=lambda rank: key(self._rules[rank]))
        return sorted(ranks)

    def _holding_catch_alls(self, context: int, act: str | None) -> list[int]:
        ranks = self._catch_alls if act is None else self._catch_alls_by_act.get(act, ())
        return [rank for rank in ranks if not context & self._forbidden[rank]]
