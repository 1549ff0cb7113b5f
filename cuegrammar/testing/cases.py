"""Builds utterances that given rules are likely to match. Random text would almost never meet a rule."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from operator import add
from typing import Any, NamedTuple

from cuegrammar.model.conditions import Phrase
from cuegrammar.model.overlap import contains
from cuegrammar.model.rule import Condition, Pattern, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.rules import Rules
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.context import ECHOES, TURNS, echo_between
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import tokenise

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

    @property
    def previous(self) -> None:
        """Only an `EchoCase` has a preceding text."""


class EchoCase(NamedTuple):
    """A case with the text that precedes it, which only rules with `echo=` call for: `tagger.tag(*case)`."""

    text: str
    speaker: str | None
    after: str | None
    turn: str | None
    previous: str


AnyCase = Case | EchoCase


def case_of(text: str, speaker: str | None, after: str | None, turn: str | None, previous: str | None) -> AnyCase:
    return Case(text, speaker, after, turn) if previous is None else EchoCase(text, speaker, after, turn, previous)


def plainest(options: Sequence[Any]) -> Any:
    return options[0]


class CaseBuilder:
    """Knows the words, roles and acts that some rule files can tell apart, and a word and a role that they cannot.

    Every case is built around the phrases in `containing`, which are read as the first file reads them.
    """

    def __init__(self, rulesets: Iterable[RuleSet], containing: str | Iterable[str] | None = None) -> None:
        rulesets = list(rulesets)
        self.rules = list(dict.fromkeys(rule for ruleset in rulesets for rule in ruleset.rules))
        roles = {role for ruleset in rulesets for role in ruleset.roles}
        acts = {act for ruleset in rulesets for act in (*ruleset.acts, *ruleset.values_asked("after"))}
        asks_echo = any(ruleset.values_asked("echo") for ruleset in rulesets)
        self._options: dict[str, list[Any]] = {
            "speaker": [None, *sorted(roles), _stranger("someone", roles)],
            "after": [None, *sorted(acts)],
            "turn": [None, *TURNS],
            "echo": [None, *ECHOES] if asks_echo else [None],
            "end": list(END_MARKS),
        }
        self._aliases = Aliases(rulesets[0].aliases, rulesets[0].ignored) if rulesets else Aliases(())
        self._ignored = list(dict.fromkeys(spelling for ruleset in rulesets for spelling in ruleset.ignored))
        self._spellings: dict[Phrase, list[str]] = {}
        for spellings in (line for ruleset in rulesets for line in ruleset.aliases):
            self._spellings.setdefault(tuple(spellings[0].split()), []).extend(spellings)
        self._required = {phrase: self._read(" ".join(phrase)) for phrase in _phrases_of(containing)}
        for typed, read in self._required.items():
            if typed != read:
                self._spellings[read] = [" ".join(typed)]
        self._longest_spelled = max(map(len, self._spellings), default=0)
        known = [*(rule.pattern.tokens for rule in self.rules), *self._required]
        self.strange_word = _stranger("blah", {token for phrase in known for token in phrase})

    def case(self, targets: Sequence[Rule], choose: Choose) -> AnyCase:
        """A case that meets these rules, or the earlier of them where they exclude each other."""
        targets = [*(Rule("", Pattern(phrase)) for phrase in self._required.values()), *targets]
        conditions = [condition for rule in targets for condition in rule.conditions]
        speaker, after, turn, echo, end = (choose(self._allowed(key, conditions)) for key in self._options)
        tokens = self._tokens([rule.pattern for rule in targets], conditions, echo, choose)
        words = self._spelled(tokens, choose)
        if self._ignored and choose((False, False, True)):
            words.insert(choose(range(len(words) + 1)), _stretched(choose(self._ignored), choose))
        text = " ".join(words) + END_MARKS[end]
        return case_of(text, speaker, after, turn, echo and _preceding_text(self._read(text), echo))

    def has_phrases(self, text: str) -> bool:
        """Whether the text holds each phrase of `containing`, as it is typed or as the file reads it."""
        tokens = tuple(tokenise(text))
        return all(
            contains(tokens, typed) or contains(self._read(text), read) for typed, read in self._required.items()
        )

    def _read(self, text: str) -> Phrase:
        return tuple(self._aliases.apply(tokenise(text)))

    def _allowed(self, key: str, conditions: list[Condition]) -> list[Any]:
        options = self._options[key]
        for _, negated, values in (condition for condition in conditions if condition.key == key):
            options = [each for each in options if each is not None and (each in values) != negated] or options
        return options

    def _tokens(self, patterns: list[Pattern], conditions: list[Condition], echo: str | None, choose: Choose) -> Phrase:
        first = next((each for each in patterns if each.at_start), None)
        last = next((each for each in patterns if each.at_end), None)
        if first and first.at_end and patterns[0] is first:
            return first.tokens
        middle = [each.tokens for each in patterns if each is not first and each is not last]
        barred = [phrase for key, _, phrases in conditions if key == "without" for phrase in phrases]
        for key, _, phrases in conditions:
            if key == "with" or (key == "without" and choose((False, False, False, True))):
                middle.append(choose(sorted(phrases, key=barred.__contains__)))
        padding = (self.strange_word,)
        gap = padding * choose((0, 1))
        opening: Phrase = (first.tokens if first else ()) + padding * choose((0, 0, 1))
        closing = last.tokens if last and last is not first else ()
        join: Callable[[Phrase, Phrase], Phrase] = choose((add, _overlapped))
        for phrase in sorted(middle, key=len, reverse=True)[:: choose((1, -1))]:
            if not contains(opening, phrase) and not contains(closing, phrase):
                opening = join(opening, phrase) + gap
        opening = join(opening, closing)[: -len(closing) or None]
        ranges = [bounds for key, _, bounds in conditions if key == "words"]
        lengths = [length for low, high in ranges for length in (low, high, high + 1)]
        fitting = max((low for low, _ in ranges), default=0)
        length: int = choose([each for each in dict.fromkeys((fitting, *lengths)) if each <= _LONGEST_PADDED] or [0])
        while echo and _preceding_text(opening + closing, echo) is None:
            opening += (_stranger(self.strange_word, set(opening)),)
        return opening + padding * (length - len(opening) - len(closing)) + closing

    def _spelled(self, tokens: Phrase, choose: Choose) -> list[str]:
        """The tokens as words and phrases that the files' aliases read as them."""
        words, at = [], 0
        while at < len(tokens):
            ahead = (tokens[at : at + size] for size in range(self._longest_spelled, 0, -1))
            phrase = next(filter(self._spellings.__contains__, ahead), tokens[at : at + 1])
            words.append(_stretched(choose(self._spellings.get(phrase, phrase)), choose))
            at += len(phrase)
        return words


def _overlapped(left: Phrase, right: Phrase) -> Phrase:
    """Both in as few tokens as can be: "a b" and "b c" give "a b c"."""
    shared = max(size for size in range(len(right) + 1) if not size or left[-size:] == right[:size])
    return left + right[shared:]


def _preceding_text(tokens: Phrase, echo: str) -> str | None:
    """A text of which these tokens repeat that share, if there is one."""
    distinct = list(dict.fromkeys(tokens))
    stranger = _stranger("before", set(tokens))
    parts = [[stranger], *([each] for each in distinct), *(distinct[: at + 1] for at in range(len(distinct)))]
    return next((" ".join(part) for part in parts if echo_between(part, list(tokens)) == echo), None)


def _phrases_of(containing: str | Iterable[str] | None) -> list[Phrase]:
    texts = [containing] if isinstance(containing, str) else list(containing or ())
    for text in texts:
        if not tokenise(text):
            raise CuegrammarError(f"containing={text!r} has no tokens")
    return [tuple(tokenise(text)) for text in texts]


def _stretched(spelling: str, choose: Choose) -> str:
    """A text that fits a spelling in which `+` repeats a letter."""
    *growing, rest = spelling.split("+")
    return "".join([*(piece + piece[-1] * choose((0, 1, 2)) for piece in growing), rest])


def _stranger(word: str, known: set[str]) -> str:
    return next(each for each in (f"{word}{number or ''}" for number in count()) if each not in known)
