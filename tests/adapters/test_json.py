import io
import json
import sys

import pytest

from corpora_adapters import CorpusError, read

RECORDS = [{"text": "hi", "act": 1}, {"text": "ho", "act": "b"}]
MESSAGES = [{"role": "user", "content": "hi"}, {"role": "assistant", "content": [{"type": "text", "text": "ho"}]}]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        {"version": 1, "data": RECORDS},
        dict(enumerate(RECORDS)),
        {"text": ["hi", "ho"], "act": [1, "b"]},
        {"text": {"0": "hi", "1": "ho"}, "act": {"0": 1, "1": "b"}},
        {"columns": ["text", "act"], "data": [["hi", 1], ["ho", "b"]]},
    ],
)
def test_table_layouts(save, rows, document, indent):
    assert rows(save("a.json", json.dumps(document, indent=indent))) == [
        (None, None, "hi", "1"),
        (None, None, "ho", "b"),
    ]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.txt"])
def test_lines_whose_keys_vary(save, rows, name):
    path = save(name, '\ufeff{"text": "a\u2028b", "segments": []}\r\n\r\n{"act": "x", "speaker": "A", "text": null}')
    assert rows(path, fields="line speaker text act") == [(1, None, "a\u2028b", None), (3, "A", "", "x")]


@pytest.mark.parametrize("document", [MESSAGES, {"messages": MESSAGES}, [MESSAGES]])
def test_a_chat_is_one_dialogue(save, rows, document):
    path = save("chat.json", json.dumps(document))
    assert rows(path) == [("chat", "user", "hi", None), ("chat", "assistant", "ho", None)]


def test_a_chat_a_line(save, rows):
    call = {"role": "assistant", "tool_calls": []}
    chats = [
        {"messages": MESSAGES[:1]},
        {"messages": [call]},
        {"id": 9, "conversations": [{"from": "a", "value": "b"}]},
    ]
    path = save("log.jsonl", "\n".join(map(json.dumps, chats)))
    assert rows(path, fields="dialogue text") == [("log", "hi"), ("log-2", ""), ("9", "b")]


@pytest.mark.parametrize("key", ["segments", "chunks"])
def test_whisper_segments_become_sentences(save, rows, key):
    segments = [{"start": 0, "end": 1, "text": " Shall we"}, {"start": 1, "end": 2, "text": " go? Right."}]
    if key == "chunks":
        segments = [{"timestamp": [each["start"], each["end"]], "text": each["text"]} for each in segments]
    path = save("talk.json", json.dumps({"text": "Shall we go? Right.", key: segments}))
    assert rows(path, fields="dialogue text start end") == [
        ("talk", "Shall we go?", 0, 1.3),
        ("talk", "Right.", 1.4, 2),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a"}\n{"text": "b', ":2: this JSON is invalid or cut off"),
        ('\n[\n{"text": "a"},\n', ":4: this JSON is invalid or cut off"),
        ('[{"text": "a"}, {"words": "b"}]', r"--column text=NAME \(in record 2\)"),
        ('{"text": "a", "act": ["x", "y"]}', "several values"),
        ("[1]", "must be an object"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "number is too long", id="long"),
    ],
)
def test_bad_json(save, rows, content, message):
    with pytest.raises(CorpusError, match=message):
        rows(save("a.json", content))


def standard_input(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))


def test_a_record_stream_survives_bad_lines(monkeypatch):
    standard_input(monkeypatch, b'\n{"text": "hi\n\xff\n{}\n')
    stream = read("-", roles={"a": "bot"}, labels={"q": "ask"}).record_stream()
    assert list(stream.lines) == ["\n", '{"text": "hi\n', "\udcff\n", "{}\n"]
    with pytest.raises(CorpusError, match=r"^no column has"):
        stream.utterance({"words": "hi"})
    for record in ({"Who": "A", "conv_id": 1, "act": "Q"}, {"role": "A", "content": "", "dialogue": 1, "act": "q"}):
        found = stream.utterance(record)
        assert (found.text, found.role, found.dialogue, found.act) == ("", "bot", "1", "ask")


@pytest.mark.parametrize(
    "content",
    [
        "hi\nho",
        '{"text": "hi",\n"act": "a"}\n{"text": "ho"}',
        json.dumps({"messages": MESSAGES}),
        '{"text": ["hi", "ho"]}',
    ],
)
def test_other_input_is_no_record_stream(monkeypatch, content):
    standard_input(monkeypatch, content.encode())
    corpus = read("-")
    assert corpus.record_stream() is None
    assert [utterance.text for utterance in corpus] == ["hi", "ho"]


def test_a_result_names_its_own_language(save, rows):
    result = {"language": "de", "segments": [{"text": "Am 3."}, {"text": "Oktober."}]}
    assert rows(save("a.json", json.dumps(result)), fields="text") == ["Am 3. Oktober."]


def test_a_table_with_times_is_not_rejoined(save, rows):
    table = [{"id": 1, "start": 0, "end": 1, "text": "Hi. Well?"}, {"id": 2, "start": 1, "end": 2, "text": "Yes"}]
    assert rows(save("a.json", json.dumps(table)), fields="columns") == table


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("start\tend\ttext\n0\t2000\tIs it\n2000\t3000\topen?\n", [("Is it open?", 0, 3)]),
        ('start,end,text\n0,2000," Is it"\n2000,3000," open?"\n', [("Is it open?", 0, 3)]),
        ("start\tend\ttext\tact\n0\t2000\tIs it\ta\n", [("Is it", 0, 2)]),
        ("start\tend\ttext\n0\t20\tHi. Well?\n", [("Hi. Well?", 0, 20)]),
    ],
)
def test_whispers_table_is_in_milliseconds(save, rows, content, expected):
    assert rows(save("a.tsv", content), fields="text start end") == expected


def test_amazons_words_with_their_speakers(save, rows):
    words = ["Is", "it", "?", "Yes", "."]
    items = [
        {"type": "pronunciation", "start_time": f"{at}.0", "end_time": f"{at}.5"}
        if word.isalpha()
        else {"type": "punctuation"}
        for at, word in enumerate(words)
    ]
    items = [item | {"alternatives": [{"content": word}]} for item, word in zip(items, words, strict=True)]
    turns = [{"items": [{"start_time": f"{at}.0", "speaker_label": f"spk_{at // 3}"}]} for at in (0, 1, 3)]
    results = {"transcripts": [{"transcript": "Is it? Yes."}], "speaker_labels": {"segments": turns}, "items": items}
    found = rows(save("a.json", json.dumps({"results": results})), fields="speaker text start end")
    assert found == [("spk_0", "Is it?", 0, 1.5), ("spk_1", "Yes.", 3, 3.5)]


def test_a_slack_export(save, rows):
    day = [
        {"type": "message", "subtype": "channel_join", "user": "U1", "ts": "1.0", "text": "<@U1> has joined"},
        {"type": "message", "user": "U1", "ts": "2.0", "text": "<@U2> Q&amp;A at <https://example.org|ten>?"},
        {"type": "message", "subtype": "bot_message", "username": "bot", "ts": "3.0", "text": "Yes."},
    ]
    files = {"users.json": '[{"id": "U1"}]', "channels.json": "[]", "general/2024-03-01.json": json.dumps(day)}
    expected = [("2024-03-01", "U1", "@U2 Q&A at ten?", None), ("2024-03-01", "bot", "Yes.", None)]
    assert rows(save("a.zip", files)) == expected
