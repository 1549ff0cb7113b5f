"""The specification's section on tokens, step by step and with no regard for speed."""

import re
from collections.abc import Iterable
from unicodedata import category, name, normalize

from cuegrammar.runtime.tokens import UNSPACED_RANGES


def read(text: str, aliases: Iterable[tuple[str, ...]] = (), ignored: Iterable[str] = ()) -> tuple[list[str], str]:
    """The tokens after `alias` and `ignore` lines, and the value of `end=`."""
    text = _folded(text)
    spans = [found.span() for found in re.finditer("W[WM]*(JW[WM]*)*|UM*|S", "".join(map(_class_of, text)))]
    tokens = _rewritten([text[start:end] for start, end in spans], aliases, ignored)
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


def _rewritten(tokens: list[str], aliases: Iterable[tuple[str, ...]], ignored: Iterable[str]) -> list[str]:
    """One pass from the left, in which the longest spelling that fits is replaced or dropped."""
    rewrites = [(spelling.split(" "), line[0].split(" ")) for line in aliases for spelling in line]
    rewrites += [(spelling.split(" "), []) for spelling in ignored]
    done: list[str] = []
    at = 0
    while at < len(tokens):
        fitting = [(old, new) for old, new in rewrites if _fits(tokens[at : at + len(old)], old)]
        old, new = max(fitting, key=lambda rewrite: len(rewrite[0]), default=([tokens[at]], [tokens[at]]))
        done += new
        at += len(old)
    return done or tokens


def _fits(tokens: list[str], spelling: list[str]) -> bool:
    # `+` is the only character of a spelling that is special in a regular expression.
    return len(spelling) == len(tokens) and all(map(re.fullmatch, spelling, tokens, strict=True))
