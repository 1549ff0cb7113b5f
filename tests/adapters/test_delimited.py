import csv

import pytest

from corpora_adapters import CorpusError, read

CLEAN = 'dialogue,speaker,text,act\n1,A,"Well, café?",ask\n2,B,no,deny\n1,B,yes,agree\n'
EXPECTED = [("1", "A", "Well, café?", "ask"), ("2", "B", "no", "deny"), ("1", "B", "yes", "agree")]


def separated(mark):
    return CLEAN.replace(",", mark).replace(f"Well{mark}", "Well,")


SAVED_AGAIN = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": separated("\t").encode("utf-16"),
    "semicolons": separated(";"),
    "bars": separated("|"),
    "spaces after commas": separated(", "),
    "sep line": "sep=;\n" + separated(";"),
    "title": "Transcript,,,\n\nmade in May\n" + CLEAN,
    "empty rows": CLEAN.replace("deny\n", "deny\n,,,\n\n") + "\n",
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "other names": CLEAN.replace("dialogue,speaker,text,act", "Conversation_ID,ROLE,Utterance,Dialogue Act"),
    "repeated header": CLEAN.replace("deny\n", "deny\ndialogue,speaker,text,act\n"),
}


@pytest.mark.parametrize("name", ["table.csv", "table.txt"])
@pytest.mark.parametrize("form", SAVED_AGAIN)
def test_tables_as_people_save_them(save, rows, name, form):
    assert rows(save(name, SAVED_AGAIN[form])) == EXPECTED


def test_skipped_rows_are_noted(save, rows, notes):
    rows(save("a.csv", "My study\ntext,act\nhi,a\n,\nho,b\n"))
    assert "1 row above the header" in notes[0]
    assert "1 row with nothing in any cell (first on line 4)" in notes[1]


def test_lines_and_columns_are_those_of_the_input(save):
    first, second = read(save("a.csv", 'id,text,id\n7,"one\ntwo",x\n8,,y\n'))
    assert (first.line, first.text, second.line, second.text) == (2, "one\ntwo", 4, "")
    assert list(second.columns.items()) == [("id", "8"), ("text", ""), ("id (2)", "y")]


def test_a_dialogue_written_once_covers_the_rows_below(save, rows):
    assert rows(save("a.csv", "dialogue,text\n1,a\n,b\n2,c\n"), fields="dialogue") == ["1", "1", "2"]


def test_commas_in_a_single_column_are_text(save, rows):
    assert rows(save("a.csv", 'text\nwell, yes\n"no, no"\n""\n'), fields="text") == ["well, yes", "no, no", ""]


@pytest.mark.parametrize(
    ("cells", "texts"),
    [
        (['"Hi" she said', '"open', "plain"], None),
        (['"starts here', "between", 'ends here"'], None),
        (['"two\nlines"', '"say ""hi"""'], ["two\nlines", 'say "hi"']),
    ],
)
def test_tsv_with_and_without_quoting(save, rows, cells, texts):
    path = save("a.tsv", "text\tact\n" + "".join(f"{cell}\tx\n" for cell in cells))
    assert rows(path, fields="text") == (texts or cells)


def test_columns_by_number_without_a_header(save, rows):
    path = save("a.csv", "1,hello,greet\n2,bye,part\n")
    assert rows(path, columns={"text": "2", "act": "3"}, fields="text act") == [("hello", "greet"), ("bye", "part")]


def test_times(save, rows):
    assert rows(save("a.csv", "start,end,text\n1.5,01:02.25,hi\n"), fields="start end") == [(1.5, 62.25)]


def test_a_very_long_utterance(save, rows):
    text = "word " * 200_000
    assert rows(save("a.csv", f"text,act\n{text},x\n"), fields="text") == [text]
    assert csv.field_size_limit() < len(text)
    with pytest.raises(CorpusError, match=":3: a cell has over"):
        rows(save("a.csv", f"text,act\nhi,x\n{text * 17},x\n"))


def test_a_named_encoding(save, rows):
    path = save("a.csv", "text,act\nはい,応答\n".encode("shift_jis"))
    assert rows(path, encoding="shift_jis", fields="text act") == [("はい", "応答")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"text,act\nok,a\ncaf\xe9,b\n", r"a.csv:3: .*utf-8.*--encoding"),
        ("text,act\n".encode("utf-16le"), r"a.csv:1: .*--encoding utf-16le"),
        ('text,act\nok,a\n"cut off', r"a.csv:3: a quote opens here"),
        ('text,act\n"Hi" there,a\n', r"a.csv:2: a quote is out of place"),
        ("text,act\nwell, yes,a\n", r"a.csv:2: this row has 3 cells"),
        ("text,act\nok,a\nwell, yes,\n", r"a.csv:3: this row has 3 cells"),
        ("id,speaker,text\n1,A,hi\n2,B", r"a.csv:3: this row ends before its text"),
        ("words,kind\nhi,a\n", r'a.csv:1: .*"words", "kind" with --column text=NAME'),
        ("text,utterance\nhi,ho\n", r'"text", "utterance"; choose with --column text=NAME'),
        ("text,speaker,role\nhi,a,b\n", r'"speaker", "role"; choose with --column speaker=NAME'),
    ],
)
def test_bad_tables(save, rows, content, message):
    with pytest.raises(CorpusError, match=message):
        rows(save("a.csv", content))
