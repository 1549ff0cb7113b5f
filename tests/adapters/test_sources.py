import os
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from corpora_adapters import OUTPUT_FORMATS, CorpusError, limits, read, write

FILES = {
    "d/10.txt": "A: ten\n",
    "d/2.csv": "dialogue,text\n10,two\n",
    "README.txt": "about",
    "photo.png": "...",
    "__MACOSX/._2.csv": "\0",
}


def test_folders_and_archives_read_alike(save, rows, notes, tmp_path):
    for name, content in FILES.items():
        save(f"folder/{name}", content)
    for source in (tmp_path / "folder", save("all.zip", FILES)):
        assert rows(source, fields="dialogue text") == [("10", "two"), (f"{source}/d/10.txt:10", "ten")]
        assert 'skipped 1 file: "photo.png"' in notes.pop()


def test_a_file_read_twice_has_distinct_dialogues(save, rows):
    path = save("a.txt", "A: hi\n")
    assert len(set(rows(path, [path, path], fields="dialogue"))) == 3


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_frames(rows, library):
    frame = pytest.importorskip(library).DataFrame({"Utterance": ["a", None], "label": [1, None], "dialog": [7, 7]})
    assert rows(frame) == [("7", None, "a", "1"), ("7", None, "", None)]


def test_a_spent_iterator_is_an_error_and_not_an_empty_corpus():
    corpus = read(iter([{"text": "hi"}]))
    assert [utterance.text for utterance in corpus] == ["hi"]
    with pytest.raises(CorpusError, match="only once"):
        list(corpus)


@pytest.mark.parametrize(
    ("lines", "texts"),
    [
        (["k", "", "more"], ["k", "", "more"]),
        (["Ana: hi", "Bo:", "Ana: ho"], ["hi", "", "ho"]),
        (['{"text": "hi"}', '{"text": "ho"}'], ["hi", "ho"]),
        (["text,act\nhi,a", "ho,b"], ["hi", "ho"]),
    ],
)
def test_a_pipe_is_answered_line_by_line(monkeypatch, lines, texts):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, ThreadPoolExecutor(1) as pool, os.fdopen(writing, "wb", 0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        corpus = read("-")
        assert corpus.live
        utterances = iter(corpus)
        for line, text in zip(lines, texts, strict=True):
            pipe.write(f"{line}\n".encode())
            assert pool.submit(next, utterances).result(timeout=30).text == text


def test_redirected_input_is_not_live(save, monkeypatch):
    with save("a", "text;act\nhi;a\n").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        corpus = read("-")
        assert not corpus.live
        assert [(utterance.file, utterance.act) for utterance in corpus] == [("<stdin>", "a")]


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [("a.txt", "", "{}"), ("a.csv", "text,act\n", "{},a"), ("a.jsonl", "", '{{"text": "{}"}}')],
)
def test_memory_does_not_grow_with_rows(save, name, header, row):
    path = save(name, header + (row.format("word " * 200) + "\n") * 10_000)
    tracemalloc.start()
    count = sum(1 for _ in read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 10_000
    assert peak < path.stat().st_size / 3


def test_reading_a_csv_imports_no_heavy_library(save):
    path = save("a.csv", "text\nhi\n")
    program = "import sys, corpora_adapters; list(corpora_adapters.read(sys.argv[1])); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, path], text=True).split()
    assert {"lxml", "python_calamine", "sentencex", "xlsxwriter", "zipfile", "cuegrammar"}.isdisjoint(modules)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bomb.zip", {"a.txt": "\n" * 20_000_000}, "expands to 20,000,000 bytes"),
        ("cut.zip", b"PK\x03\x04 and no more", "damaged or cut off"),
        ("photos.zip", {"a.png": ""}, "--format"),
        ("a.docx", {"[Content_Types].xml": ""}, "save it as"),
        ("a.xls", b"\xd0\xcf", "save it as .xlsx"),
        ("a.txt", "1\thello\n2\tbye\n", "looks like a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files(save, rows, name, content, message):
    with pytest.raises(CorpusError, match=f"{name}.*{message}"):
        rows(save(name, content))


def test_an_endless_line_is_refused(save, rows, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 100_000)
    with pytest.raises(CorpusError, match=":2: this line has over"):
        rows(save("a.txt", "hi\n" + "a" * 300_000))


@pytest.mark.parametrize("source", ["no such file", "", "nul\0", 3, {"text": "hi"}, [("A", "hi")]])
def test_bad_sources(rows, source):
    with pytest.raises(CorpusError):
        rows(source)


def test_a_corpus_knows_which_files_it_reads(save, tmp_path, monkeypatch):
    inside, photo, outside = save("d/a.csv", "text\nhi\n"), save("d/a.png", ""), save("b.csv", "text\nho\n")
    (link := tmp_path / "link").symlink_to(inside)
    paths = [inside, link, photo, outside, tmp_path / "absent"]
    assert [read(tmp_path / "d").reads(path) for path in paths] == [True, True, False, False, False]
    with outside.open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert [read("-", link).reads(path) for path in paths] == [True, True, False, True, False]


def test_each_of_several_files_is_a_dialogue(save, rows, tmp_path):
    one, two = save("d/one.csv", "text\nhi\n"), save("d/two.jsonl", '{"text": "ho"}')
    assert rows(tmp_path / "d", fields="dialogue") == rows(one, two, fields="dialogue") == ["one", "two"]
    assert rows(one, fields="dialogue") == [None]


@pytest.mark.parametrize("to", OUTPUT_FORMATS)
def test_a_taggers_output_beside_its_sources_is_not_read_back(save, rows, notes, tmp_path, to):
    source = save("d/one.csv", "text\nhi\n")
    result = {
        "dialogue": "one",
        "speaker": None,
        "text": "hi",
        "act": "a",
        "confidence": 1,
        "source": "rule",
        "line": 1,
    }
    with (output := tmp_path / f"d/out.{to}").open("wb") as stream:
        write([(next(iter(read(source))), result)], to, stream, keep_columns=True)
    assert (rows(tmp_path / "d", fields="file"), read(tmp_path / "d").reads(output)) == ([str(source)], False)
    assert f'"out.{to}"' in notes[0]
    source.unlink()
    assert (rows(tmp_path / "d", fields="file"), read(tmp_path / "d").reads(output)) == ([str(output)], True)


def test_redirected_output_is_not_read_back(save, rows, tmp_path, monkeypatch):
    save("one.csv", "text\nhi\n")
    with save("two.csv", "text\nho\n").open("a") as stdout:
        monkeypatch.setattr(sys, "stdout", stdout)
        assert rows(tmp_path, fields="text") == ["hi"]


def test_batches_hold_the_same_utterances(save):
    records = [
        {"speaker": f" {n % 3 or ''}", "text": f"a\n{n}", "act": "aA"[n % 2], "dialogue": n // 7} for n in range(9000)
    ]
    frames = [pytest.importorskip(library).DataFrame(records) for library in ("pandas", "polars")]
    path = save("a.csv", frames[0].to_csv(index=False))
    options = {"roles": {"1": "bot"}, "given": "bot"}
    expected = [(u.text, u.act, u.speaker, u.role, u.given, u.dialogue) for u in read(records, **options)]
    for source in (records, path, *frames):
        batches = list(read(source, **options).batches())
        found = [
            row for b in batches for row in zip(b.text, b.act, b.speaker, b.role, b.given, b.dialogue, strict=True)
        ]
        assert (found, len(batches) < 100) == (expected, True)
    assert [u.line for u in read(path)] == list(range(2, 18_002, 2))


def test_batches_do_not_run_ahead_of_an_iterator():
    def records():
        yield {"text": "hi"}
        pytest.fail("asked for too much")

    assert list(next(read(records()).batches()).text) == ["hi"]
