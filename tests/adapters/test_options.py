from contextvars import Context
from types import SimpleNamespace

import pytest

from corpora_adapters import CorpusError, read


def labelled(*acts):
    return [{"text": "hi", "act": act} for act in acts]


def test_labels_stay_text(save, rows):
    labels = ["1", "01", "1.0", "NA", "None", "+", "%", "nan"]
    assert rows(save("a.csv", "text,act\n" + "".join(f"hi,{label}\n" for label in labels)), fields="act") == labels


def test_the_first_spelling_of_a_label_is_kept(rows, notes):
    assert rows(labelled(" Ask", "ask", "ASK ", "ａｓｋ"), fields="act") == ["Ask"] * 4
    assert '"ask" as "Ask"' in notes[0]


def test_renaming_is_done_once_and_sets_the_spelling(rows, notes):
    renamed = rows(labelled("QUESTION", " Q ", "a", "b"), labels={"q": "question", "A": "b", "b": "c", "z": "y"})
    assert [act for *_, act in renamed] == ["question", "question", "b", "c"]
    assert '--label: the input has no label "z"' in notes


def test_unlabelled_rows_are_kept_and_counted(rows, notes):
    assert rows(labelled("a", " N/A ", "", None), missing=["n/a"], fields="act") == ["a", None, None, None]
    assert "3 of 4" in notes[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text,Tutor,Pupil\nhi,ask,\nho,n/a,reply\n"),
        ("a.jsonl", '{"text": "hi", "Tutor": "ask"}\n{"text": "ho", "Tutor": "n/a", "Pupil": "reply"}'),
    ],
)
def test_the_first_filled_label_column(save, rows, name, content):
    assert rows(save(name, content), columns={"act": "tutor,pupil"}, missing="n/a", fields="act") == ["ask", "reply"]


def test_roles_and_given(rows, notes):
    source = [{"speaker": name, "text": "hi"} for name in ("Bot", "Ana", None)]
    found = rows(source, roles={"bot": "Agent", "*": "user"}, given=["AGENT", "judge"], fields="speaker role given")
    assert found == [("Bot", "Agent", True), ("Ana", "user", False), (None, "user", False)]
    assert notes == ['--role: * gave "user" to "Ana"', '--given: no speaker has the role "judge"']
    assert rows(source, fields="role") == ["Bot", "Ana", None]


def test_two_label_columns_are_never_guessed_between(save, rows, notes):
    path = save("a.csv", "text,act,label\nhi,a,b\n")
    assert rows(path, fields="act") == [None]
    assert "--column act=NAME" in notes[0]
    assert rows(path, columns={"act": "label"}, fields="act") == ["b"]
    with pytest.raises(CorpusError, match='"act", "label"'):
        rows(path, need_labels=True)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,kind\nhi,a\n", '"text", "kind" with --column act=NAME'),
        ("a.jsonl", '{"text": "hi", "kind": "a"}', '"text", "kind" with --column act=NAME'),
        ("a.csv", "text,act\nhi,\n", "no utterance has a label"),
        ("a.txt", "hello\n", "no utterance has a label"),
        ("a.csv", "", "there are no utterances"),
    ],
)
def test_needed_labels_must_be_there(save, rows, name, content, message):
    with pytest.raises(CorpusError, match=message):
        rows(save(name, content), need_labels=True)


def test_predictions_are_not_labels(rows):
    tagged = {"text": "hi", "act": "guess", "confidence": 0.5, "source": "rule", "line": 3}
    assert rows([tagged, tagged | {"gold": "truth"}], need_labels=True, fields="act") == [None, "truth"]
    assert rows([tagged], columns={"act": "act"}, fields="act") == ["guess"]
    with pytest.raises(CorpusError, match="--column act=act"):
        rows([tagged], need_labels=True)


def test_sentences(rows):
    turn = {"id": 4, "text": "No. I met Dr. Ruiz. Did you?", "start": 0, "end": 28}
    assert rows([turn], sentences=True, fields="text start end") == [
        ("No.", 0, 3),
        ("I met Dr. Ruiz.", 4, 19),
        ("Did you?", 20, 28),
    ]
    assert rows([turn], sentences=True, fields="columns")[0] == turn | {"text": "No."}
    assert rows([{"text": ""}, {"text": "はい。どうぞ。"}], sentences=True, fields="text") == ["", "はい。", "どうぞ。"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "doc"}, '--format: "doc"'),
        ({"language": "German"}, '--language: "German"'),
        ({"encoding": "klingon"}, '--encoding: "klingon"'),
        ({"columns": {"words": "text"}}, '--column: "words"'),
        ({"columns": {"speaker": "who"}}, 'no column "who"'),
    ],
)
def test_bad_options(save, rows, options, message):
    with pytest.raises(CorpusError, match=message):
        rows(save("a.csv", "text\nhi\n"), **options)


def test_notes_are_logged_once(caplog):
    corpus = read(labelled("a", None))
    assert list(corpus) == list(corpus)
    assert len(caplog.records) == 1


def test_patterns_and_entries_that_match_nobody(rows, notes):
    source = [{"speaker": name, "text": "hi"} for name in ("T1", "t2", "S1")]
    assert rows(source, roles={"T*": "teacher", "Pupil": "student"}, fields="role") == ["teacher", "teacher", "S1"]
    assert notes == ['--role: no speaker matches "pupil"; the speakers are "T1", "t2", "S1"']


def test_replace_keeps_the_sources_and_other_arguments(notes):
    corpus = read(labelled("a", "b"), labels={"a": "x"}, on_note=notes.append)
    changed = corpus.replace(missing=["b"])
    assert ([u.act for u in corpus], [u.act for u in changed]) == (["x", "b"], ["x", None])
    assert (changed.arguments["labels"], changed.names, changed.repeatable) == ({"a": "x"}, ("<rows>",), True)
    corpus.note("once")
    changed.note("once")
    assert notes.count("once") == 1


def test_remembered_labels_follow_the_callers(rows, notes):
    remembered = {"labels": {"question": "ask", "a": "b", "b": "c", "z": "y"}, "missing": ["-", "?"], "given": ["bot"]}
    source = labelled("q", "question", "a", "b", "?")
    acts = rows(source, labels={"q": "Question", "a": "b", "?": "unsure"}, remembered=remembered, fields="act")
    assert (acts, notes) == (["ask", "ask", "b", "c", "unsure"], [])
    assert rows(labelled("-"), remembered=remembered, fields="act") == [None]


@pytest.mark.parametrize(
    ("name", "content", "columns", "expected"),
    [
        ("a.csv", "Said,Tutor,act\nhi,a,b\n", {"text": "Said", "act": "Tutor,Pupil"}, ("hi", "a")),
        ("a.csv", "text,act\nhi,b\n", {"text": "Said", "act": "Tutor,Pupil", "speaker": "1"}, ("hi", "b")),
        ("a.csv", "text,x,act\nhi,a,b\n", {"act": "2"}, ("hi", "b")),
        ("a.csv", "text,x\nhi,a\n", {"act": "2"}, ("hi", "a")),
        ("a.csv", "a,hi\n", {"text": "2", "act": "1"}, ("hi", "a")),
        ("a.jsonl", '{"text": "hi", "act": "b"}', {"text": "Said", "dialogue": "Lesson"}, ("hi", "b")),
        ("a.txt", "hi, you\n", {"text": "Said"}, ("hi, you", None)),
        ("a.txt", "A|hi|a|b\n", {"act": "4"}, ("hi", "b")),
        ("a.txt", "A|hi|a|b\n", {"act": "Tutor"}, ("hi", "a")),
        ("a.csv", "text,act,confidence,source,line\nhi,a,1,rule,3\n", {"act": "act"}, ("hi", None)),
    ],
)
def test_remembered_columns_apply_where_they_fit(save, rows, name, content, columns, expected):
    assert rows(save(name, content), remembered={"columns": columns}, fields="text act") == [expected]


def test_the_reading_in_effect():
    remembered = {"labels": {"Question": "ask"}, "missing": ["N/A"], "given": ["bot"], "columns": {"text": "Said"}}
    assert read([], labels={"Q": "question"}, missing="-", columns={"act": "A"}, remembered=remembered).reading == {
        "labels": {"Question": "ask", "Q": "ask"},
        "missing": ["N/A", "-"],
        "given": ["bot"],
        "columns": {"text": "Said", "act": "A"},
    }


def test_objects_keep_their_roles_unless_they_are_mapped_again(rows):
    first = list(read([{"speaker": name, "text": "hi"} for name in "AB"], roles={"A": "bot", "B": "user"}, given="bot"))
    assert rows(first, fields="role given") == [("bot", True), ("user", False)]
    assert rows(first, roles={"B": "judge"}, given="judge", fields="role given") == [("bot", True), ("judge", True)]
    assert first[1].role == "user"
    assert rows([SimpleNamespace(text="hi", act=1, speaker="A", dialogue=0)]) == [("0", "A", "hi", "1")]
    assert rows([]) == []


def two_columns(*pairs):
    return [{"text": "hi", "A": a, "B": b} for a, b in pairs]


@pytest.mark.parametrize(
    ("pairs", "filler"),
    [
        ([("ask", ""), ("N/A", "reply")], "n/a"),
        ([("ask", ""), ("x", "reply"), ("x", "reply")], "x"),
        ([("ask", "0")] * 50 + [("0", "reply")] * 2, "0"),
        ([("ask", "no"), ("tell", "no")] * 50 + [("pupil", "reply"), ("pupil", "agree")], "pupil"),
        ([("x", "reply"), ("x", "agree")] * 20 + [("ask", "reply"), ("", "agree")], "x"),
    ],
)
def test_a_filler_does_not_become_an_act(rows, pairs, filler):
    with pytest.raises(CorpusError, match=f"--missing {filler} "):
        rows(two_columns(*pairs), columns={"act": "A,B"})
    assert filler not in rows(two_columns(*pairs), columns={"act": "A,B"}, missing=filler, fields="act")
    assert filler in rows(two_columns(*pairs), columns={"act": "A,B"}, labels={filler: filler}, fields="act")


@pytest.mark.parametrize(
    "pairs",
    [
        [("", "tell")] * 50 + [("ask", "tell"), ("ask", "greet")],  # corrections
        [("tell", "tell")] * 95 + [("ask", "ask")] * 3 + [("tell", "ask")] * 2,  # a second coder
        [("ask", "-"), ("tell", "-")] * 5,
        [("why", "ask"), ("why", "ask"), ("", "tell")],  # finer labels for some
    ],
)
def test_rows_that_fill_both_columns_are_counted(rows, notes, pairs):
    assert rows(two_columns(*pairs), columns={"act": "A,B"}, fields="act") == [a or b for a, b in pairs]
    assert f"in {sum(bool(a) for a, _ in pairs)} rows several label columns" in notes[0]


def test_advice_in_python_names_arguments():
    with pytest.raises(CorpusError, match=r'columns=\{"text": "NAME"\}'):
        Context().run(list, read([{"words": "hi"}]))
