"""Builds utterances that given rules are likely to match. Random text would almost never meet a rule."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from cuegrammar.model.rule import Condition, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.rules import Rules
from cuegrammar.runtime.context import TURNS

Source = Rules | RuleSet
Choose = Callable[[Sequence[Any]], Any]  # picks one option; the first is always the plainest

END_MARKS = {"open": "", "question": "?", "exclamation": "!", "stop": "."}
_LONGEST_PADDED = 2_000  # tokens


def ruleset_of(source: Source) -> RuleSet:
    return source.ruleset if isinstance(source, Rules) else source


class Case(NamedTuple):
    """An utterance in its context: `tagger.tag(*case)`."""

    text: str
    speaker: str | None = None
    after: str | None = None
    turn: str | None = None


class CaseBuilder:
    """The words, roles and acts that some rule files can tell apart, with one stranger of each kind."""

    def __init__(self, rulesets: Iterable[RuleSet]) -> None:
        rulesets = list(rulesets)
        self.rules = list(dict.fromkeys(rule for ruleset in rulesets for rule in ruleset.rules))
        roles = {role for ruleset in rulesets for role in ruleset.roles}
        acts = {act for ruleset in rulesets for act in (*ruleset.acts, *ruleset.values_asked("after"))}
        self._options: dict[str, list[Any]] = {
            "speaker": [None, *sorted(roles), _stranger("someone", roles)],
            "after": [None, *sorted(acts), _stranger("other", acts)],
            "turn": [None, *TURNS],
            "end": list(END_MARKS),
        }
        self._spellings: dict[str, list[str]] = {}
        for spellings in (line for ruleset in rulesets for line in ruleset.aliases):
            self._spellings.setdefault(spellings[0], []).extend(spellings)
        self._filler = _stranger("blah", {token for rule in self.rules for token in rule.pattern.tokens})

    def case(self, targets: Sequence[Rule], choose: Choose) -> Case:
        """A case that meets these rules, or the earlier of them where they exclude each other."""
        conditions = [condition for rule in targets for condition in rule.conditions]
        speaker, after, turn, end = (choose(self._allowed(key, conditions)) for key in self._options)
        words = [self._spelled(token, choose) for token in self._tokens(targets, conditions, choose)]
        return Case(" ".join(words) + END_MARKS[end], speaker, after, turn)

    def _allowed(self, key: str, conditions: list[Condition]) -> list[Any]:
        options = self._options[key]
        for _, negated, values in (condition for condition in conditions if condition.key == key):
            options = [each for each in options if each is not None and (each in values) != negated] or options
        return options

    def _tokens(self, targets: Sequence[Rule], conditions: list[Condition], choose: Choose) -> list[str]:
        patterns = [rule.pattern for rule in targets]
        first = next((each for each in patterns if each.at_start), None)
        last = next((each for each in patterns if each.at_end), None)
        if first and first.at_end and patterns[0] is first:
            return list(first.tokens)
        middle = [each.tokens for each in patterns if each is not first and each is not last]
        for key, _, phrases in conditions:
            if key == "with" or (key == "without" and choose((False, False, False, True))):
                middle.append(choose(phrases))
        gap = (self._filler,) * choose((0, 1))
        opening = [*(first.tokens if first else ()), *(self._filler,) * choose((0, 0, 1))]
        closing = list(last.tokens) if last and last is not first else []
        for phrase in middle:
            if phrase and f" {' '.join(phrase)} " not in f" {' '.join(opening)}  {' '.join(closing)} ":
                opening += phrase + gap
        lengths = [bound for key, _, bounds in conditions if key == "words" for bound in (*bounds, bounds[1] + 1)]
        length = choose([each for each in lengths if each <= _LONGEST_PADDED] or [0])
        return opening + [self._filler] * (length - len(opening) - len(closing)) + closing

    def _spelled(self, token: str, choose: Choose) -> str:
        if token not in self._spellings:
            return token
        *growing, rest = choose(self._spellings[token]).split("+")
        return "".join([*(piece + piece[-1] * choose((0, 1, 2)) for piece in growing), rest])


def _stranger(word: str, known: set[str]) -> str:
    return next(each for each in (f"{word}{number or ''}" for number in count()) if each not in known)
