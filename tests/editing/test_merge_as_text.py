"""What cannot be merged by rule is merged as git would, and the files' bytes survive."""

from pathlib import Path

import pytest

from cuegrammar.comparing.merge import merge, merge_files
from tests.editing.markers import keeping
from tests.editing.samples import EDITED, edited

TYPO, FAR, NEAR = ('"okay"', '"okay'), ("max-predictivity", "cascade"), ("60/100", "120/200")


@pytest.mark.parametrize("fault", [TYPO, ('"okay"', '"ok\ud800"'), ("act other", "act other\n<<<<<<< HEAD")])
def test_a_side_that_does_not_parse_is_merged_as_text(fault):
    broken, valid = edited(EDITED, fault), edited(EDITED, FAR)
    for sides, whose in (((broken, valid), "our"), ((valid, broken), "their")):
        outcome = merge(EDITED, *sides)
        assert (outcome.text, outcome.conflicts) == (edited(EDITED, fault, FAR), ())
        assert f"{whose} side has an error on line 20" in outcome.notes[0]


def test_a_conflict_of_text_has_both_sides_between_markers():
    ours, theirs = edited(EDITED, NEAR), edited(EDITED, TYPO)
    outcome = merge(EDITED, ours, theirs, marker_size=9)
    assert outcome.conflicts
    assert "\n<<<<<<<<< ours\n" in outcome.text
    assert (keeping("ours", outcome.text), keeping("theirs", outcome.text)) == (ours, theirs)


def test_without_git_every_difference_is_a_conflict(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    ours, theirs = edited(EDITED, FAR), edited(EDITED, TYPO)
    outcome = merge(EDITED, ours, theirs)
    assert outcome.conflicts
    assert (keeping("ours", outcome.text), keeping("theirs", outcome.text)) == (ours, theirs)


def test_valid_sides_of_a_broken_ancestor_never_merge_into_an_invalid_file():
    base = EDITED + "oops\n"
    ours, theirs = (
        edited(EDITED, (line, f'  "hm" {score}\n{line}')) for line, score in (("  # over", 1), ("  test", 0))
    )
    assert merge(base, ours, theirs).conflicts
    assert merge(base, ours, edited(EDITED, FAR)).text == edited(ours, FAR)


def merged_bytes(folder, *contents):
    paths = [folder / name for name in ("base", "ours", "theirs")]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    return merge_files(*paths).conflicts, paths[1].read_bytes()


def test_a_side_that_cannot_be_decoded_keeps_its_bytes(tmp_path):
    accent = ("seen twice", "vu déjà")
    latin, valid = edited(EDITED, accent).encode("latin-1"), edited(EDITED, FAR).encode()
    for sides in ((latin, valid), (valid, latin)):
        assert merged_bytes(tmp_path, EDITED.encode(), *sides) == ((), edited(EDITED, accent, FAR).encode("latin-1"))
    conflicts, data = merged_bytes(tmp_path, EDITED.encode(), valid, b"\xff\xfe\0\0binary\xff")
    assert conflicts
    assert valid in data
    assert b"\0binary\xff" in data


def test_a_change_of_encoding_is_merged_too(tmp_path):
    wide, narrow = ("\ufeff" + edited(EDITED, NEAR)).encode("utf-16-le"), edited(EDITED, FAR).encode()
    for sides in ((wide, narrow), (narrow, wide)):
        assert merged_bytes(tmp_path, EDITED.encode(), *sides)[1].decode("utf-16") == edited(EDITED, NEAR, FAR)


def test_the_command_writes_to_ours(run):
    for name, score in (("base", "0.600  60/100"), ("ours", "0.1"), ("theirs", "0.2"), ("broken", "oops")):
        Path(name).write_text(edited(EDITED, ("                        0.600  60/100", f" {score}")))
    assert 'other "okay" 0.1' in run("merge", "base", "ours", "theirs", code=1).stderr
    assert Path("ours").read_text().endswith('<<<<<<< ours\n  "okay" 0.1\n=======\n  "okay" 0.2\n>>>>>>> theirs\n')
    said = run("merge", "base", "theirs", "broken", 9, "bot.cues", code=1).stderr
    assert "bot.cues: merged as plain text" in said
    assert Path("theirs").read_text().endswith('=========\n  "okay" oops\n>>>>>>>>> theirs\n')
