"""Says what a rule does, or what a `test` line gets. In plain text, so that no phrase is read as Markdown."""

from collections.abc import Iterable

from lsprotocol.types import Hover, MarkupContent, MarkupKind

from cuegrammar.checking.examples import passes, trace_of
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.model.rule import ANY, UNBOUNDED, Condition, Pattern, Rule
from cuegrammar.model.ruleset import Example
from cuegrammar.syntax.printer import name_field, phrase_text, rule_text, weight_field

_PLACES = {
    (False, False): "contains",
    (True, False): "starts with",
    (False, True): "ends with",
    (True, True): "is just",
}


def hover(buffer: Buffer, row: int) -> Hover | None:
    if (stated := buffer.meanings.get(row)) is None:
        return None
    text = _in_words(stated, buffer.document.ruleset.strategy) if isinstance(stated, Rule) else _outcome(buffer, stated)
    return Hover(MarkupContent(MarkupKind.PlainText, text), buffer.range(row))


def _outcome(buffer: Buffer, test: Example) -> str:
    trace = trace_of(buffer.tracer, test)
    verdict = "Passes" if passes(buffer.tracer.tagger, test) else "Fails"
    cause = f"line {trace.winner.rule.line}: {rule_text(trace.winner.rule)}" if trace.winner else "default."
    return f"{verdict}: it gets {name_field(trace.result.act or '')} by {cause}"


def _in_words(rule: Rule, strategy: str) -> str:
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
    kind = condition.kind
    if kind.values == "length":
        low, high = condition.lengths
        length = f"{low} or more" if high == UNBOUNDED else f"{low} to {high}" if high > low else str(low)
        return kind.says.format(f"{length} word{'s' * (length != '1')}")
    values = [kind.choices.get(name) or name_field(name) for name in condition.names]
    values += (f'"{phrase_text(tokens)}"' for tokens in condition.phrases)
    return kind.says.format("known, and " * condition.negated + _either(values, condition.negated))


def _standing(rule: Rule) -> str:
    if rule.off:
        return "It never fires, and no learner adds this phrase to this act again."
    if rule.pinned:
        return f"Pinned{f', with priority {rule.priority}' * bool(rule.priority)}: it beats every scored rule."
    evidence = f" In training, {rule.count:,} of {rule.total:,} matches had this act." if rule.total else ""
    origin = "learned" + f" with smoothing {rule.smoothing}" * bool(rule.smoothing) if rule.learned else "set by hand"
    return f"Predictivity {rule.predictivity:.1%}, {origin}.{evidence}"
