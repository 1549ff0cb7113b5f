"""Made-up dialogues in the layouts of published corpora."""

import json

import pytest

from corpora_adapters import CorpusError

SWDA = '''swda_filename,conversation_no,act_tag,caller,text,pos
f,7,qy^d,A,"{D Well, } [ you, + you ] sail --",x
f,7,x,B,<Laughter>.
f,7,+,A,-- on (( week-days ))? <noise>. /  *[[a comment]],x
f,7,"nn^e,o@",B,"# Not th-, # - /",x
f,7,"""",A,Hm. /,x
f,7,sd(^q)*,B,Fine. /,x
'''


def xml(body):
    return f'<nite:root xmlns:nite="http://nite.sourceforge.net/">{body}</nite:root>'


def child(*ids):
    return '<nite:child href="w.xml#{}"/>'.format("..".join(f"id({name})" for name in ids))


MAPTASK = {
    "q1.g.moves.xml": xml(
        f'<move label="instruct">{child(1, 5)}</move><ims>{child(9)}</ims><move label="uncodable">{child(6)}</move>'
    ),
    "q1.g.timed-units.xml": xml(
        '<tu id="1" start="0" end="1">go</tu><sil id="9"/><tu id="5" end="2">up</tu><tu id="6" start="5">eh</tu>'
    ),
    "q1.f.moves.xml": xml(f'<move label="acknowledge">{child(1)}</move>'),
    "q1.f.timed-units.xml": xml('<tu id="1" start="3" end="4">okay</tu>'),
}


@pytest.mark.parametrize("name", ["sw_7.utt.csv", "renamed.csv"])
def test_switchboard(save, rows, name):
    assert rows(save(name, SWDA)) == [
        ("7", "A", "Well, you, you sail on week-days?", "qy^d"),
        ("7", "B", "", "x"),
        ("7", "B", "Not th-,", "ng"),
        ("7", "A", "Hm.", 'fo_o_fw_"_by_bc'),
        ("7", "B", "Fine.", "sd"),
    ]


def test_map_task(save, rows):
    assert rows(save("a.zip", MAPTASK), fields="dialogue speaker text act start end") == [
        ("q1", "giver", "go up", "instruct", 0, 2),
        ("q1", "follower", "okay", "acknowledge", 3, 4),
        ("q1", "giver", "eh", None, 5, None),
    ]


@pytest.mark.parametrize(
    ("units", "message"),
    [
        (xml('<tu id="2"/>'), "is not a range"),
        (xml("<tu>")[:-5], "invalid or cut off"),
        ('<!DOCTYPE r [<!ENTITY e SYSTEM "q1.g.moves.xml">]><r><tu id="1">&e;</tu></r>', "entities are not read"),
        ('<!DOCTYPE r [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><r><tu id="1">&b;</tu></r>', "entities are not read"),
    ],
)
def test_bad_xml(save, rows, units, message):
    with pytest.raises(CorpusError, match=message):
        rows(save("a.zip", MAPTASK | {"q1.f.timed-units.xml": units}))


def test_moves_without_their_words(save, rows):
    with pytest.raises(CorpusError, match=r"needs q1\.g\.timed-units\.xml; pass the folder"):
        rows(save("q1.g.moves.xml", MAPTASK["q1.g.moves.xml"]))


def test_ami(save, rows):
    pointer = '<nite:pointer role="da-aspect" href="da-types.xml#id(da4)"/>'
    files = {
        "acts/M1.A.dialog-act.xml": xml(f"<dact>{pointer}{child('a', 'c')}</dact><dact>{child('b')}</dact>"),
        "words/M1.A.words.xml": xml('<w nite:id="a">Hi</w><gap nite:id="b"/><w nite:id="c" punc="true">.</w>'),
        "da-types.xml": xml('<da-type nite:id="da4" name="inf"/>'),
        "meetings.xml": xml('<meeting observation="M1"><speaker nxt_agent="A" role="PM"/></meeting>'),
    }
    assert rows(save("a.zip", files)) == [("M1", "PM", "Hi.", "inf"), ("M1", "PM", "", None)]


def test_dailydialog(save, rows, notes, tmp_path):
    texts = save("dialogues_test.txt", "Ready ? __eou__ I ’ m not . __eou__\nGo . __eou__\n")
    save("dialogues_act_test.txt", "2 1 \n3 4 \n")
    expected = [("test-1", "A", "Ready ?", "question"), ("test-1", "B", "I’m not .", "inform")]
    assert rows(tmp_path) == rows(texts) == [*expected, ("test-2", "A", "Go .", None)]
    assert "1 utterances have 2 labels" in notes[0]
    save("dialogues_act_test.txt", "2 1 \n")
    with pytest.raises(CorpusError, match="cut off"):
        rows(tmp_path)


@pytest.mark.parametrize(
    ("meta", "expected"),
    [
        ({"act": "greet", "role": "host"}, [("Hi. Well?", "greet")]),
        ({"tag": [["Hi. /", "fp"], ["{D Well? }", "qr"]]}, [("Hi.", "fp"), ("Well?", "qy")]),
    ],
)
def test_convokit(save, rows, notes, tmp_path, meta, expected):
    record = {"id": "u", "root": "c", "user": "Ana", "reply-to": None, "text": "Hi. Well?", "meta": meta}
    save("utterances.jsonl", json.dumps(record))
    save("speakers.json", "{}")
    assert rows(tmp_path) == [("c", "Ana", *pair) for pair in expected]
    assert not notes
