"""Rule files on disk: a write happens whole or not at all."""

import errno
import os
import resource
import signal
import stat
import subprocess
import sys

import pytest

import cuegrammar
from cuegrammar.syntax.files import replacing, write_text

OLD = "cues 1\ndefault old\n"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "rules.cues"
    path.write_text(OLD)
    return path


def test_a_killed_write_leaves_the_old_file(path):
    script = """
import os, signal, sys
from cuegrammar.syntax.files import replacing
with replacing(sys.argv[1]) as stream:
    stream.write(b"cues 1")
    stream.flush()
    os.kill(os.getpid(), signal.SIGKILL)
"""
    assert subprocess.call([sys.executable, "-c", script, path]) == -signal.SIGKILL
    assert path.read_text() == OLD
    write_text(path, "new")  # what the killed process left is not in the way
    assert path.read_text() == "new"


@pytest.mark.parametrize("size", [2_000, 200_000], ids=["on the last flush", "while writing"])
def test_a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else(path, size):
    script = f"import sys, cuegrammar; cuegrammar.loads({OLD!r} + '#' * {size}).save(sys.argv[1])"
    done = subprocess.run(
        [sys.executable, "-B", "-c", script, path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, 1_000)),
        capture_output=True,
        text=True,
    )
    assert done.stderr.endswith(f"{os.strerror(errno.EFBIG)}: '{path}'\n")
    assert path.read_text() == OLD
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(path):
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text() == OLD
    assert list(path.parent.iterdir()) == [path]


def test_links_are_followed_and_permissions_kept(path):
    link = path.with_name("link.cues")
    link.symlink_to(path)
    path.chmod(0o640)
    write_text(link, "new")
    assert link.is_symlink()
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o640)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(pipe, "new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()


def test_rules_are_not_saved_over_a_change_made_since_they_were_loaded(path):
    rules = cuegrammar.load(path)
    rules.add("a", '"x"')
    rules.save(path)
    rules.add("a", '"y"')
    path.write_text(OLD + "# typed during a long update\n")
    with pytest.raises(cuegrammar.CuegrammarError, match="changed meanwhile"):
        rules.save(path)
    assert "typed during" in path.read_text()


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    target = tmp_path / "missing" / "rules.cues"
    with pytest.raises(FileNotFoundError) as raised:
        write_text(target, "new")
    assert raised.value.filename == str(target)


def test_the_place_of_a_bad_byte_does_not_count_the_byte_order_mark(path):
    path.write_bytes(b"\xef\xbb\xbf# caf\xe9")
    with pytest.raises(cuegrammar.RuleFileError, match=r"rules\.cues:1:6: error \[encoding\] byte 0xE9 is not UTF-8"):
        cuegrammar.load(path)


def test_an_unknown_builtin_lists_the_known_ones():
    with pytest.raises(cuegrammar.CuegrammarError, match="choose from builtin:ami"):
        cuegrammar.load("builtin:../cues")
