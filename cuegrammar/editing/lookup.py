"""Reads a rule as a user types it, and finds rules in a file."""

from collections.abc import Callable, Sequence

from cuegrammar.model.overlap import contains
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import tokenise
from cuegrammar.syntax.diagnostics import brief, did_you_mean
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import act_line, name_field, rule_text

_MOST_NAMED = 5


class EditError(CuegrammarError):
    """An edit that cannot be made. The file is as it was."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message}\n    hint: {hint}" if hint else message)


def read_line(document: Document, act: str, text: str, *kinds: str) -> Document:
    """A small document whose last line is this text, under this act and with the file's aliases."""
    if "\n" in text or "\r" in text:
        raise EditError(f"{brief(repr(text))} is more than one line", "make one edit for each")
    aliases = [" ".join(each.fields) for each in document.statements if each.kind in ("alias", "ignore")]
    small = Document.recover("\n".join(["cues 2", "default _", *aliases, act_line(act), text, ""]))
    if small.errors:
        error = small.errors[0]
        raise EditError(f"{brief(error.text.strip())}: {error.message}", error.hint)
    if small.statements[-1].kind not in kinds:
        raise EditError(f"{brief(repr(text))} is not a {' or '.join(kinds)} line", 'a rule reads like "thank you" 0.9')
    return small


def locate(document: Document, act: str, text: str) -> Rule:
    """The rule with the identity of this text. The live one comes before an `off` twin, unless the text says `off`."""
    wanted = read_line(document, act, text, "rule").ruleset.rules[0]
    variants = [rule for rule in document.ruleset.rules if rule.pattern.tokens == wanted.pattern.tokens]
    if twins := [rule for rule in variants if rule.identity == wanted.identity]:
        return min(twins, key=lambda rule: rule.off != wanted.off)
    require_act(document, act)
    variants.sort(key=lambda rule: rule.act != act)
    near = "; ".join(f"line {rule.line} ({name_field(rule.act)}) {rule_text(rule)}" for rule in variants[:_MOST_NAMED])
    hint = near and f"anchors and conditions are part of a rule; this phrase is on {near}"
    raise EditError(f"{document.name}: {name_field(act)} has no rule {brief(text)}", hint)


def current(document: Document, rule: Rule) -> Rule:
    """A rule as the file has it now, even if other edits have moved or changed its line since it was found."""
    twins = [each for each in document.ruleset.rules if each.pattern == rule.pattern and each.identity == rule.identity]
    if not twins:
        raise EditError(f"{document.name}: {name_field(rule.act)} has no rule {rule_text(rule)}")
    return min(twins, key=lambda each: (each != rule, each.off != rule.off, each.line != rule.line))


def rule_on(document: Document, line: int) -> Rule:
    for rule in document.ruleset.rules:
        if rule.line == line:
            return rule
    raise EditError(f"{document.name}:{line}: there is no rule on this line")


def require_act(document: Document, act: str) -> None:
    if act not in (acts := document.ruleset.acts):
        raise EditError(f"{document.name}: there is no act {name_field(act)}", did_you_mean(act, acts))


def find(document: Document, phrase: str = "", act: str | None = None) -> list[Rule]:
    """The rules, `off` lines too, whose pattern holds these words."""
    if act is not None:
        require_act(document, act)
    tokens = tuple(Aliases(document.ruleset.aliases, document.ruleset.ignored).apply(tokenise(phrase)))
    return [
        rule for rule in document.ruleset.rules if act in (None, rule.act) and contains(rule.pattern.tokens, tokens)
    ]


def ignored_finder(ruleset: RuleSet) -> Callable[[Sequence[str]], bool]:
    """Tells whether tokens hold a spelling that an `ignore` line claims."""
    marker = "#"  # which is no token
    marking = Aliases([*ruleset.aliases, (marker, *ruleset.ignored)])
    return lambda tokens: marker in marking.apply(list(tokens))
