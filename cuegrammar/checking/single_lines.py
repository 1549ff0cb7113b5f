"""Warnings that need no ranking of rules."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import filterfalse

from cuegrammar.editing.lookup import ignored_finder
from cuegrammar.model.overlap import own_contradiction
from cuegrammar.model.rule import Rule
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.tokens import ending, fold, spaced, tokenise
from cuegrammar.syntax.conditions import conditions_in
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError, brief, did_you_mean
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.fields import names_value, string_value
from cuegrammar.syntax.parser import Statement
from cuegrammar.syntax.printer import name_field, phrase_text

PIN_IT = "to make it win, pin it: remove its numbers"
_MOST_GUESSES = 100  # each compares a name with every act
_is_plain = re.compile(r'"[A-Za-z0-9 ]*"').fullmatch


def flaws(document: Document, strategy: str) -> Iterator[Diagnostic]:
    ruleset = document.ruleset
    switched_off = {rule.identity: rule for rule in ruleset.rules if rule.off}
    for rule in ruleset.live_rules:
        if switched_off and (twin := switched_off.get(rule.identity)):
            message = f"line {twin.line} switches this rule off, but this line still fires"
            yield document.warning(rule.line, "off-twin", message, "remove one of the two lines")
        if reason := own_contradiction(rule):
            key, why = reason
            yield document.warning(
                rule.line, "never-matches", f"this rule can never match: {why}", f"change or drop {key}=", key
            )
        yield from _ignored_numbers(document, rule, strategy)
        yield from _lost_characters(document, rule, document.statements[(rule.line or 0) - 1])
    if ruleset.ignored:
        yield from _ignored_words(document)
    orders = [(line, each) for line, each in enumerate(document.statements, 1) if each.kind == "order"]
    for line, _ in orders if strategy != "cascade" else ():
        hint = "only cascade reads it; to put one rule before others, pin it"
        yield document.warning(line, "ignored-order", f"{strategy} ignores this order line", hint)
    yield from _unknown_acts(document, orders)


def _ignored_numbers(document: Document, rule: Rule, strategy: str) -> Iterator[Diagnostic]:
    if rule.pinned or rule.learned:
        return
    if strategy != "vote":
        if rule.weight is not None:
            hint = f"only vote reads weights; raise the predictivity, or, {PIN_IT}"
            yield document.warning(rule.line, "ignored-number", f"{strategy} ignores this weight", hint, "WEIGHT")
    elif rule.count is not None:
        message = "this predictivity is set by hand, but vote reads only the weight"
        yield document.warning(rule.line, "ignored-number", message, f"raise the weight, or, {PIN_IT}", "PREDICTIVITY")
    elif rule.weight == 0:
        message = "vote reads only the weight, and this one adds nothing"
        yield document.warning(rule.line, "ignored-number", message, f"raise the weight, or, {PIN_IT}", "WEIGHT")


def _lost_characters(document: Document, rule: Rule, statement: Statement) -> Iterator[Diagnostic]:
    for at, phrases in _written_phrases(statement):
        is_pattern = at == 0
        for phrase in filterfalse(_is_plain, phrases):
            text = string_value(phrase)
            tokens, end = spaced(text).split(), ending(spaced(text))
            if len("".join(fold(text).split())) > len("".join(tokens)):
                reading = f'"{phrase_text(tokens)}"'
                hint = f"write {brief(reading)}" + (f" end={end}" if is_pattern and end != "open" else "")
                if is_pattern and (text.startswith("^") or text.endswith("$")):
                    hint = 'anchors go outside the quotes, as in ^"yes"$'
                message = f"{brief(phrase)} loses characters to the tokeniser, and reads as {brief(reading)}"
                yield document.warning(rule.line, "lost-characters", message, hint, at)


def _ignored_words(document: Document) -> Iterator[Diagnostic]:
    """Phrases that ask for words which rules never see. A pattern of nothing else is meant for just those."""
    holds_ignored, aliases = (
        ignored_finder(document.ruleset),
        Aliases(document.ruleset.aliases, document.ruleset.ignored),
    )
    for rule in document.ruleset.live_rules:
        needs_other_words = rule.pattern.tokens and not holds_ignored(rule.pattern.tokens)
        for at, phrases in _written_phrases(document.statements[(rule.line or 0) - 1]):
            for phrase in phrases:
                if not holds_ignored(tokens := tokenise(string_value(phrase))):
                    continue
                if (reading := aliases.apply(tokens)) != tokens:
                    message = f'{brief(phrase)} holds ignored words, and reads as "{brief(phrase_text(reading))}"'
                elif needs_other_words:
                    message = f"{brief(phrase)} is ignored in any utterance that has other words"
                else:
                    continue
                hint = "take those words out of the phrase, or out of the ignore line"
                yield document.warning(rule.line, "ignored-words", message, hint, at)


def _written_phrases(statement: Statement) -> Iterator[tuple[int, Sequence[str]]]:
    """The fields of a live rule that hold phrases, with those phrases."""
    if statement.types[0] == "PATTERN":
        yield 0, [statement.fields[0].strip("^$")]
    for at, written in conditions_in(statement):
        if written.kind and written.kind.values == "phrase":
            yield at, written.items


def _unknown_acts(document: Document, orders: Sequence[tuple[int, Statement]]) -> Iterator[Diagnostic]:
    ruleset = document.ruleset
    named: list[tuple[int | None, str, Sequence[str]]] = [
        (rule.line, each.key, each.names)
        for rule in ruleset.live_rules
        for each in rule.conditions
        if each.kind.values == "act"
    ]
    named += ((test.line, "after", [test.after]) for test in ruleset.tests if test.after)
    named += ((line, "NAMES", _names(statement.fields[1])) for line, statement in orders)
    known = dict.fromkeys(ruleset.acts)
    guess = cache(partial(did_you_mean, known=known))
    for line, field, acts in named:
        for act in (act for act in acts if act not in known):
            hint = guess(act) if guess.cache_info().currsize < _MOST_GUESSES else ""
            hint = hint or f"if the caller supplies it, declare it with an empty block: act {brief(name_field(act))}"
            yield document.warning(line, "unknown-act", f"there is no act {brief(name_field(act))}", hint, field)


def _names(field: str) -> list[str]:
    try:
        return names_value(field)
    except RuleFileError:  # already among the document's errors
        return []
