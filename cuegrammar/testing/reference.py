"""The specification's section on meaning, as a program: it tries every rule on every utterance.

It shares no matching or ranking code with the engine, so that each checks the other.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any
from unicodedata import normalize

from cuegrammar.compile.tables import checked_strategy
from cuegrammar.model.rule import Condition, Rule
from cuegrammar.runtime.result import Result
from cuegrammar.testing.cases import Source, ruleset_of
from cuegrammar.testing.reference_tokens import read


class ReferenceTagger:
    """Gives the same results as `Rules.tagger`, slowly."""

    def __init__(
        self,
        rules: Source,
        strategy: str | None = None,
        min_confidence: float = 0.0,
        roles: Mapping[str, str] | None = None,
    ) -> None:
        self._file = ruleset_of(rules)
        self._strategy = checked_strategy(strategy or self._file.strategy)
        self._min_confidence = min_confidence
        self._roles = {_as_typed(name): role.strip() for name, role in (roles or {}).items()}

    def tag(
        self,
        text: str,
        speaker: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> Result:
        return self._reported(self._decide(self.matching(text, speaker, after, turn, previous), self._role(speaker)))

    def tag_dialogue(self, utterances: Iterable[tuple[str | None, str] | str]) -> list[Result]:
        results: list[Result] = []
        last_speaker = last_text = None
        for utterance in utterances:
            speaker, text = (None, utterance) if isinstance(utterance, str) else utterance
            turn = None if results else "first"
            if speaker and last_speaker:
                turn = "same" if _caseless(speaker) == _caseless(last_speaker) else "new"
            matches = self.matching(text, speaker, results[-1].act if results else None, turn, last_text)
            results.append(self._decide(matches, self._role(speaker)))
            last_speaker, last_text = speaker, text
        return [self._reported(result) for result in results]

    def matching(
        self,
        text: str,
        speaker: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> list[Rule]:
        """The live rules whose pattern and conditions hold."""
        tokens, end = read(text, self._file.aliases, self._file.ignored)
        echo = None if previous is None else _echo(tokens, read(previous, self._file.aliases, self._file.ignored)[0])
        facts = {"speaker": self._role(speaker), "after": after, "echo": echo, "turn": turn, "end": end}
        return [
            rule
            for rule in self._file.rules
            if not rule.off
            and _occurs(tokens, *rule.pattern)
            and all(_holds(condition, tokens, facts) for condition in rule.conditions)
        ]

    def _decide(self, matches: list[Rule], role: str | None) -> Result:
        if pins := [rule for rule in matches if rule.predictivity is None]:
            winner = min(pins, key=lambda rule: (-rule.priority, _by_specificity(rule)))
            return Result(winner.act, 1.0, "pinned", winner.line)
        if self._strategy == "vote":
            if result := _vote(matches):
                return result
        elif matches:
            if self._strategy == "cascade":
                order = self._file.orders.get(role, self._file.orders.get(None, ()))
                winner = min(matches, key=lambda rule: _by_cascade(rule, order))
            else:
                winner = min(matches, key=_by_predictivity)
            return Result(winner.act, winner.predictivity or 0.0, "rule", winner.line)
        return Result(self._file.defaults.get(role, self._file.defaults[None]), 0.0, "default", None)

    def _role(self, speaker: str | None) -> str | None:
        """That of their own name, else of the fitting pattern with the most other characters, else the name itself."""
        name = _as_typed(speaker or "")
        fitting = [each for each in self._roles if re.fullmatch(".*".join(map(re.escape, each.split("*"))), name, re.S)]
        entry = max(fitting, key=lambda each: (each == name, len(each.replace("*", ""))), default=None)
        role = speaker if entry is None else self._roles[entry] or speaker
        return _caseless(role) if role else None

    def _reported(self, result: Result) -> Result:
        if result.confidence < self._min_confidence:
            return Result(None, result.confidence, "abstained", result.line)
        return result


def _caseless(name: str) -> str:
    return normalize("NFC", normalize("NFD", name).casefold())


def _as_typed(name: str) -> str:
    return normalize("NFKC", name).strip().casefold()


def _echo(tokens: list[str], preceding: list[str]) -> str | None:
    if not tokens:
        return None
    share = sum(token in preceding for token in tokens) / len(tokens)
    return "all" if share == 1 else "most" if share >= 0.5 else "some" if share else "none"


def _occurs(tokens: list[str], phrase: tuple[str, ...], at_start: bool = False, at_end: bool = False) -> bool:
    return any(
        tuple(tokens[start : start + len(phrase)]) == phrase
        and (start == 0 or not at_start)
        and (start + len(phrase) == len(tokens) or not at_end)
        for start in range(len(tokens) + 1)
    )


def _holds(condition: Condition, tokens: list[str], facts: Mapping[str, str | None]) -> bool:
    key, negated, values = condition
    if key == "words":
        return bool(values[0] <= len(tokens) <= values[1])
    if key in ("with", "without"):
        return any(_occurs(tokens, phrase) for phrase in values) == (key == "with")
    return facts[key] is not None and (facts[key] in values) != negated


def _by_specificity(rule: Rule) -> tuple[Any, ...]:
    """Here and below, the lowest key wins."""
    tokens, at_start, at_end = rule.pattern
    last_resort = (rule.act, tokens, at_start, at_end, rule.conditions)
    return -len(tokens), -(at_start + at_end), -len(rule.conditions), last_resort


def _by_predictivity(rule: Rule) -> tuple[Any, ...]:
    return -(rule.predictivity or 0), rule.count is not None, -(rule.count or 0), _by_specificity(rule)


def _by_cascade(rule: Rule, order: tuple[str, ...]) -> tuple[Any, ...]:
    has_after = any(condition.key == "after" for condition in rule.conditions)
    place = order.index(rule.act) if rule.act in order else len(order)
    return -len(rule.pattern.tokens), not has_after, place, _by_predictivity(rule)


def _vote(matches: list[Rule]) -> Result | None:
    hundredths: Counter[str] = Counter()
    for rule in matches:
        hundredths[rule.act] += rule.weight or 0
    sums = {act: Decimal(total) / 100 for act, total in hundredths.items() if total > 0}
    if not sums:
        return None
    act = min(sums, key=lambda act: (-sums[act], act))
    # The specification's fraction, divided through by its numerator so that nothing overflows.
    confidence = 1 / sum((each - sums[act]).exp() for each in (Decimal(0), *sums.values()))
    voters = [rule for rule in matches if rule.act == act]
    heaviest = min(voters, key=lambda rule: (-(rule.weight or 0), _by_predictivity(rule)))
    return Result(act, float(confidence), "rule", heaviest.line)
