"""The one tokeniser, for utterances and for the phrases of rules.

Text is first *spaced*: folded, with white space in place of all that separates tokens. The marks that `end=` sees
become white-space characters of their own, so `str.split` gives the tokens and the tail gives the ending.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from unicodedata import category, combining, normalize

MAX_UTTERANCE_CHARACTERS = 5_000_000
MAX_COMBINING_RUN = 1_000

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

# Format characters (Cf) and variation selectors, spelled out so that no Python version differs.
_INVISIBLE = (
    "[\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u2064"
    "\u2066-\u206f\ufe00-\ufe0f\ufeff\ufff9-\ufffb\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0001\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
_LOOK_ALIKES = (("’", "'"), ("‘", "'"), ("ʼ", "'"), ("´", "'"), ("\u1ffd", "'"), ("\u2010", "-"), ("\u2011", "-"))
_remove_invisible = re.compile(_INVISIBLE).sub
# One pattern for each, as a search for a single character is several times faster.
_replace_loose_apostrophes, _replace_loose_hyphens = (
    re.compile(joiner + r"(?:(?![^\s'-])|(?<![^\s'-].))").sub for joiner in "'-"
)


class LimitError(ValueError):
    """An utterance is past one of the stated limits."""


def is_unspaced(character: str) -> bool:
    """Whether this is a letter of a script written without spaces."""
    code = ord(character)
    return any(low <= code <= high for low, high in UNSPACED_RANGES) and category(character) in ("Lo", "Lm", "Nl")


class _Spacing(dict):  # type: ignore[type-arg]
    """A `str.translate` table, filled as characters are met: what each folded character is in spaced text."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        kind = category(character)
        if character == "ʼ":  # folding "ŉ" yields one
            spaced = "'"
        elif is_unspaced(character):
            spaced = " " + character + _CLOSE
        elif kind[0] in "LN" or character in "'-\n":
            spaced = character
        elif kind[0] == "M":
            spaced = _MARK + character
        elif kind == "So":
            spaced = " " + character + " "
        else:
            spaced = _END_MARKS.get(character, " ")
        self[code] = spaced
        return spaced


_SPACING = _Spacing()
_ASCII_SPACING = bytes(range(128)).decode().lower().translate(_SPACING).encode().ljust(256)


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
    if not text.isascii() and len(text) <= MAX_UTTERANCE_CHARACTERS:
        text = fold(text)  # which can make it 18 times as long
    if len(text) > MAX_UTTERANCE_CHARACTERS:
        raise LimitError(f"an utterance has {len(text):,} characters; the limit is {MAX_UTTERANCE_CHARACTERS:,}")
    if text.isascii():
        text = text.encode().translate(_ASCII_SPACING).decode()
    else:
        text = _place_marks(text.translate(_SPACING))
    if "'" in text:
        text = _replace_loose_apostrophes(" ", text)
    return _replace_loose_hyphens(" ", text) if "-" in text else text


def _place_marks(text: str) -> str:
    """Keep each combining mark with the letter before it, and drop those that follow none."""
    if _MARK in text:
        text = re.sub(rf"(?<![^\s'-])(?:{_MARK}.)+", " ", text)
        if _CLOSE in text:
            text = re.sub(rf"{_CLOSE}((?:{_MARK}.)+)", r"\1 ", text)
        text = text.replace(_MARK, "")
    return text.replace(_CLOSE, " ")


def spaced_all(texts: Sequence[str]) -> list[str]:
    """`spaced` of each text; plain ASCII is done in one go."""
    joined = "\n".join(texts)
    if joined.isascii() and len(joined) <= MAX_UTTERANCE_CHARACTERS:
        lines = spaced(joined).split("\n")
        if len(lines) == len(texts):
            return lines
    return [spaced(text) for text in texts]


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
