"""Says in our own words why a line does not parse."""

import re
from typing import NamedTuple

from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.syntax.diagnostics import Fault, brief, did_you_mean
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
_CONDITION_FORMS = {
    "speaker": "write speaker=a,b or speaker!=a, with no spaces; quote a name that holds one",
    "after": "write after=x,y or after!=x, with no spaces; quote a name that holds one",
    "echo": "write echo= and one or more of all,most,some,none, with no spaces",
    "turn": "write turn= and one or more of first,new,same, with no spaces",
    "words": "write words=1, words=2-4 or words=5+",
    "end": "write end= and one or more of question,exclamation,stop,open, with no spaces",
    "with": 'write with="a b","c", with no spaces between the phrases',
    "without": 'write without="a b","c", with no spaces between the phrases',
    "priority": "write priority= and a whole number",
}
_NUMBER_FORM = "numbers read like 0.75 3/4 +1.25, in that order, with ASCII digits and at most two places in a weight"


class Misparse(NamedTuple):
    fault: Fault
    start: int
    end: int
    keyword: str  # what the line seems to be, so that one error does not cause others


def explain_misparse(line: str) -> Misparse:
    text = content_of(line)
    tokens, expected = lex_line(text)
    read = (tokens[-1].end_pos or 0) if tokens else 0
    start = len(text) - len(text[read:].lstrip(" \t"))
    found = re.match(r'(?:"(?:[^"\\]|\\.)*+"?|[^ \t"#])*+', text[start:])
    field = found[0] if found else ""
    keyword = tokens[0].value if tokens else next((each for each in _FORMS if field.lower().startswith(each)), "")
    return Misparse(_fault(field, keyword if tokens else None, expected), start, start + len(field), keyword)


def _fault(field: str, keyword: str | None, expected: frozenset[str]) -> Fault:
    shown, form = brief(field), _FORMS.get(keyword or "", _RULE_FORM)
    unquoted = re.sub(r'"(?:[^"\\]|\\.)*+(")?', lambda string: "" if string[1] else '"', field)
    if keyword is None and re.match(r"<{7}|={7}|>{7}|\|{7}", field):
        return Fault("conflict-marker", "a merge conflict marker is left here", "keep one side and delete the markers")
    if not field:
        return Fault("incomplete", "the line ends too soon", form)
    if '"' in unquoted:
        return Fault("unclosed-quote", "a quotation mark is not closed", 'end the text with "; write \\" inside it')
    if odd := next((each for each in unquoted if each.isspace() or not each.isprintable()), None):
        return Fault("odd-character", f"U+{ord(odd):04X} cannot stand here", "separate fields with spaces or tabs")
    if field.lstrip("^")[:1] in tuple("“”„«'‘’") and expected & {"PATTERN", "TEXT"}:
        return Fault("wrong-quotes", f"{shown} is not in straight double quotes", 'write phrases as "thank you"')
    if "PRIORITY" in expected or "SPEAKER" in expected:
        key = re.split("[!=]", field)[0]
        if key.isalpha() and ("=" in unquoted or key in _CONDITION_FORMS):
            if keyword in _FORMS:
                return Fault("bad-condition", f"{shown} cannot stand on this line", form)
            if key in _CONDITION_FORMS:
                return Fault("bad-condition", f"{shown} is not a valid condition", _CONDITION_FORMS[key])
            hint = did_you_mean(key, _CONDITION_FORMS) or "the conditions are " + ", ".join(_CONDITION_FORMS)
            return Fault("bad-condition", f"there is no condition {brief(key)}", hint)
    if "PRIORITY" in expected and (field[0].isdigit() or field[0] in "+-."):
        return Fault("bad-number", f"{shown} is not a number that can stand here", _NUMBER_FORM)
    if keyword is None and field[0] not in '"^':
        word = field.split('"')[0]
        keywords = [*_FORMS, "off", "any"]
        hint = did_you_mean(word, keywords) or 'a phrase goes in double quotes, as "thank you"; # starts a comment'
        if joined := next((each for each in keywords if field.startswith(each)), None):
            hint = f"put a space after {joined}, or put a phrase in double quotes"
        return Fault("unknown-statement", f"a line cannot start with {shown}", hint)
    if keyword == "strategy":
        form = did_you_mean(field, STRATEGIES) or form
    return Fault("unexpected-field", f"{shown} is not expected here", form)
