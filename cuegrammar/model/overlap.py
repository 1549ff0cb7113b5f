"""How the utterances that two rules match relate. `implies` and `contradiction` never claim more than is so."""

from collections.abc import Iterator
from functools import lru_cache

from cuegrammar.model.conditions import UNBOUNDED, Condition, Conditions, Phrase
from cuegrammar.model.rule import Pattern, Rule
from cuegrammar.runtime.tables import END, START

_FEWEST_TOKENS_TO_ECHO = {"all": 1, "most": 2, "some": 3, "none": 1}


def contains(tokens: Phrase, part: Phrase) -> bool:
    return any(tokens[start : start + len(part)] == part for start in range(len(tokens) - len(part) + 1))


def parts_of(rule: Rule) -> Iterator[Phrase]:
    """The anchored phrases that occur wherever this rule matches."""
    yield (START,)
    wanted = _phrases(rule, "with")
    for phrase in (rule.pattern.anchored, *(wanted if len(wanted) == 1 else ())):
        for start in range(len(phrase)):
            for end in range(start + 1 + (phrase[start] in (START, END)), len(phrase) + 1):
                yield phrase[start:end]


def implies(rule: Rule, condition: Condition) -> bool:
    """Whether a condition holds wherever this rule matches."""
    key, negated, values = condition
    tokens = rule.pattern.tokens
    if key == "words":
        (low, high), (fewest, most) = _lengths(rule), condition.lengths
        return fewest <= low and high <= most
    if key == "with":
        wanted = _phrases(rule, "with")
        return _holds_one(tokens, values) or (bool(wanted) and all(_holds_one(each, values) for each in wanted))
    if key == "without":
        if _is_whole(rule.pattern):
            return not _holds_one(tokens, values)
        return all(_holds_one(each, _phrases(rule, "without")) for each in values)
    own = rule.condition(key)
    if own is None:
        return condition.kind.always_known and set(values) == set(condition.kind.choices)
    if own.negated:
        return negated and set(values) <= set(own.values)
    return set(own.values).isdisjoint(values) if negated else set(own.values) <= set(values)


def contradiction(*rules: Rule) -> tuple[str, str] | None:
    """The key of a condition which keeps these rules from matching one utterance, and why; None if none is seen."""
    lows, highs = zip(*map(_lengths, rules), strict=True)
    if max(lows) > min(highs):
        key = "words" if any(rule.condition("words") for rule in rules) else "echo"
        return key, "no utterance with this pattern has that length"
    barred = tuple(phrase for rule in rules for phrase in _phrases(rule, "without"))
    whole = [rule.pattern.tokens for rule in rules if _is_whole(rule.pattern)]
    for rule in rules:
        if _holds_one(rule.pattern.tokens, barred):
            return "without", "the pattern itself holds a phrase that without= bars"
        wanted = _phrases(rule, "with")
        if wanted and all(_holds_one(each, barred) for each in wanted):
            return "with", "without= bars every phrase that with= asks for"
        if wanted and not all(_holds_one(tokens, wanted) for tokens in whole):
            return "with", "the pattern is the whole utterance, and holds no phrase that with= asks for"
    asked = dict.fromkeys(condition.key for rule in rules for condition in rule.conditions)
    allowed = {key: _allowed(rules, key) for key in asked}
    for key in ("after", "echo") if allowed.get("turn") == {"first"} else ():
        if key in asked:
            return key, "nothing precedes a dialogue's first utterance"
    return next(((key, "no value fits") for key, values in allowed.items() if values == set()), None)


def own_contradiction(rule: Rule) -> tuple[str, str] | None:
    """`contradiction` for one rule, quick enough for every line of a long file."""
    if any(condition.phrases for condition in rule.conditions):
        return contradiction(rule)
    return _contradiction_of_shape(rule.conditions, len(rule.pattern.tokens), _is_whole(rule.pattern))


@lru_cache(maxsize=4096)
def _contradiction_of_shape(conditions: Conditions, size: int, is_whole: bool) -> tuple[str, str] | None:
    return contradiction(Rule("", Pattern(("",) * size, is_whole, is_whole), conditions))


def can_meet(first: Rule, second: Rule) -> bool:
    """Whether one utterance could match both rules."""
    return (
        _fit(first.pattern, second.pattern) and _fit(second.pattern, first.pattern) and not contradiction(first, second)
    )


def _fit(one: Pattern, other: Pattern) -> bool:
    if _is_whole(one):
        return contains(one.anchored, other.anchored)
    shared = min(len(one.tokens), len(other.tokens))
    if one.at_start and other.at_start:
        return one.tokens[:shared] == other.tokens[:shared]
    return not (one.at_end and other.at_end) or one.tokens[::-1][:shared] == other.tokens[::-1][:shared]


def _is_whole(pattern: Pattern) -> bool:
    return pattern.at_start and pattern.at_end


def _phrases(rule: Rule, key: str) -> tuple[Phrase, ...]:
    return condition.phrases if rule.conditions and (condition := rule.condition(key)) else ()


def _holds_one(tokens: Phrase, phrases: tuple[Phrase, ...]) -> bool:
    return any(contains(tokens, phrase) for phrase in phrases)


def _lengths(rule: Rule) -> tuple[int, int]:
    """The fewest and most tokens that a matching utterance can have."""
    low, high = words.lengths if (words := rule.condition("words")) else (0, UNBOUNDED)
    if echo := rule.condition("echo"):
        low = max(low, min(_FEWEST_TOKENS_TO_ECHO[share] for share in echo.names))
    size = len(rule.pattern.tokens)
    return max(low, size), min(high, size) if _is_whole(rule.pattern) else high


def _allowed(rules: tuple[Rule, ...], key: str) -> set[str] | None:
    """The values that all these rules allow; None if there is no end to them."""
    conditions = [condition for rule in rules if (condition := rule.condition(key))]
    named = [set(condition.names) for condition in conditions if condition.names and not condition.negated]
    if not named:
        return None
    return set.intersection(*named).difference(*(condition.values for condition in conditions if condition.negated))
