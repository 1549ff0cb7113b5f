"""What meeting, chat and speech tools export. The files are model-written, with placeholder names."""

import json
from itertools import groupby
from pathlib import Path

import docx
import pytest

from corpora_adapters import CorpusError

EXPORTS = Path(__file__).with_name("exports")
READINGS = json.loads(EXPORTS.with_suffix(".json").read_text(encoding="utf-8"))
SAVED_AGAIN = {
    "as it is": str.encode,
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "as UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "trimmed": lambda text: "\n".join(line.rstrip() for line in text.splitlines()).encode(),
    "padded": lambda text: f"\n{text}\n\n".encode(),
}


def turns(pairs):
    said = (pair for pair in pairs if pair[1])
    return [(name, " ".join(text for _, text in group)) for name, group in groupby(said, lambda pair: pair[0])]


def check(rows, path, reading):
    if reading == "refuse":
        with pytest.raises(CorpusError, match=r"CSV|Table|--column"):
            rows(path)
        return
    found = rows(path, fields="speaker text")
    assert turns(found) == turns(reading)
    assert {text[-4:] for _, text in found if text} <= {text[-4:] for _, text in reading}, "a sentence is cut"


@pytest.mark.parametrize("name", READINGS)
def test_every_export(rows, save, name):
    path = EXPORTS / name
    if path.is_dir() or path.suffix == ".xlsx":
        check(rows, path, READINGS[name])
        return
    for write in SAVED_AGAIN.values():
        check(rows, save(name, write(path.read_text(encoding="utf-8-sig"))), READINGS[name])
    check(rows, save("no suffix", path.read_bytes()), READINGS[name])


@pytest.mark.parametrize("name", ["teams.txt", "teams-ranges.txt", "meet.txt", "otter.txt"])
@pytest.mark.parametrize("paragraph_break", ["\n", "\n\n"])
def test_word_files(rows, tmp_path, name, paragraph_break):
    document = docx.Document()
    for paragraph in (EXPORTS / name).read_text(encoding="utf-8-sig").split(paragraph_break):
        if paragraph:
            document.add_paragraph(paragraph)
    document.save(tmp_path / "call.docx")
    check(rows, tmp_path / "call.docx", READINGS[name])
    document = docx.Document()
    document.add_paragraph("Our plan for the study.")
    document.save(tmp_path / "plan.docx")
    check(rows, tmp_path, READINGS[name])
