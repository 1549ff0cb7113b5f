"""What must hold of any bytes given to a corpus reader, and a small valid input of each kind to start from."""

import io
import zipfile
from pathlib import Path

import docx
import xlsxwriter

from corpora_adapters import CorpusError, read

NEXT_FILE = b"\n=====\n"  # parts one input into the files of a corpus or the members of a workbook


def _xml(body):
    return f'<nite:root xmlns:nite="http://nite.sourceforge.net/">{body}</nite:root>'


def _zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _workbook_members():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as workbook:
        sheet = workbook.add_worksheet()
        for at, row in enumerate([("speaker", "text", "act", "start"), ("A", "Hi.", 1, 0.5), (True, "=1/0", "b")]):
            sheet.write_row(at, 0, row)
        sheet.write(2, 3, 0.25, workbook.add_format({"num_format": "hh:mm"}))
    with zipfile.ZipFile(buffer) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist() if "theme" not in name}


def _document_members():
    document, buffer = docx.Document(), io.BytesIO()
    document.add_paragraph("Ana  0:03\nHi.")
    document.add_table(1, 2).cell(0, 0).text = "Bo: Well?"
    document.save(buffer)
    with zipfile.ZipFile(buffer) as archive:  # the styles are large, and never read
        return {name: b"<a/>" if "styles" in name else archive.read(name) for name in archive.namelist()}


_WORKBOOK, _DOCUMENT = _workbook_members(), _document_members()
_TABLE = 'dialogue,speaker,text,act,start\n1,A,"Hi, ""you"".\nWell?",greet,0:01.5\n1,B,Fine,,2\n'
_CHILD = '<nite:child href="w.xml#id(a)..id(c)"/>'

# For each reader, its seeds. A seed maps file names to contents.
# The readers of csv, json and vtt also serve tsv, jsonl, srt and sbv.
SEEDS = {
    "csv": [
        {"a": _TABLE},
        {"a": "Title\n\ntext;act\r\nHi;x\r\n"},
        {"a": "start\tend\ttext\n0\t900\tHi.\n"},
        {"a": "sep=\t\ntext\tact\nHi\tx\n"},
    ],
    "json": [
        {"a": '{"text": "Hi", "act": 1, "speaker": "A", "start": 1.5}\n{"text": "Yo", "meta": {"act": null}}\n'},
        {"a": '[{"messages": [{"role": "user", "content": [{"type": "text", "text": "Hi"}]}]}]'},
        {"a": '{"segments": [{"text": "Hi", "start": 0, "end": 1.5, "speaker": "A"}]}'},
        {"a": '{"columns": ["text", "act"], "data": [["Hi", "x"]]}'},
        {"a": '{"text": {"0": "Hi"}, "act": {"0": "x"}}'},
        {"a": '[{"text": " Hi", "start": 0, "end": 1}]'},
        {"a": '{"type": "message", "ts": "1.0", "user": "U", "text": "<@U|a>"}'},
        {"a": '{"transcription": [{"timestamps": {"from": "00:00:00,000", "to": "00:00:02,000"}, "text": "Hi"}]}'},
        {"a": '{"results": {"transcripts": [], "items": [{"start_time": "1", "alternatives": [{"content": "Hi"}]}]}}'},
    ],
    "lines": [{"a": "Hi. Well?\n\nFine\r\n"}],
    "transcript": [
        {"a": "[00:01] Ana: Hi. Well?\nand more\n\n**Dr. Bo** (1:02:03): Fine\n"},
        {"a": "Sync - Transcript\nAna Ruiz  0:03\nHi,\n\nBo  0:09\nyes.\n0:12\nso\n\nBo stopped transcription\n"},
        {"a": "1/3/24, 9:05 PM - Hi\n[1.3.24, 9:06:01] Ana: Hi\nso\n1/3/24, 9:07 - Bo: \u200e<Media omitted>\n"},
        {"a": "0:0:0.0 --> 0:0:2.3\nAna\nIs it\n0:0:3.1 --> 0:0:4.5\nAna\nopen?\n"},
        {"a": "10:00:03 From Ana to Everyone:\n\tHi\n[00:01.0 --> 00:03.0] [Bo] So.\n"},
    ],
    "pipe": [{"a": "A|Hi.|greet\nB| Fine |reply\n"}],
    "fasttext": [{"a": "__label__x Hi\n__label__y Fine\n"}],
    "vtt": [
        {"a": "WEBVTT\n\nNOTE a\n\n00:01.000 --> 00:02.000 align:left\n<v Ana>Hi &amp; <i>so</i>\n<v Bo>Well?\n"},
        {"a": "1\n00:00:01,000 --> 00:00:02,000\n- Hi\n- BO: well\n\n2\n00:00:02,000 --> 00:00:03,000\n>> then.\n"},
        {
            "a": "0:00:01.000,0:00:02.000\n<u>a</u> b\n\n0:00:02.000,0:00:03.000\na <u>b</u>\n"
            "\n-0:03.0 --> 0:04.0\na b\nc\n"
        },
    ],
    "xlsx": [{name: _WORKBOOK[name] for name in _WORKBOOK if "sheet1" in name or "sharedStrings" in name}],
    "docx": [{"word/document.xml": _DOCUMENT["word/document.xml"]}],
    "swda": [
        {"a.utt.csv": "conversation_no,act_tag,caller,text\n7,qy^d,A,{D So } [ a + b ] --\n7,+,A,-- (( c ))? <x> /\n"}
    ],
    "maptask": [
        {
            "q1.g.moves.xml": _xml(f'<move label="instruct">{_CHILD}</move>'),
            "q1.g.timed-units.xml": _xml('<tu id="a" start="0" end="1">go</tu><sil id="b"/><tu id="c">up</tu>'),
        }
    ],
    "ami": [
        {
            "M1.A.dialog-act.xml": _xml(f'<dact><nite:pointer role="da-aspect" href="t.xml#id(d)"/>{_CHILD}</dact>'),
            "M1.A.words.xml": _xml('<w nite:id="a" starttime="1" endtime="2">Hi</w><w nite:id="c" punc="true">.</w>'),
            "da-types.xml": _xml('<da-type nite:id="d" name="inf"/>'),
            "meetings.xml": _xml('<meeting observation="M1"><speaker nxt_agent="A" role="PM"/></meeting>'),
        }
    ],
    "dailydialog": [{"dialogues_test.txt": "Ready ? __eou__ I ’ m not . __eou__\n", "dialogues_act_test.txt": "2 1\n"}],
    "convokit": [
        {"utterances.jsonl": f'{{"id": "u", "root": "c", "user": "A", "reply-to": null, "text": "Hi", "meta": {meta}}}'}
        for meta in ('{"act": "greet"}', '{"tag": [["Hi. /", "fp"]]}')
    ],
}
# With no format given: recognition, decoding and archives.
SEEDS["recognition"] = [
    *(seed for format in ("csv", "json", "transcript", "pipe", "fasttext", "vtt") for seed in SEEDS[format]),
    {"a": _TABLE.encode("utf-16")},
    {"a": _zipped({"b/c.csv": _TABLE, "d.txt": "A: Hi\n"})},
]


def seed_inputs(target):
    as_bytes = (
        [each if isinstance(each, bytes) else each.encode() for each in seed.values()] for seed in SEEDS[target]
    )
    return list(map(NEXT_FILE.join, as_bytes))


def check_reader(target, data, folder: Path):
    """The utterances that the input holds, or None if it is refused."""
    names = list(SEEDS[target][0])
    files = dict(zip(names, data.split(NEXT_FILE, len(names) - 1) + [b""] * len(names), strict=False))
    if target == "xlsx":
        files = {"a.xlsx": _zipped(_WORKBOOK | files)}
    if target == "docx":
        files = {"a.docx": _zipped(_DOCUMENT | files)}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    source = folder if len(files) > 1 else folder / next(iter(files))
    format = None if target in ("recognition", "docx") else target
    try:
        utterances = list(read(source, format=format, sentences=len(data) % 4 == 0, on_note=str.encode))
    except CorpusError as error:
        str(error).encode()
        return None
    for each in utterances:
        "".join([each.text, each.act or "", each.speaker or "", each.dialogue or ""]).encode()
    return utterances
