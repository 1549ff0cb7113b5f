"""Says in our own words why a line does not parse."""

import re

from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.syntax.conditions import ALL_KINDS, KEYS_OF, bad_condition
from cuegrammar.syntax.diagnostics import Diagnostic, brief, did_you_mean
from cuegrammar.syntax.parser import content_of, lex_line

_RULE_FORM = 'a rule reads: [off] "phrase" [PREDICTIVITY [COUNT/TOTAL] [+WEIGHT]] [CONDITION...]'
_FORMS = {
    "cues": "write: cues 1",
    "strategy": "write: strategy " + " | ".join(STRATEGIES),
    "smoothing": "write: smoothing and a whole number",
    "ignore": 'write: ignore "spelling"...',
    "default": "write: default ACT [speaker=ROLE]",
    "alias": 'write: alias "spelling" "other spelling"...',
    "order": "write: order ACT,ACT,... [speaker=ROLE], with no spaces in the list",
    "meta": 'write: meta KEY "value"',
    "act": 'write: act NAME, in double quotes if the name holds a space or one of " , # =',
    "test": 'write: test [not] "utterance" [speaker=ROLE] [after=ACT] [previous="utterance"] [turn=first|new|same]',
}
_NUMBER_FORM = "numbers read like 0.75 3/4 +1.25, in that order, with ASCII digits and at most two places in a weight"


def seeming_keyword(line: str) -> str:
    """What a broken line seems to be, so that one error does not cause others."""
    return next((keyword for keyword in _FORMS if line.lstrip(" \t").lower().startswith(keyword)), "")


def explain_misparse(line: str) -> Diagnostic:
    """The problem with its columns, though not its file and line."""
    text = content_of(line)
    tokens, expected = lex_line(text)
    read = (tokens[-1].end_pos or 0) if tokens else 0
    start = len(text) - len(text[read:].lstrip(" \t"))
    found = re.match(r'(?:"(?:[^"\\]|\\.)*+"?|[^ \t"#])*+', text[start:])
    field = found[0] if found else ""
    return _problem(field, tokens[0].value if tokens else None, expected).at("", 0, text, start, start + len(field))


def _problem(field: str, keyword: str | None, expected: frozenset[str]) -> Diagnostic:
    shown, form = brief(field), _FORMS.get(keyword or "", _RULE_FORM)
    unquoted = re.sub(r'"(?:[^"\\]|\\.)*+(")?', lambda string: "" if string[1] else '"', field)
    if keyword is None and re.match(r"<{7}|={7}|>{7}|\|{7}", field):
        return Diagnostic(
            "conflict-marker", "a merge conflict marker is left here", "keep one side and delete the markers"
        )
    if not field:
        return Diagnostic("incomplete", "the line ends too soon", form)
    if '"' in unquoted:
        return Diagnostic(
            "unclosed-quote", "a quotation mark is not closed", 'end the text with "; write \\" inside it'
        )
    if odd := next((each for each in unquoted if each.isspace() or not each.isprintable()), None):
        return Diagnostic("odd-character", f"U+{ord(odd):04X} cannot stand here", "separate fields with spaces or tabs")
    if field.lstrip("^")[:1] in tuple("“”„«'‘’") and expected & {"PATTERN", "TEXT"}:
        return Diagnostic("wrong-quotes", f"{shown} is not in straight double quotes", 'write phrases as "thank you"')
    if "CONDITION" in expected:
        statement = keyword if keyword in KEYS_OF else "rule"
        key = re.split("[!=]", field)[0]
        if key.isalpha() and ("=" in unquoted or key in ALL_KINDS):
            return bad_condition(field, key, statement).diagnostics[0]
        if statement == "rule" and (field[0].isdigit() or field[0] in "+-."):
            return Diagnostic("bad-number", f"{shown} is not a number that can stand here", _NUMBER_FORM)
    if keyword is None and field[0] not in '"^':
        word = field.split('"')[0]
        keywords = [*_FORMS, "off", "any"]
        hint = did_you_mean(word, keywords) or 'a phrase goes in double quotes, as "thank you"; # starts a comment'
        if joined := next((each for each in keywords if field.startswith(each)), None):
            hint = f"put a space after {joined}, or put a phrase in double quotes"
        return Diagnostic("unknown-statement", f"a line cannot start with {shown}", hint)
    if keyword == "strategy":
        form = did_you_mean(field, STRATEGIES) or form
    return Diagnostic("unexpected-field", f"{shown} is not expected here", form)
