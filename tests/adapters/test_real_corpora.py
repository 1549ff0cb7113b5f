"""The published counts of real corpora. Skipped where the files are absent."""

from collections import Counter

import pytest

from corpora_adapters import read


def counts(utterances):
    acts = Counter(utterance.act for utterance in utterances)
    return {
        "utterances": len(utterances),
        "unlabelled": acts.pop(None, 0),
        "acts": len(acts),
        "dialogues": len({utterance.dialogue for utterance in utterances}),
    }


def test_switchboard(corpora):
    utterances = list(read(corpora / "native/swda.zip"))
    assert counts(utterances) == {"utterances": 204_915, "unlabelled": 0, "acts": 42, "dialogues": 1155}
    assert set("".join(utterance.text for utterance in utterances)).isdisjoint("{}[]<>()+/#*")
    table = list(read(corpora / "tables/swda/test.csv"))
    spoken = [u.act for u in utterances if u.dialogue == table[0].dialogue and u.act != "x"]
    assert spoken == [u.act for u in table if u.dialogue == table[0].dialogue]


def test_ami(corpora):
    utterances = list(read(corpora / "native/ami.zip"))
    assert counts(utterances) == {"utterances": 117_915, "unlabelled": 28, "acts": 15, "dialogues": 139}
    assert sum(not utterance.text for utterance in utterances) == 7120
    assert {u.speaker for u in utterances if not u.dialogue.startswith("IB")} == {"PM", "ID", "ME", "UI"}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("maptask-nxt.zip", (27_084, 322, 12, 128)),
        ("dailydialog.zip", (7740 + 8069, 0, 4, 2000)),
        ("asdc-ja.zip", (10_785, 10_785 - 3001, 9, 210)),
        ("pipe/mrda-Bdb001.txt", (1338, 0, 5, 1)),
        ("pipe/swda-2005.txt", (213, 0, 12, 1)),
    ],
)
def test_native_counts(corpora, name, expected):
    assert tuple(counts(list(read(corpora / "native" / name, need_labels=True))).values()) == expected


@pytest.mark.parametrize(
    ("name", "sizes", "acts"),
    [("swda", [192_390, 3272, 4078], 41), ("maptask", [21_052, 2929, 2762], 12), ("mrda", [75_067, 16_433, 16_702], 5)],
)
def test_table_counts(corpora, rows, name, sizes, acts):
    splits = [rows(corpora / f"tables/{name}/{split}.csv", fields="act") for split in ("train", "dev", "test")]
    assert [len(split) for split in splits] == sizes
    assert len(set().union(*splits)) == acts


@pytest.mark.parametrize(
    ("name", "sentences", "speakers"), [("teams.vtt", 11, 3), ("podcast.vtt", 6, 2), ("podcast.srt", None, 3)]
)
def test_captions(corpora, name, sentences, speakers):
    utterances = list(read(corpora / "transcripts" / name))
    assert sentences in (None, len(utterances))
    assert len({utterance.speaker for utterance in utterances}) == speakers
    assert all(utterance.start < utterance.end and "<" not in utterance.text for utterance in utterances)
