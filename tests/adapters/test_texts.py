import pytest

from corpora_adapters import CorpusError


def test_plain_lines_line_up(save, rows):
    lines = ["Note: this is text", "", "at 10:30, then", "a\x0cb\u2028c", "[laughs] see http://example.org"]
    assert rows(save("a.txt", "\r\n".join(lines))) == [(None, None, line, None) for line in lines]


@pytest.mark.parametrize(
    ("line", "speaker", "start"),
    [
        ("Ana: hi", "Ana", None),
        ("  speaker 1 :hi", "speaker 1", None),
        ("Dr. Ana de la Cruz (Guest):\thi", "Dr. Ana de la Cruz (Guest)", None),
        ("店員：hi", "店員", None),
        ("**Ana:** hi", "Ana", None),
        ("Ana:\nhi", "Ana", None),
        ("[01:02] Ana: hi", "Ana", 62),
        ("00:01:02 Ana: hi", "Ana", 62),
        ("Ana (1:02): hi", "Ana", 62),
    ],
)
def test_ways_to_name_a_speaker(save, rows, line, speaker, start):
    found = rows(save("call.txt", f"{line}\n\nBo: ho\n"), fields="dialogue speaker text start")
    assert found == [("call", speaker, "hi", start), ("call", "Bo", "ho", None)]


def test_a_line_without_a_name_keeps_the_speaker(save, rows):
    path = save("a.txt", "A: hi\nThe thing is: no\nB:\nA: so\n")
    assert rows(path, fields="speaker text") == [("A", "hi"), ("A", "The thing is: no"), ("B", ""), ("A", "so")]


def test_the_format_can_be_forced(save, rows):
    assert rows(save("a.csv", "A: hi\n"), format="lines", fields="text") == ["A: hi"]


def test_pipe_separated_text(save, rows):
    path = save("d1.txt", 'Title\nA|"Hi" I said|S|"\nB|"say ""no"""|Q|qy\n')
    assert rows(path) == [("d1", "A", '"Hi" I said', "S"), ("d1", "B", 'say "no"', "Q")]
    assert rows(path, columns={"act": "4"}, fields="act") == ['"', "qy"]
    with pytest.raises(CorpusError, match="fields 3 to 4"):
        rows(path, columns={"act": "2"})


def test_fasttext(save, rows):
    path = save("a.txt", "__label__ask how so\nfine __label__reply\nno label\n")
    assert rows(path, fields="text act") == [("how so", "ask"), ("fine", "reply"), ("no label", None)]


@pytest.mark.parametrize(
    ("content", "message"),
    [("A|hi|x\nB|a|b|y\n", ":2: expected 3 fields"), ("__label__a __label__b hi\n", ":1: an utterance takes one")],
)
def test_ambiguous_lines(save, rows, content, message):
    with pytest.raises(CorpusError, match=message):
        rows(save("a.txt", content))
