import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuegrammar
from cuegrammar.evaluation.spans import PhraseFinder, written_span
from cuegrammar.runtime.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "start", "end", "written"),
    [
        ("Well -- 'DON'T', you?", 1, 3, "DON'T', you"),
        ("Well… then", 1, 2, "then"),
        ("Straße, ﬁne day", 1, 2, "ﬁne"),
        ("“I don’t know”", 1, 2, "don’t"),
        ("un cafe\u0301 noir", 1, 2, "cafe\u0301"),
        ("so\u00adft hyphen", 0, 1, "so\u00adft"),
        ("我想要咖啡。", 1, 3, "想要"),
        ("ok ❤\ufe0f thanks", 1, 2, "❤\ufe0f"),
        ("क्या आप ठीक हैं?", 3, 4, "हैं"),
        ("a ½ cup", 2, 3, "½"),
    ],
)
def test_tokens_are_found_as_written(text, start, end, written):
    assert text[slice(*written_span(text, tokenise(text), start, end))] == written


@given(st.text("aB1 '-’.ßé\u0301\u200d要😀ŉİ…\n", max_size=12))
def test_each_span_reads_as_its_token(text):
    for at, token in enumerate(tokenise(text)):
        assert tokenise(text[slice(*written_span(text, tokenise(text), at, at + 1))]) == [token]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Um, do um YOU see?", ["do um YOU"]),
        ("I said uh huh; do you?", ["uh huh"]),
        ("so you know so", ["so"]),
        ("do you see it", ["do you see it"]),
        ("Oh, got it.", ["got it"]),
    ],
)
def test_phrases_are_found_through_aliases_and_ignored_words(text, marked):
    header = 'cues 2\ndefault a\nignore "um"\nalias "uh-huh" "uh huh"\nact b\n'
    ruleset = cuegrammar.loads(header + '^"do you"\n"uh-huh"\n"so"$\n"you see it"\nany with="got it","right"').ruleset
    spans = PhraseFinder(ruleset).spans(text, ruleset.rules)
    assert [text[start:end] for start, end in spans] == marked
