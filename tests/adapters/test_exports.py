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


TALK = [("Ana Ruiz", "Can you hear me?"), ("Ben", "Yes, at 10:30."), ("Ana Ruiz", "Great, thanks.")]


def written(layout, talk=TALK):
    return "".join(layout.format(name=name, text=text, n=n, m=n + 1) + "\n" for n, (name, text) in enumerate(talk, 1))


@pytest.mark.parametrize(
    "stamp",
    [
        "3/1/24, 9:0{n}\u202fPM -",
        "01.03.24, 21:0{n} -",
        "01.03.24, 9:0{n} nachm. -",
        "1/3/24, 9:0{n}\xa0p.\xa0m. -",
        "01/03/2024 à 21:0{n} -",
        "01/03/24 9:0{n} da noite -",
        "01/03/2024, 9:0{n} in the evening -",
        "01-03-2024 21:0{n} -",
        "2024-03-01, 21 h 0{n} -",
        "1.3.2024 klo 21.0{n} -",
        "01/03/24 21.0{n} -",
        "1. 3. 2024. 21:0{n}:15",
        "13.06.18 21.25.1{n}:",
        "21:0{n}, 01/03/2024 -",
        "Mar 1, 9:0{n} PM -",
        "1.03.24 г., 21:0{n} -",
        "2024/3/1 下午9:0{n} -",
        "2024年3月1日 21:0{n} -",
        "2024. 3. 1. 오후 9:0{n} -",
        "\u200f١\u200f/٣\u200f/٢٠٢٤، ٩:٠٥ م -",
        "\u200e[01.03.24, 21:0{n}:15]",
        "[3/1/24, 9:0{n}:15\u202fPM] ~\u202f",
        "[12.3.2022 klo 14.08.1{n}]",
        "[21:0{n}, 01/03/2024]",
        "[01/03, 21:0{n}]",
        "2024-03-01T21:0{n}:00Z",
        "2024-03-01 21:0{n}:00.123+01:00",
        "Fri, Mar 1, 2024 9:0{n} PM",
        "1 March 2024 at 21:0{n} –",
        "01/03/2024",
        "9:0{n} PM",
        "(9:0{n} p.m.)",
        "10:0{n} -",
        "00:00:0{n}\t",
        "00:00:0{n}.500 - 00:00:0{m}.000",
        "[0:0{n}–0:0{m}]",
        "[{n}.00s -> {m}.00s]",
        "[00:00:0{n}.000 --> 00:00:0{m}.000]",
        "{n}.",
    ],
)
def test_stamps_before_a_name(rows, save, stamp):
    assert rows(save("a.txt", written(stamp + " {name}: {text}")), fields="speaker text") == TALK


@pytest.mark.parametrize(
    "layout",
    [
        "{name}  0:0{n}  \n{text}\n",
        "{name} 0:0{n}\n{text}",
        "{name}\t1:02:0{n}\n\n{text}\n",
        "**{name}** 0:0{n}\n{text}\n",
        "{name} | 00:0{n}\n{text}\n",
        "{name} (00:0{n})\n{text}\n",
        "{name} (00:0{n}):\n{text}\n",
        "{name} [00:00:0{n}]\n{text}\n",
        "{name}: 00:0{n}\n{text}\n",
        "{name}: (00:0{n})\n{text}\n",
        "{name}  10:0{n} AM\n{text}",
        "{name}, [01.03.2024 10:0{n}]\n{text}\n",
        "{name} — 01/03/2024 10:0{n}\n{text}",
        "{name}  00:00:0{n}.000 --> 00:00:0{m}.000\n{text}\n",
        "[{name}] 10:00:0{n}\n{text}\n",
        "[10:0{n} AM] {name}\n{text}\n",
        "00:00:0{n} {name}\n{text}",
        "{name}\n0:0{n}\n{text}\n",
        "00:00:0{n}\n{name}\n{text}\n",
        "0:0:{n}.0 --> 0:0:{m}.0\n{name}\n{text}",
        "00:00:0{n}\n{name}: {text}\n",
        "{name}   0:0{n} {text}",
        "{name} [00:0{n}]: {text}",
        "{name} [00:0{n}] {text}",
        "{name} (10:0{n} AM): {text}",
        "{name} (2024-03-01 10:0{n}): {text}",
        "{name} 00:0{n}: {text}",
        "{name}: [00:00:0{n}] {text}",
        "{name}: {text} [00:0{n}]",
        "[{name}]: {text}",
        "{name}: {text} #00:00:0{n}-5#\n",
        "00:00:0{n}:12 - 00:00:0{m}:01\n{name}\n{text}\n",
        "[00:0{n}] [{name}]: {text}",
        "00:00:0{n}\t{name}\t{text}",
        "00:00:0{n} | {name} | {text}",
        "00:00:0{n}\t{name}:\t{text}",
        "10:00:0{n}\t From  {name} : {text}",
        "10:00:0{n} From  {name}  to  Everyone:\n\t{text}",
        "10:00:0{n} From {name} To Cy(Direct Message) : {text}",
        "2024-03-01 10:00:0{n} Von {name} an Alle:\n\t{text}\n",
    ],
)
@pytest.mark.parametrize("count", [2, 3])
def test_layouts(rows, save, layout, count):
    assert rows(save("a.txt", written(layout, TALK[:count])), fields="speaker text") == TALK[:count]


@pytest.mark.parametrize(
    "layout",
    [
        "[00:0{n}.000 --> 00:0{m}.000]  {text}",
        "Transcript: [{n}.031 --> {m}.0]  {text}",
        "0:0{n}\n{text}",
        "00:00:0{n} {text}",
        "(0:0{n}) {text}",
        "2024-03-01 10:00:0{n} {text}",
    ],
)
def test_stamps_without_names(rows, save, layout):
    talk = [(None, text) for text in ("Can you hear me?", "Listen: yes.", "Great, thanks.")]
    assert rows(save("a.txt", written(layout, talk)), fields="speaker text") == talk


@pytest.mark.parametrize(
    "name", ["+44 7700 900123", "mum and dad", "🌻 Zoë", "Bo | Sales", "Cy Dunn (she/her)", "田中 太郎"]
)
@pytest.mark.parametrize(
    "layout",
    ["1/3/24, 10:0{n} - {name}: {text}", "{name}  0:0{n}\n{text}\n", "[{name}] 10:00:0{n}\n{text}", "{name}: {text}"],
)
def test_odd_names(rows, save, layout, name):
    talk = [(name, "Is it open?"), ("Ana", "Yes."), (name, "Good.")]
    assert rows(save("a.txt", written(layout, talk)), fields="speaker text") == talk


@pytest.mark.parametrize(
    "content",
    [
        "1/3/24, 10:00 - Nachrichten sind verschlüsselt.\n"
        '1/3/24, 10:00 - Ana changed the subject to "Plan: Friday"\n'
        "1/3/24, 10:01 - Ana: Is it\n\nReminder: open?\n"
        "1/3/24, 10:02 - Ben: <Medien ausgeschlossen>\n"
        "1/3/24, 10:02 - Ben: This message was deleted\n"
        "1/3/24, 10:03 - Ben: IMG-20240301-WA0001.jpg (file attached)\nYes. <This message was edited>\n",
        "[1/3/24, 10:00:00] Team: \u200eLes messages sont chiffrés.\n"
        "[1/3/24, 10:01:00] \u202aAna\u202c: Is it\nReminder: open?\n"
        "\u200e[1/3/24, 10:02:00] Ben: \u200eimage absente\n"
        "\u200e[1/3/24, 10:02:00] Ben: Plan.pdf • \u200e2 pages \u200edocument omitted\n"
        "\u200e[1/3/24, 10:03:00] Ben: Yes. \u200e<attached: 0042-PHOTO.jpg>\n",
        "10:00:01 From Ana to Everyone:\n\tIs it\n\tReminder: open?\n"
        '10:00:02 From Ben to Everyone:\n\tReacted to "Is it..." with 👍\n'
        '10:00:03 From Ben to Everyone:\n\tReplying to "Is it..."\n\t\n\tYes.\n',
    ],
)
def test_a_chats_notices_are_skipped(rows, save, notes, content):
    assert rows(save("a.txt", content), fields="speaker text") == [("Ana", "Is it Reminder: open?"), ("Ben", "Yes.")]
    assert "that nobody said" in notes[0]


@pytest.mark.parametrize(
    ("header", "layout", "footer"),
    [
        (
            "Weekly sync\nFri, Mar 01, 2024 10:00AM • 31:04\n\nKEYWORDS\nvan\n\nSPEAKERS\nAna Ruiz, Ben\n\n",
            "{name}  0:0{n}\n{text}\n",
            "Transcribed by https://otter.ai",
        ),
        (
            "Planung-20240301_100000-Besprechungsaufzeichnung\n1. März 2024, 10:00AM\n31 Min. 4 Sek.\n\n"
            "Ana Ruiz Transkription gestartet\n",
            "\n{name}   0:0{n}\n{text}",
            "\nAna Ruiz hat die Transkription beendet",
        ),
        ("Transcript\nMarch 1, 2024, 10:00AM\n", "{name}   0:0{n}\n{text}", "Ana Ruiz stopped transcription"),
        (
            "Plan: 2 (2024-03-01 10:00 GMT+1) – Transcripción\n"
            "Asistentes\nAna Ruiz, Ben\nTranscripción\nEs automática.\n",
            "{name}: {text}",
            "La reunión finalizó después de 00:05:41 👋\nEs automática.",
        ),
        (
            "Mar 1, 2024\nSync - Transcript\n00:00:00\n\xa0\n",
            "{name}: {text}",
            "Transcription ended after 00:01:30\n\nThis editable transcript was computer generated.",
        ),
        (
            "Notes\n" + "Budget: It was raised (00:00:02)\n" * 9 + "Transcript\nSync - Transcript\n00:00:00\n",
            "{name}: {text}",
            "Transcription ended after 00:01:30",
        ),
        ("Interview 4\nDate: 1 March 2024\nParticipants: Ana Ruiz, Ben\n\n", "{name}: {text}", ""),
    ],
)
def test_headers_and_footers_are_skipped(rows, save, notes, header, layout, footer):
    assert rows(save("a.txt", header + written(layout) + footer), fields="speaker text") == TALK
    assert "that nobody said" in notes[0]


@pytest.mark.parametrize("layout", ["[{name}] 10:00:0{n}\n{text}\n", "00:00:0{n}\n{name}: {text}"])
def test_a_recognisers_broken_sentences_are_joined(rows, save, layout):
    talk = [("Ana", "Shall we go on"), ("Ana", "Friday, or"), ("Ben", "Yes."), ("Ana", "not?"), ("Ana", "Well?")]
    expected = [("Ana", "Shall we go on Friday, or not?"), ("Ben", "Yes."), ("Ana", "Well?")]
    assert rows(save("a.txt", written(layout, talk)), fields="speaker text") == expected


@pytest.mark.parametrize("layout", ["{name}: {text}", "[00:0{n}] {name}: {text}", "{name}  0:0{n}\n{text}\n"])
@pytest.mark.parametrize(
    "stray", ["Note: it is late.", "PS: it is late.", "  Friday: it is late.", "Problem: it is late."]
)
def test_a_stray_colon_names_nobody(rows, save, layout, stray):
    talk = [("Ana", f"Hello.\n{stray}\nIs it open?"), ("Ben", "Yes."), ("Ana", "Good.")]
    found = rows(save("a.txt", written(layout, talk)), fields="speaker text")
    assert turns(found) == [("Ana", f"Hello. {stray.strip()} Is it open?"), *talk[1:]]


@pytest.mark.parametrize(
    "content",
    [
        "When?\nAt 10:30\nOk\nMaybe 11:00\nFine",
        "10:30 works for me\n11:00 is better\nok",
        "10:30 OK?",
        "When?\n10:30\nAnd the end?\n11:00\nThanks",
        "The run took 1:02:03\nMine took 1:05:00\nWow",
        "see you at 10:30: bring it\nfine",
        "Note: this is text\nWarning: so is this",
        "yes,ok\nno,thanks",
        "well, yes, I do\nno, sorry, I don't",
        "it costs 1,000\nor 2,000",
        "[laughs] yes\n[noise] no\nfine",
        "[laughs] yes\n[laughs] no",
        "<noise> yes\n<laughter> no\nfine",
        "1. Is it open?\n2. Yes.",
        "01/03/2024 works for me\n02/03/2024 is better",
        "Transcript\nplease\nthanks",
        "[Music] hello",
        "10.5 - 11.5 Is fine",
        "01/03/2024 10:00 is fine",
        "it was 1 March 2024\n" + "yes\n" * 5 + "Re: that",
        "yes\n" * 30 + "Lap Time  1:02:03\nwow",
        "Next week 10:30\nyes\nLap 1:02:03\nwow",
        "John 3:16\nWhat is that?\nA verse",
    ],
)
def test_plain_lines_stay_plain(rows, save, content):
    assert rows(save("a.txt", content)) == [(None, None, line, None) for line in content.split("\n")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0.00 2.50 is it open\n2.50 3.00 yes\n", "not known"),
        ("Room 1b, 10:00 - Ana: hi\nRoom 1b, 10:01 - Ben: ho\n", "not known"),
        ("1709287203 Ana says hi\n1709287209 Ben says ho\n", "not known"),
        ('<u who="A">Hi</u>\n<u who="B">Ho</u>\n', "not known"),
        ("00:01|Ana|Hi|greet\n00:02|Ben|Ho|greet\n", "not known"),
        ("00:01\tAna\tHi\tgreet\n00:02\tBen\tHo\tgreet\n", "looks like a table"),
        ('1;Ana;"Well; hi"\n2;Ben;Ho\n', "looks like a table"),
        ('<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT AUTHOR="">\n', "ELAN.*Export As"),
        (b"PAR1\x15\x04\xff", "Parquet.*CSV"),
        ("\x1b[32mHi\x1b[0m\n\x1b[34mHo\x1b[0m\n", "not known"),
        ("[Script Info]\nTitle: a\n", "SRT"),
    ],
)
def test_what_cannot_be_read_is_refused(rows, save, content, message):
    with pytest.raises(CorpusError, match=message):
        rows(save("a.txt", content))


def test_one_long_turn(rows, save):
    path = save("a.txt", "Sync\n1 March 2024, 10:00am\nAna   0:04\n" + "So.\n" * 300 + "Ana stopped transcription")
    assert rows(path, fields="speaker text") == [("Ana", "So.")] * 300


@pytest.mark.parametrize("name", ["a.cha", "a.eaf", "a.TextGrid", "a.parquet"])
def test_a_folder_of_what_is_not_read_says_so(rows, save, name):
    with pytest.raises(CorpusError, match="are not read; "):
        rows(save(name, "").parent)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Ana  0:03\nWhen?\nBo  0:04\nAt 10:30\nor so.\nAna  0:09\nOK.", ["When?", "At 10:30 or so.", "OK."]),
        ("Ana: So.\n1. Budget: none.\nBo: Yes.\nAna: OK.", ["So. 1. Budget: none.", "Yes.", "OK."]),
        ("Ana: [inaudible 00:03] yes.\nBo: At (10:30)", ["[inaudible 00:03] yes.", "At (10:30)"]),
        ("1/3/24, 10:00 - Ana: so\n" + "so\n" * 300, ["so" + " so" * 300]),
        (
            "1/3/24, 10:00 - End-to-end encrypted.\n" + "1/3/24, 10:00 - Bo left\n" * 300 + "1/3/24, 10:00 - Ana: Hi",
            ["Hi"],
        ),
        ("Detected language: English\n[00:00.000 --> 00:03.000]  Hi.\nwhisper_print_timings: total 3 ms", ["Hi."]),
    ],
)
def test_what_is_said_stays_in_its_turn(rows, save, content, expected):
    assert [text for _, text in turns(rows(save("a.txt", content), fields="speaker text"))] == expected


def test_only_wrapped_lines_are_joined(rows, save):
    long = "We said that we would ship the new version of the product on"
    assert rows(save("a.txt", f"Ana: {long}\nFriday.\nBo: so\nwhat"), fields="text") == [
        f"{long} Friday.",
        "so",
        "what",
    ]


@pytest.mark.parametrize(
    ("content", "speakers"),
    [
        ("Ana: Hi.\nResult: Good.\nSo.\n\nBo: Ho.\n\nAna: Hm.", ["Ana", "Ana", "Ana", "Bo", "Ana"]),
        ("Ana: Hi.\nBo: Ho.\nCy: yes\nAna: Hm.", ["Ana", "Bo", "Cy", "Ana"]),
        ("Ana: Hi.\nBo: Ho.\nCy: Yes.\nSo.\nAna: Hm.", ["Ana", "Bo", "Cy", "Cy", "Ana"]),
    ],
)
def test_a_name_seen_once_counts_unless_it_breaks_the_habit(rows, save, content, speakers):
    assert rows(save("a.txt", content), fields="speaker") == speakers


@pytest.mark.parametrize(
    ("marks", "speakers"),
    [
        (["[SPEAKER_00]", "[SPEAKER_01]"], ["SPEAKER_00", "SPEAKER_01"]),
        (["(speaker 0)"], ["speaker 0"]),
        (["[Music]", "[Laughs]"], [None, None]),
    ],
)
def test_marks_on_a_recognisers_console(rows, save, marks, speakers):
    content = written("[00:0{n}.000 --> 00:0{m}.000]  {name} {text}", [(mark, "Yes.") for mark in marks])
    assert rows(save("a.txt", content), fields="speaker") == speakers
