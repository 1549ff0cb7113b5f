"""The one tokeniser, for utterances and for the phrases of rules.

Text is first *spaced*: folded, with white space in place of all that separates tokens. The marks that `end=` sees
become white-space characters of their own, so `str.split` gives the tokens and the tail gives the ending.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Final
from unicodedata import category, combining, normalize

from cuegrammar.runtime.errors import LimitError

MAX_UTTERANCE_CHARACTERS: Final = 5_000_000
MAX_COMBINING_RUN: Final = 1_000
_ALWAYS_WITHIN_LIMIT: Final = MAX_UTTERANCE_CHARACTERS // 18  # folding makes a text at most 18 times as long
_TEXTS_AT_ONCE: Final = 500

# Scripts written without spaces, in which each letter is a token.
UNSPACED_RANGES = (
    (0x0E00, 0x0EFF),  # Thai, Lao
    (0x1000, 0x109F),  # Myanmar
    (0x1780, 0x17FF),  # Khmer
    (0x3005, 0x3007),  # Han iteration marks and zero
    (0x3021, 0x30FF),  # Han numerals, hiragana, katakana
    (0x31F0, 0x31FF),  # katakana extensions
    (0x3400, 0x9FFF),  # Han
    (0xA9E0, 0xA9FF),  # Myanmar extended B
    (0xAA60, 0xAA7F),  # Myanmar extended A
    (0xF900, 0xFAFF),  # Han compatibility
    (0x1AFF0, 0x1B16F),  # kana supplements
    (0x20000, 0x3FFFF),  # Han extensions
)

_QUESTION, _EXCLAMATION, _STOP = "\t", "\v", "\f"
_END_MARKS = {"?": _QUESTION, "؟": _QUESTION, "!": _EXCLAMATION, ".": _STOP, "。": _STOP, "।": _STOP}
_MARK, _CLOSE = "\x01", "\x02"  # stand before a combining mark and after an unspaced letter, until marks are placed
_UNMET = "\x03"  # stands for a character that a table does not have yet

# Format characters (Cf) and variation selectors, spelled out so that no Python version differs.
_INVISIBLE = (
    "[\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u2064"
    "\u2066-\u206f\ufe00-\ufe0f\ufeff\ufff9-\ufffb\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0001\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
_LOOK_ALIKES = (("’", "'"), ("‘", "'"), ("ʼ", "'"), ("´", "'"), ("\u1ffd", "'"), ("\u2010", "-"), ("\u2011", "-"))
_remove_invisible = re.compile(_INVISIBLE).sub
# A joiner that lacks a letter on one side. One pattern each, as a search for a single character is far faster.
_replace_loose_apostrophes: Final = re.compile(r"'(?:(?![^\s'-])|(?<![^\s'-].))").sub
_replace_loose_hyphens: Final = re.compile(r"-(?:(?![^\s'-])|(?<![^\s'-].))").sub
_replace_astral: Final = re.compile("[\U00010000-\U0010ffff]").sub


def is_unspaced(character: str) -> bool:
    """Whether this is a letter of a script written without spaces."""
    code = ord(character)
    return any(low <= code <= high for low, high in UNSPACED_RANGES) and category(character) in ("Lo", "Lm", "Nl")


@cache
def _spacing_of(character: str) -> str:
    """What a character of folded text is in spaced text, before marks are placed."""
    kind = category(character)
    if character == "ʼ":  # folding "ŉ" yields one
        return "'"
    if is_unspaced(character):
        return " " + character + _CLOSE
    if kind[0] in "LN" or character in "'-\n":
        return character
    if kind[0] == "M":
        return _MARK + character
    return " " + character + " " if kind == "So" else _END_MARKS.get(character, " ")


@cache
def _spacing_alone(character: str) -> str:
    """What a character of raw text is in spaced text. It has `_MARK` if that may depend on its neighbours."""
    folded = fold(character)
    first = normalize("NFKD", character)[0]
    if folded and (category(first)[0] == "M" or "\u1160" <= first <= "\u11ff" or first == "\U00016d67"):
        return _MARK  # a mark, or a vowel or final of Hangul or Kirat Rai, joins the character before it
    return "".join([_spacing_of(each) for each in folded]).replace(_CLOSE, " ")


class _Translation:
    """Replaces each character by a function of it, through a list that is filled as characters are met."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function
        self._table: list[str] = []

    def apply(self, text: str) -> str:
        table = self._table = self._table or [_UNMET] * 0x10000
        result = text.translate(table)
        if _UNMET in result:
            for character in set(text):
                if ord(character) < len(table):
                    table[ord(character)] = self._function(character)
            result = text.translate(table)
        # Characters past the table, such as emoji, are still as they were. In UTF-16 only they take four bytes.
        if len(text.encode("utf-16", "surrogatepass")) > 2 + 2 * len(text):
            result = _replace_astral(lambda match: self._function(match[0]), result)
        return result


_FOLDED_SPACING: Final = _Translation(_spacing_of)
_RAW_SPACING: Final = _Translation(_spacing_alone)
_ASCII_SPACING: Final = "".join([_spacing_of(chr(code).lower()) for code in range(128)]).encode().ljust(256)


def fold(text: str) -> str:
    """Remove differences of case, of Unicode form and of typography."""
    if len(text) > MAX_COMBINING_RUN:
        text = _remove_invisible("", text)
        _refuse_long_combining_runs(text)
    for look_alike, plain in _LOOK_ALIKES:
        text = text.replace(look_alike, plain)
    if text.isascii():
        return text.lower()
    text = normalize("NFKC", normalize("NFKC", _remove_invisible("", text)).casefold())
    if "ı" in text or "\u0307" in text:
        text = normalize("NFKC", re.sub("[iı]\u0307+|ı", "i", text))
    return text


def _refuse_long_combining_runs(text: str) -> None:
    """Normalising sorts each run of combining marks in quadratic time."""
    marks = "".join(sorted(each for each in set(text) if combining(normalize("NFKD", each)[0])))
    if marks and max(map(len, re.findall(f"[{marks}]+", text))) > MAX_COMBINING_RUN:
        raise LimitError(f"the text has more than {MAX_COMBINING_RUN:,} combining marks in a row, which is the limit")


def spaced(text: str) -> str:
    """The text as tokens between white space."""
    if len(text) > MAX_UTTERANCE_CHARACTERS:
        raise _too_long(text)
    text = text.encode().translate(_ASCII_SPACING).decode() if text.isascii() else _spaced_beyond_ascii(text)
    if "'" in text:
        text = _replace_loose_apostrophes(" ", text)
    return _replace_loose_hyphens(" ", text) if "-" in text else text


def _spaced_beyond_ascii(text: str) -> str:
    """Most text folds a character at a time, which is far quicker than normalising it."""
    if len(text) <= _ALWAYS_WITHIN_LIMIT:
        result = _RAW_SPACING.apply(text)
        if _MARK not in result:
            return result
    text = fold(text)
    if len(text) > MAX_UTTERANCE_CHARACTERS:
        raise _too_long(text)
    return _place_marks(_FOLDED_SPACING.apply(text))


def _too_long(text: str) -> LimitError:
    return LimitError(f"an utterance has {len(text):,} characters; the limit is {MAX_UTTERANCE_CHARACTERS:,}")


def _place_marks(text: str) -> str:
    """Keep each combining mark with the letter before it, and drop those that follow none."""
    if _MARK in text:
        text = re.sub(rf"(?<![^\s'-])(?:{_MARK}.)+", " ", text)
        if _CLOSE in text:
            text = re.sub(rf"{_CLOSE}((?:{_MARK}.)+)", r"\1 ", text)
        text = text.replace(_MARK, "")
    return text.replace(_CLOSE, " ")


def spaced_all(texts: Sequence[str]) -> list[str]:
    """`spaced` of each text. A `LimitError` has the `row` at fault."""
    results: list[str] = []
    try:
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            some = texts[start : start + _TEXTS_AT_ONCE]
            joined = "\n".join(some).replace("’", "'")
            if joined.isascii() and len(joined) <= MAX_UTTERANCE_CHARACTERS:
                lines = spaced(joined).split("\n")
                if len(lines) == len(some):
                    results += lines
                    continue
            for text in some:
                results.append(spaced(text))
    except LimitError as error:
        error.row = len(results)
        raise
    return results


def ending(spaced_text: str) -> str:
    """The value of `end=` for text that is already spaced."""
    tail = spaced_text[len(spaced_text.rstrip()) :]
    if _QUESTION in tail:
        return "question"
    if _EXCLAMATION in tail:
        return "exclamation"
    return "stop" if _STOP in tail else "open"


def tokenise(text: str) -> list[str]:
    """The tokens of a text, before aliases."""
    return spaced(text).split()
