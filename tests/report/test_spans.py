import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuegrammar.evaluation.spans import written_span
from cuegrammar.runtime.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "start", "end", "written"),
    [
        ("Well -- 'DON'T', you?", 1, 3, "DON'T', you"),
        ("no tokens wanted", 1, 1, ""),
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
    assert text[slice(*written_span(text, start, end))] == written


@given(st.text("aB1 '-’.ßé\u0301\u200d要😀\n", max_size=12))
def test_each_span_reads_as_its_token(text):
    for at, token in enumerate(tokenise(text)):
        assert tokenise(text[slice(*written_span(text, at, at + 1))]) == [token]
