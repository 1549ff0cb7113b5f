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


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["a", "a\nb", "a\nb\nc", "b\nc\nc"], ["a", "b", "c", "c"]),
        (["Yes.", "Yes.", "No."], ["Yes.", "Yes.", "No."]),
        (["<u>No</u> way.", "No way.", "No <u>way.</u>", "<u>No</u> way.", "No <u>way.</u>"], ["No way."] * 2),
        (['<font color="red">Is</font>\nit?', 'Is\n<font color="red">it?</font>'], ["Is it?"]),
        (["<ruby>今<rp>(</rp><rt>いま</rt><rp>)</rp></ruby><ruby>何<rt>なに</ruby>？"], ["今何？"]),
    ],
)
def test_what_is_shown_twice_is_said_once(save, rows, texts, expected):
    assert rows(save("a.srt", srt(*texts)), fields="text") == expected


@pytest.mark.parametrize(
    "name", ["Bo | Sales", "Cy (they/them)", "Cy Dunn, she/her/hers", "Ana's iPhone", "ana de la cruz"]
)
def test_zoom_names(save, rows, name):
    talk = [("Ana", "Hi."), (name, "Ho."), ("Ana", "Well?"), (name, "Yes.")]
    assert rows(save("a.vtt", vtt(*map(": ".join, talk))), fields="speaker text") == talk


@pytest.mark.parametrize(
    "timing", ["-00:00:01.500 --> 00:00:01.000", "00:00:-1.-500 --> 0:0:1.0", "0:00:00.000,0:00:01.000"]
)
def test_timings(save, rows, timing):
    assert rows(save("a.txt", f"{timing}\n<v Ana>Hi.</v>\n"), fields="speaker text start end") == [("Ana", "Hi.", 0, 1)]


@pytest.mark.parametrize(
    ("language", "text"),
    [("de", "Am 3. Oktober?"), ("de-DE", "Am 3. Oktober?"), ("nb", "Den 3. oktober?"), ("fr", "Et M. Dupont ?")],
)
def test_the_language_chooses_how_sentences_are_cut(save, rows, language, text):
    assert rows(save("a.srt", srt(f"{text} Ja.")), language=language, fields="text") == [text, "Ja."]
    assert rows([{"text": text}], sentences=True, language=language, fields="text") == [text]
    assert rows(save("a.vtt", vtt(text).replace("Kind: captions", f"Language: {language}")), fields="text") == [text]
