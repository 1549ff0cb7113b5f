"""Finds tokens again in the text as it was written."""

import re
from bisect import bisect_left
from itertools import islice
from unicodedata import category

from cuegrammar.runtime.tokens import spaced, tokenise


def written_span(text: str, start: int, end: int) -> tuple[int, int]:
    """The slice of `text` that reads as `tokenise(text)[start:end]`; empty for no tokens."""
    if start == end:
        return 0, 0
    if text.isascii():  # spacing keeps each character in its place
        found = list(islice(re.finditer(r"\S+", spaced(text)), start, end))
        return found[0].start(), found[-1].end()
    # Folding can join, split and drop characters, so ask the tokeniser what it makes of prefixes.
    wanted, cuts = tokenise(text)[:end], range(len(text) + 1)
    last = bisect_left(cuts, True, key=lambda cut: tokenise(text[:cut])[:end] == wanted)
    first = bisect_left(cuts, True, hi=last, key=lambda cut: len(tokenise(text[:cut])) > start) - 1
    while last < len(text) and category(text[last]) == "Mn":  # folded away, but drawn with the last character
        last += 1
    return first, last
