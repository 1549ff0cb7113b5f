import pytest

from corpora_adapters import CorpusError


def vtt(*texts):
    cues = (f"id-{at}\n00:{at:02}.000 --> 00:{at + 1:02}.000 align:start\n{text}\n" for at, text in enumerate(texts))
    return "WEBVTT\nKind: captions\n\nNOTE made up\n\n" + "\n".join(cues)


def srt(*texts):
    return "".join(f"{at + 1}\n00:00:0{at},000 --> 00:00:0{at + 1},000\n{text}\n\n" for at, text in enumerate(texts))


@pytest.mark.parametrize("name", ["call.vtt", "call.txt"])
@pytest.mark.parametrize(
    "content",
    [
        vtt("<v Ana>Is Q&amp;A\nover</v>", "<v.loud Ana><i>now?</i>", "<v Bo>Yes.</v>"),
        vtt("Ana: Is Q&A over", "Ana: now?", "Bo: Yes."),
        srt("Ana: Is Q&A\nover", "now?", "Bo: Yes."),
        srt("Ana: Is Q&A over", "now?", "Bo: Yes.").replace("\n\n", "\n"),
        srt("Ana: Is Q&A\nover", "now?", "Bo: Yes.").replace("\n", "\n\n"),
    ],
)
def test_cues_are_rejoined(save, rows, name, content):
    found = rows(save(name, content), fields="dialogue speaker text start end")
    assert found == [("call", "Ana", "Is Q&A over now?", 0, 2), ("call", "Bo", "Yes.", 2, 3)]


def test_a_sentence_survives_an_interruption(save, rows):
    content = vtt("<v Ana>I think we", "<v Bo>Yes.", "<v Ana>should go.").replace("--> 00:01", "--> 00:02")
    assert rows(save("a.vtt", content), fields="text") == ["I think we should go.", "Yes."]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["so we", "went home"], ["so we", "went home"]),
        (["今日は", "晴れ。"], ["今日は晴れ。"]),
        (["It is this", "one thing: x < y."], ["It is this one thing: x < y."]),
        (["- Well\n- No."], ["- Well", "- No."]),
        (["so<00:00.500><c> we</c>", "so we", "so we\nwent<00:02.500><c> home</c>"], ["so we", "went home"]),
    ],
)
def test_captions_without_names(save, rows, texts, expected):
    assert rows(save("a.vtt", vtt(*texts)), fields="speaker text") == [(None, text) for text in expected]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (srt("Hi.") + "2\n00:00:0", ":6: this timing is malformed"),
        (srt("Hi.") + "2\n00:00:01,000 -> 00:00:02,000\nHo.\n", ":6: this timing is malformed"),
        (srt("Hi.") + "2\n", ":5: this cue is cut off"),
        ("just text\n", ":1: this text is in no cue"),
    ],
)
def test_broken_cues(save, rows, content, message):
    with pytest.raises(CorpusError, match=message):
        rows(save("a.srt", content))
