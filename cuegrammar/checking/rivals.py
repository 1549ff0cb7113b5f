"""Warnings about rules that lose to others. Rivals are looked up by phrase, so the time is linear in the rules."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice

import attrs

from cuegrammar.checking.examples import failures
from cuegrammar.checking.precedence import Precedence
from cuegrammar.checking.single_lines import PIN_IT
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.conditions import Phrase
from cuegrammar.model.overlap import can_meet, implies, own_contradiction, parts_of
from cuegrammar.model.rule import Conditions, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.syntax.diagnostics import Diagnostic, brief
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import name_field, rule_text

_MOST_RIVALS = 100  # tried from any one list, best first


def rivalries(document: Document, strategy: str) -> Iterator[Diagnostic]:
    precedence = Precedence(document.ruleset, strategy)
    rules = [rule for rule in precedence.ranked if not own_contradiction(rule)]
    shadows = _Shadows(rules, precedence)
    alive = []
    for rule in rules:
        if (rival := shadows.over(rule)) is None:
            alive.append(rule)
        elif rival.act != rule.act and precedence.ties(rival, rule):
            yield _tie(document, rule, rival, strategy, "this rule can never win")
        else:
            message = f"this rule can never win: {_cited(rival)} matches wherever it does, and outranks it"
            yield document.warning(rule.line, "shadowed", message, _way_past(rule, rival))
    own = [rule for rule in alive if not rule.learned]
    ties = dict(_ties_on_one_phrase(own, precedence))
    if own and document.ruleset.tests:
        may_lose = set(own)
        failing = _ties_that_fail_tests(document.ruleset, precedence, strategy)
        ties |= {loser: rival for loser, rival in failing if loser in may_lose}
    for loser, rival in ties.items():
        yield _tie(document, loser, rival, strategy, "where both match, this rule loses")
    if strategy == "cascade":
        yield from _outranked(document, [rule for rule in own if not rule.pinned], alive, precedence)


class _Shadows:
    """Finds a rule that matches wherever another does, and always beats it."""

    def __init__(self, ranked: Iterable[Rule], precedence: Precedence) -> None:
        self._precedence = precedence
        self._by_phrase: dict[Phrase, dict[Conditions, list[Rule]]] = {}
        for rule in filter(precedence.can_silence, ranked):
            self._by_phrase.setdefault(rule.pattern.anchored, {}).setdefault(rule.conditions, []).append(rule)

    def over(self, rule: Rule) -> Rule | None:
        precedence = self._precedence
        for by_conditions in filter(None, map(self._by_phrase.get, parts_of(rule))):
            for conditions in chain(islice(by_conditions, _MOST_RIVALS), (rule.conditions, ())):
                rivals = by_conditions.get(conditions)
                if rivals and precedence.may_beat(rivals[0], rule) and all(implies(rule, each) for each in conditions):
                    for rival in rivals[:_MOST_RIVALS]:
                        if precedence.always_beats(rival, rule):
                            return rival
        return None


def _ties_on_one_phrase(own: list[Rule], precedence: Precedence) -> Iterator[tuple[Rule, Rule]]:
    """Each loser with its rival, where one rule's own words set off both.

    Two unrelated cues of equal rank are no fault: an utterance with both is ambiguous, whichever wins.
    """
    by_words: dict[Hashable, list[Rule]] = defaultdict(list)
    for rule in own:
        by_words[precedence.level(rule), rule.pattern.tokens].append(rule)
    for rule in own:
        level = precedence.level(rule)
        for words in dict.fromkeys([(), *parts_of(rule)]):
            for rival in by_words.get((level, words), [])[:_MOST_RIVALS]:
                needs_no_more = all(implies(rule, each) for each in rival.conditions if each.key == "with")
                if rival.act != rule.act and needs_no_more and precedence.ties(rival, rule) and can_meet(rival, rule):
                    yield (rule, rival) if rival.act < rule.act else (rival, rule)
                    break


def _ties_that_fail_tests(ruleset: RuleSet, precedence: Precedence, strategy: str) -> Iterator[tuple[Rule, Rule]]:
    """Each rule that would have passed a failing `test` line but for its act's name, with the winner."""
    if strategy == "vote":  # whose ties, pins aside, are between sums
        ruleset = attrs.evolve(ruleset, rules=tuple(rule for rule in ruleset.rules if rule.pinned))
    for example, trace in failures(Tracer(ruleset, strategy), ruleset.tests):
        rivals = (match.rule for match in trace.matches if (match.rule.act == example.act) != example.negated)
        if trace.winner and (loser := next(rivals, None)) and precedence.ties(trace.winner.rule, loser):
            yield loser, trace.winner.rule


def _outranked(
    document: Document, hand_scored: list[Rule], rules: list[Rule], precedence: Precedence
) -> Iterator[Diagnostic]:
    """Hand-set predictivities that the cascade passes over for a lower one: a learned rule's, or a kindred phrase's."""
    if not hand_scored:
        return
    kindred: dict[Phrase, list[Rule]] = {rule.pattern.tokens: [] for rule in hand_scored}
    learned: dict[Hashable, Rule] = {}
    for rule in sorted((rule for rule in rules if not rule.pinned), key=lambda rule: rule.predictivity or 0):
        for phrase in kindred.keys() & set(parts_of(rule)):
            kindred[phrase].append(rule)
        if rule.learned:
            learned.setdefault((rule.act, len(rule.pattern.tokens), rule.pattern[1:]), rule)
    for rule in hand_scored:
        for rival in chain(kindred[rule.pattern.tokens][:_MOST_RIVALS], islice(learned.values(), _MOST_RIVALS)):
            is_weaker = rival.act != rule.act and (rival.predictivity or 0) < (rule.predictivity or 0)
            if is_weaker and precedence.always_beats(rival, rule) and can_meet(rival, rule):
                message = f"the cascade puts length, after= and order first, so {_cited(rival)} outranks this number"
                yield document.warning(rule.line, "outranked-number", message, PIN_IT, "PREDICTIVITY")
                break


def _cited(rule: Rule) -> str:
    return f"line {rule.line} ({brief(name_field(rule.act))}: {brief(rule_text(rule))})"


def _tie(document: Document, rule: Rule, rival: Rule, strategy: str, outcome: str) -> Diagnostic:
    number = "weight" if strategy == "vote" else "predictivity"
    hint = f"add priority={rule.priority + 1} to" if rule.pinned else f"pin, or raise the {number} of,"
    message = f"only the acts' names separate this rule from {_cited(rival)}; {outcome}"
    return document.warning(rule.line, "tie", message, f"{hint} the rule that should win")


def _way_past(rule: Rule, rival: Rule) -> str:
    if rival.act == rule.act:
        return "both give the same act, so this line can go"
    if not rival.pinned:
        return PIN_IT
    priority = f"priority={rival.priority + 1}"
    return f"to make it win, add {priority}" if rule.pinned else f"{PIN_IT}, and add {priority}"
