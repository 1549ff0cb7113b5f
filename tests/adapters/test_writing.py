import csv
import datetime
import io
import json

import openpyxl
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from corpora_adapters import CorpusError, Utterance, printable, read
from corpora_adapters.writing import write

RESULT = {"act": "guess", "confidence": 0.5, "source": "rule", "line": 3}
AWKWARD = ["=1+1", "+", "-yes", "@a", "\t=a", " =a", "'=a", "'tis", "-1", "'-1", "<r><t>a</t></r>", "a\r\nb", "_x0041_"]


def converted(utterances):
    return [(u, {"dialogue": u.dialogue, "speaker": u.speaker, "text": u.text, "act": u.act}) for u in utterances]


def tagged(utterances):
    return [(u, fields | RESULT | ({"gold": u.act} if u.act else {})) for u, fields in converted(utterances)]


def written(rows, to, **options):
    stream = io.BytesIO()
    write(iter(rows), to, stream, **options)
    return stream.getvalue()


def csv_rows(rows, **options):
    return list(csv.reader(io.StringIO(written(rows, "csv", **options).decode(), newline="")))


def test_jsonl_is_exact_and_inert():
    fields = {"text": "é\x1b[2J\x7f\x9b\u202e\u2028\ud800", "line": None}
    line = written([(Utterance(""), fields)], "jsonl").decode()
    assert json.loads(line) == fields
    assert line[:-1].isprintable()
    assert "é" in line


def test_printable():
    assert printable("é\x1b[0m\n\x9b\u202e👩\u200d🎨") == "é\\x1b[0m\\n\\x9b\\u202e👩\u200d🎨"


@pytest.mark.parametrize("to", ["csv", "xlsx", "jsonl"])
def test_awkward_text_comes_back(save, rows, to):
    path = save(f"a.{to}", written(converted(Utterance(text, "+") for text in AWKWARD), to))
    assert rows(path, fields="text act") == [(text, "+") for text in AWKWARD]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None, database=None)
@given(st.lists(st.text("'=+-@\t\r\n\0 ,\"1a") | st.text(), max_size=5), st.sampled_from(["-", "'+", "a"]))
@example(["", " ", "a"], None)
def test_any_text_comes_back_from_csv(save, rows, texts, act):
    path = save("a.csv", written(converted(Utterance(text, act) for text in texts), "csv"))
    assert rows(path, fields="text act") == [(text, act) for text in texts]


def test_no_cell_is_a_formula():
    rows = converted(Utterance(text) for text in AWKWARD)
    assert [row[2] for row in csv_rows(rows) if row[2].lstrip().startswith(tuple("=+-@"))] == ["-1"]
    sheet = openpyxl.load_workbook(io.BytesIO(written(rows, "xlsx"))).active
    assert {cell.data_type for cell in sheet["C"]} == {"s"}


@pytest.mark.parametrize("flush", [False, True])
def test_own_columns_come_first_and_are_not_repeated(flush):
    source = [{"Who": "A", "Utterance": "hi", "Act": "greet", "source": "web"}]
    assert csv_rows(tagged(read(source)), keep_columns=True, flush=flush) == [
        ["Who", "Utterance", "Act", "source", "tagged_act", "confidence", "tagged_source", "line"],
        ["A", "hi", "greet", "web", "guess", "0.5", "rule", "3"],
    ]


@pytest.mark.parametrize("to", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize("keep_columns", [False, True])
@pytest.mark.parametrize("column", ["act", "label"])
def test_tagged_output_gives_back_the_labels(save, rows, to, keep_columns, column):
    utterances = read([{"text": "a", column: None}, {"text": "b", column: "Truth"}], labels={"truth": "t"})
    path = save(f"a.{to}", written(tagged(utterances), to, keep_columns=keep_columns))
    assert rows(path, need_labels=True, fields="act") == [None, "t"]


def test_later_rows_may_bring_new_columns():
    rows = tagged([*read([{"text": "a"}, {"text": "b", "topic": "c"}]), Utterance("d", start=1.5, end=2.0)])
    header, *cells = csv_rows(rows, keep_columns=True)
    _, second, third = (dict(zip(header, row, strict=True)) for row in cells)
    assert (second["topic"], third["tagged_text"], third["start"]) == ("c", "d", "1.5")
    with pytest.raises(CorpusError, match=r'"topic".*--to jsonl'):
        csv_rows(rows, keep_columns=True, flush=True)


@pytest.mark.parametrize("to", ["jsonl", "csv"])
def test_each_row_is_flushed_before_the_next_is_asked_for(to):
    sink = io.BytesIO()
    stream = io.BufferedWriter(sink)

    def rows():
        yield from tagged([Utterance("first")])
        assert b"first" in sink.getvalue()
        yield from tagged([Utterance("second", "label")])

    write(rows(), to, stream, flush=True)
    assert b"label" in sink.getvalue()


def test_xlsx_keeps_the_types_of_cells():
    own = {"text": "hi", "n": 3, "day": datetime.datetime(2020, 1, 2, 3, 4), "ok": True, "id": 10**18}
    sheet = openpyxl.load_workbook(io.BytesIO(written(tagged(read([own])), "xlsx", keep_columns=True))).active
    assert [cell.value for cell in sheet[2]][:5] == ["hi", 3, own["day"], True, str(10**18)]


@pytest.mark.parametrize("text", ["a" * 32_768, "😀" * 16_384], ids=["letters", "emoji"])
def test_xlsx_refuses_what_excel_would_cut(text):
    with pytest.raises(CorpusError, match=r"row 2 .*--to csv"):
        written(converted([Utterance(text)]), "xlsx")


def test_jsonl_keeps_the_inputs_own_keys(save, rows):
    source = [
        {"id": 7, "Utterance": "hi", "Who": "A", "act": "greet", "line": 3, "tag": {"a": [1.5]}},
        {"Utterance": "ho", "act": "n/a", "tag": "other", "score": float("nan")},
    ]
    content = written(tagged(read(source, columns={"act": "act"}, missing="n/a")), "jsonl", keep_columns=True)
    first, second = map(json.loads, content.splitlines())
    fields = {"dialogue": None, "speaker": "A", "text": "hi", **RESULT, "gold": "greet"}
    assert first == fields | {"id": 7, "Utterance": "hi", "Who": "A", "input_line": 3, "tag": {"a": [1.5]}}
    assert ("id" in second, "gold" in second, second["input_act"], second["score"]) == (False, False, "n/a", None)
    assert rows(save("a.jsonl", content)) == [(None, "A", "hi", "greet"), (None, None, "ho", None)]


@pytest.mark.parametrize("to", ["csv", "xlsx", "jsonl"])
def test_the_dialogues_of_several_files_come_back(save, rows, to):
    files = [save("one.csv", "text\nhi\n"), *(save(f"{name}.csv", "dialogue,text\n1,ho\n") for name in "ab")]
    for sources in (files, files[:1] * 2):
        path = save(f"out.{to}", written(tagged(read(*sources)), to, keep_columns=True))
        assert rows(path, fields="dialogue") == rows(*sources, fields="dialogue")


@pytest.mark.parametrize(
    ("header", "cells", "label", "predictions"),
    [
        ("act,confidence,source,line", "guess,1,rule,3", None, "act"),
        ("act,confidence,source,line,rule", "guess,1,rule,3,any", None, "act"),
        ("act,confidence,source,rule", "guess,1,rule,any", None, "act"),
        ("act,confidence,source,line,rule,label", "guess,1,rule,3,any,truth", "truth", "act"),
        ("act,tagged_act,confidence,source,line,rule", "truth,guess,1,rule,3,any", "truth", "tagged_act"),
    ],
)
def test_a_tagged_sheet_says_how_to_read_corrections(save, rows, notes, header, cells, label, predictions):
    path = save("a.csv", f"dialogue,speaker,text,{header}\n1,A,hi,{cells}\n")
    assert rows(path, fields="act") == [label]
    assert notes[0].endswith(f"if you have corrected it, pass --column act={predictions}")
    assert rows(path, columns={"act": predictions}, fields="act") == ["guess"]
