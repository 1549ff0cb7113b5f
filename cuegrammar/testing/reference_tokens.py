"""The specification's section on tokens, step by step and with no regard for speed."""

import re
from collections.abc import Iterable
from unicodedata import category, name, normalize

from cuegrammar.runtime.tokens import UNSPACED_RANGES


def read(text: str, aliases: Iterable[tuple[str, ...]] = ()) -> tuple[list[str], str]:
    """The tokens after aliases, and the value of `end=`."""
    text = _folded(text)
    spans = [found.span() for found in re.finditer("W[WM]*(JW[WM]*)*|UM*|S", "".join(map(_class_of, text)))]
    tokens = [_aliased(text[start:end], aliases) for start, end in spans]
    tail = text[spans[-1][1] :] if spans else text
    for ending, marks in (("question", "?؟"), ("exclamation", "!"), ("stop", ".。।")):
        if any(mark in tail for mark in marks):
            return tokens, ending
    return tokens, "open"


def _folded(text: str) -> str:
    text = re.sub("[\u00b4\u02bc\u1ffd\u2018\u2019]", "'", re.sub("[\u2010\u2011]", "-", text))
    text = "".join(each for each in text if category(each) != "Cf" and "VARIATION SELECTOR" not in name(each, ""))
    text = normalize("NFKC", normalize("NFKC", text).casefold())
    return normalize("NFKC", re.sub("[iı]\u0307*", "i", text)).replace("\u02bc", "'")


def _class_of(character: str) -> str:
    kind = category(character)
    if kind in ("Lo", "Lm", "Nl") and any(low <= ord(character) <= high for low, high in UNSPACED_RANGES):
        return "U"
    if character in "'-":
        return "J"
    return "S" if kind == "So" else {"L": "W", "N": "W", "M": "M"}.get(kind[0], " ")


def _aliased(token: str, aliases: Iterable[tuple[str, ...]]) -> str:
    for spellings in aliases:
        if any(re.fullmatch(spelling, token) for spelling in spellings):  # `+` is the only special character in one
            return spellings[0]
    return token
