"""Tokenising follows the specification, and is stable."""

from unicodedata import normalize

from hypothesis import given, settings
from hypothesis import strategies as st

from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.tokens import ending, spaced, spaced_all, tokenise
from cuegrammar.syntax.printer import phrase_text
from cuegrammar.testing.reference_tokens import read

AWKWARD = (
    "aAiIıİßẞŉǰſΣςé1٣²½ \t\n\r\x00\x01\x02\v\f\x1c\x85\xa0\u2028''--’‘ʼ´\u1ffd\u2010\u2011－＇.?!？؟。।…‼_+^$\""
    "\u0301\u0307\u0323\u093f\u0e31\u3099\u20e3\u200d\xad\ufe0f\ufeff好のカｶﾞーกำ๑한\u1100\u1161क😀🏽™©ﷺ"
)
characters = st.sampled_from(AWKWARD) | st.characters(exclude_categories=["Cn"])
texts = st.text(AWKWARD, max_size=12) | st.text(characters) | st.text(st.characters(codec="ascii"))
many = settings(max_examples=5 * settings().max_examples)


def reading(text):
    return tokenise(text), ending(spaced(text))


@many
@given(texts)
def test_tokeniser_equals_reference(text):
    assert reading(text) == read(text)


@many
@given(texts, st.sampled_from(["NFC", "NFD"]))
def test_unicode_form_changes_nothing(text, form):
    assert reading(normalize(form, text)) == reading(text)


@many
@given(texts.filter(lambda text: "\u0345" not in normalize("NFKD", text)))  # the one mark whose capital is a letter
def test_case_changes_nothing(text):
    assert reading(text.upper()) == reading(text.lower()) == reading(text)


@many
@given(texts)
def test_printed_tokens_read_back_as_themselves(text):
    tokens = tokenise(text)
    assert tokenise(" ".join(tokens)) == tokenise(phrase_text(tokens)) == tokens


@given(st.lists(st.text("aB'-.? \n", max_size=4) | texts, max_size=4))
def test_texts_are_spaced_together_as_they_are_alone(batch):
    assert spaced_all(batch) == list(map(spaced, batch))


@many
@given(st.from_regex(r"(m{1,2}\+?)(h{1,2}\+?)?m?", fullmatch=True), st.lists(st.text("mh", min_size=1, max_size=6)))
def test_aliases_equal_reference(spelling, tokens):
    aliases = [("yes", spelling), ("no", "hm")]
    assert Aliases(aliases).apply(tokens) == read(" ".join(tokens), aliases)[0]
