"""Turns single parsed fields into values. Each function raises `RuleFileError` for a value that the format forbids."""

import json
from collections.abc import Callable
from decimal import Decimal
from unicodedata import normalize

from cuegrammar.model.rule import ANY, Pattern
from cuegrammar.runtime.aliases import runs_of
from cuegrammar.runtime.errors import LimitError
from cuegrammar.runtime.tokens import MAX_COMBINING_RUN, tokenise
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError, brief, invalid
from cuegrammar.syntax.limits import MAX_PHRASE_TOKENS, MAX_WEIGHT, MAX_WHOLE_NUMBER
from cuegrammar.syntax.parser import split_list

ApplyAliases = Callable[[list[str]], list[str]]


def string_value(field: str) -> str:
    if "\\" not in field:
        return field[1:-1]
    try:
        value: str = json.loads(field, strict=False)
        value.encode()
    except json.JSONDecodeError:
        raise invalid("bad-escape", f"{brief(field)} has an unknown escape", "write a backslash as \\\\") from None
    except UnicodeEncodeError:
        raise RuleFileError([lone_surrogate()]) from None
    return value


def lone_surrogate() -> Diagnostic:
    return Diagnostic("lone-surrogate", "half of a surrogate pair is not a character", "type the character itself")


def name_value(field: str) -> str:
    name = string_value(field) if field.startswith('"') else field
    if not name:
        raise invalid("empty-name", "a name cannot be empty", "write the name of an act or a role")
    if len(name) > MAX_COMBINING_RUN:
        tokens_of(name)  # roles are normalised too, so the tokeniser's limits hold for names
    return name


def names_value(field: str) -> list[str]:
    return [name_value(item) for item in split_list(field)]


def whole_number(digits: str) -> int:
    significant = digits.lstrip("0") or "0"
    if len(significant) > len(str(MAX_WHOLE_NUMBER)):
        raise invalid("limit", f"{brief(digits)} is too large", f"whole numbers go up to {MAX_WHOLE_NUMBER:,}")
    return int(significant)


def tokens_of(text: str) -> list[str]:
    try:
        return tokenise(text)
    except LimitError as error:
        raise invalid("limit", str(error)) from None


def utterance_value(field: str) -> str:
    """A string as written, once it is known to be within the tokeniser's limits."""
    text = string_value(field)
    tokens_of(text)
    return text


def phrase_value(field: str, apply_aliases: ApplyAliases | None, may_be_empty: bool = False) -> tuple[str, ...]:
    tokens = tokens_of(string_value(field))
    if not tokens and not may_be_empty:
        hint = 'punctuation is not a token: use `any end=question` for a mark, or ^""$ for an utterance with no words'
        raise invalid("empty-phrase", f"{brief(field)} has no tokens", hint)
    if apply_aliases and len(tokens) <= MAX_PHRASE_TOKENS:
        tokens = apply_aliases(tokens)
    if len(tokens) > MAX_PHRASE_TOKENS:
        raise invalid("limit", f"the phrase has {len(tokens):,} tokens", f"the limit is {MAX_PHRASE_TOKENS}")
    return tuple(tokens)


def pattern_value(field: str, apply_aliases: ApplyAliases | None) -> Pattern:
    if field == "any":
        return ANY
    at_start, at_end = field[0] == "^", field[-1] == "$"
    tokens = phrase_value(field[at_start : len(field) - at_end], apply_aliases, at_start and at_end)
    return Pattern(tokens, at_start, at_end)


def predictivity_value(field: str) -> float:
    value = float(field)
    if value >= 1 and Decimal(field) > 1:
        raise invalid("bad-predictivity", f"predictivity {brief(field)} is above 1", "write a fraction: 0.9 for 90%")
    return value


def count_value(field: str) -> tuple[int, int]:
    before, _, after = field.partition("/")
    count, total = whole_number(before), whole_number(after)
    if count > total or not total:
        hint = "write utterances with this act / all that match, or leave the count out"
        raise invalid("bad-count", f"{brief(field)} is not a share of a total", hint)
    return count, total


def weight_value(field: str) -> int:
    """The weight in hundredths."""
    if float(field) > MAX_WEIGHT:
        raise invalid("limit", f"weight {brief(field)} is too large", f"the limit is {MAX_WEIGHT:,}")
    return round(float(field) * 100)


def spelling_value(field: str) -> str:
    """An `alias` or `ignore` spelling: folded tokens, joined by spaces, with `+` after each letter that may repeat."""
    pieces = normalize("NFC", utterance_value(field)).split("+")
    if not all(piece[-1:].isalpha() for piece in pieces[:-1]):
        raise invalid("bad-alias", f"a + in {brief(field)} does not follow a letter", '"m+h+m+" is the form')
    # Doubling each letter that has a + shows where, in the folded tokens, the repeats are.
    shortest = tokens_of("".join(pieces))
    doubled = tokens_of("".join(piece + piece[-1] for piece in pieces[:-1]) + pieces[-1])
    if not shortest:
        raise invalid("bad-alias", f"{brief(field)} has no tokens", "punctuation is not a token, and is never seen")
    if len(shortest) > MAX_PHRASE_TOKENS:
        raise invalid("limit", f"the spelling has {len(shortest):,} tokens", f"the limit is {MAX_PHRASE_TOKENS}")
    (letters, runs), (doubled_letters, doubled_runs) = runs_of(" ".join(shortest)), runs_of(" ".join(doubled))
    if letters != doubled_letters:
        raise invalid("bad-alias", f"a + in {brief(field)} follows a letter that cannot repeat", "spell it out")
    return "".join(
        letter * count + "+" * (longer > count)
        for letter, (count, _), (longer, _) in zip(letters, runs, doubled_runs, strict=True)
    )
