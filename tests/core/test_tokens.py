"""The tokeniser beyond the cases in tests/conformance: all of Unicode, and its limits."""

import sys
from unicodedata import category, decomposition, normalize, unidata_version

import pytest

from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.errors import LimitError
from cuegrammar.runtime.tokens import (
    MAX_COMBINING_RUN,
    MAX_UTTERANCE_CHARACTERS,
    UNSPACED_RANGES,
    fold,
    spaced,
    spaced_all,
    tokenise,
)
from cuegrammar.testing.reference_tokens import read
from tests.paths import ROOT


def test_every_character_is_read_as_the_reference_reads_it():
    assigned = [chr(code) for code in range(sys.maxunicode + 1) if category(chr(code)) not in ("Cn", "Co")]
    for start in range(0, len(assigned), 8):
        text = "".join(f"a{character}b " for character in assigned[start : start + 8])
        # Only text with a combining mark is normalised as a whole.
        assert tokenise(text) == tokenise(text + "\u0301") == read(text)[0], f"with Unicode {unidata_version}"


def test_characters_that_compose_are_read_as_one():
    composed = [chr(code) for code in range(sys.maxunicode + 1) if decomposition(chr(code))[:1] not in ("", "<")]
    for character in [*composed, "가", "각"]:
        assert tokenise(normalize("NFD", character)) == tokenise(character), f"U+{ord(character):04X}"


def test_the_specification_lists_the_unspaced_ranges():
    specification = (ROOT / "docs" / "format.md").read_text(encoding="utf-8")
    assert all(f"{low:04X}–{high:04X}" in specification for low, high in UNSPACED_RANGES)


def test_folding_keeps_punctuation():
    assert [fold("Don’t!"), fold("İ, Ｂ?")] == ["don't!", "i, b?"]


@pytest.mark.parametrize("mark", ["\u0301", "\u0301\u200d", "\uff9e"], ids=["plain", "with joiners", "once folded"])
def test_combining_marks_are_limited_only_in_a_row(mark):
    assert len(tokenise(f"b{mark * MAX_COMBINING_RUN}X\u0323 " * 2)) == 2
    with pytest.raises(LimitError, match="more than 1,000 combining marks in a row"):
        tokenise(mark * (MAX_COMBINING_RUN + 1))


def test_the_limit_on_length_is_for_each_utterance():
    longest = "a" * MAX_UTTERANCE_CHARACTERS
    assert spaced_all([longest, "B"]) == [longest, "b"]
    assert spaced(longest[1:] + "’")[-2:] == "a "
    with pytest.raises(LimitError, match="has 5,000,001 characters; the limit is 5,000,000"):
        spaced_all(["a", longest + "a"])


def test_texts_with_line_breaks_stay_apart():
    assert [text.split() for text in spaced_all(["a\nb", "c-", "d"])] == [["a", "b"], ["c"], ["d"]]


@pytest.mark.parametrize("growing", [(), ("zz+",)])
def test_aliases_apply_once(growing):
    aliases = Aliases([("b", "a", *growing), ("c", "b")])
    assert aliases.apply(["a", "b", "d"]) == ["b", "c", "d"]


@pytest.mark.parametrize(
    ("text", "tokens", "origins"),
    [
        ("uuh huh um thanks", "uh-huh thank you", [(0, 2), (3, 4), (3, 4)]),
        ("you know you", "you", [(2, 3)]),
        ("uh um huh", "huh", [(2, 3)]),
        ("a b c a b", "x a b", [(0, 3), (3, 4), (4, 5)]),
        ("umm uh", "umm uh", [(0, 1), (1, 2)]),
    ],
)
def test_the_leftmost_then_the_longest_spelling_is_rewritten(text, tokens, origins):
    aliases = Aliases([("uh-huh", "u+h huh"), ("thank you", "thanks"), ("x", "a b c")], ["u+m+", "uh", "you know"])
    assert [aliases.apply(text.split()) for _ in range(2)] == [tokens.split()] * 2  # the second time from memory
    assert aliases.origins(text.split()) == origins


def test_a_plus_allows_more_of_its_own_letter_only():
    aliases = Aliases([("yes", "a+ab"), ("no", "ab+"), ("long", "cc+c")])
    tokens = ["aab", "a" * 100 + "b", "ab", "abbb", "aabb", "ba", "cc", "ccc"]
    assert aliases.apply(tokens) == ["yes", "yes", "no", "no", "aabb", "ba", "cc", "long"]
