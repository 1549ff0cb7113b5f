"""Puts a rule into plain words."""

from collections.abc import Iterable

from cuegrammar.model.rule import ANY, UNBOUNDED, Condition, Pattern, Rule
from cuegrammar.syntax.printer import name_field, phrase_text, weight_field

_PLACES = {
    (False, False): "contains",
    (True, False): "starts with",
    (False, True): "ends with",
    (True, True): "is just",
}
_TURNS = {"first": "it opens the dialogue", "new": "the speaker has just changed", "same": "the same speaker goes on"}
_ENDINGS = {
    "question": "a question mark",
    "exclamation": "an exclamation mark",
    "stop": "a full stop",
    "open": "no question mark, exclamation mark or full stop",
}


def in_words(rule: Rule, strategy: str) -> str:
    verb = "Switched off: would tag" if rule.off else "Tags"
    if strategy == "vote" and not rule.off and not rule.pinned:
        opening = f"Votes {weight_field(rule.weight or 0)} for {name_field(rule.act)} on {_subject(rule.pattern)}"
    else:
        opening = f"{verb} as {name_field(rule.act)} {_subject(rule.pattern)}"
    conditions = "".join(f"\n  - {_condition(each)}" for each in rule.conditions)
    return f"{opening}{', if:' + conditions if conditions else '.'}\n\n{_standing(rule)}"


def _subject(pattern: Pattern) -> str:
    if not pattern.tokens:
        return "any utterance" if pattern == ANY else "an utterance with no words"
    return f'an utterance that {_PLACES[pattern.at_start, pattern.at_end]} "{phrase_text(pattern.tokens)}"'


def _either(choices: Iterable[str], negated: bool = False) -> str:
    *others, last = choices
    if negated:
        return f"neither {', '.join(others)} nor {last}" if others else f"not {last}"
    return f"{', '.join(others)} or {last}" if others else last


def _condition(condition: Condition) -> str:
    key, negated, values = condition
    match key:
        case "speaker" | "after":
            subject = "the speaker" if key == "speaker" else "the preceding act"
            return f"{subject} is {'known, and ' * negated}{_either(map(name_field, values), negated)}"
        case "turn":
            return _either(_TURNS[each] for each in values)
        case "end":
            return f"it ends in {_either(_ENDINGS[each] for each in values)}"
        case "words":
            low, high = values
            length = f"{low} or more" if high == UNBOUNDED else f"{low} to {high}" if high > low else str(low)
            return f"it has {length} word{'s' * (length != '1')}"
    phrases = _either(f'"{phrase_text(tokens)}"' for tokens in values)
    return f"it also contains {phrases}" if key == "with" else f"it does not contain {phrases}"


def _standing(rule: Rule) -> str:
    if rule.off:
        return "It never fires, and no learner adds this phrase to this act again."
    if rule.pinned:
        return f"Pinned{f', with priority {rule.priority}' * bool(rule.priority)}: it beats every scored rule."
    evidence = f" In training, {rule.count:,} of {rule.total:,} matches had this act." if rule.total else ""
    return f"Predictivity {rule.predictivity:.1%}, {'learned' if rule.learned else 'set by hand'}.{evidence}"
