"""Conflict markers, and git's own merge of lines."""

import re
import subprocess
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import attrs

from cuegrammar.syntax.parser import content_of, split_lines

_MOST_CONFLICTS = 127  # `git merge-file` exits with their number, or with more than this if it fails


@attrs.frozen
class Merged:
    """The outcome of a three-way merge."""

    text: str  # with git's markers around each conflict
    conflicts: tuple[str, ...] = ()  # what each is about; empty if the merge is clean
    notes: tuple[str, ...] = ()  # what else a person should know, such as a learned line that was left out


def merge_by_text(base: str, ours: str, theirs: str, marker_size: int, reason: str) -> Merged:
    """What git would do with no merge driver. Where git is missing or refuses, every difference is a conflict."""
    command = ["git", "merge-file", "--stdout", f"--marker-size={marker_size}"]
    notes = (f"merged as plain text, since {reason}",)
    with TemporaryDirectory() as folder:
        for name, text in (("base", base), ("ours", ours), ("theirs", theirs)):
            Path(folder, name).write_bytes(text.encode(errors="surrogatepass"))
        paths = [str(Path(folder, name)) for name in ("ours", "base", "theirs")]
        try:
            done = subprocess.run([*command, "-Lours", "-Lbase", "-Ltheirs", *paths], capture_output=True)
        except OSError:
            done = None
    if done is None or not 0 <= done.returncode <= _MOST_CONFLICTS:
        return Merged(with_differences_marked(ours, theirs, marker_size), ("every line that differs",), notes)
    conflicts = ("lines that both sides changed",) if done.returncode else ()
    return Merged(done.stdout.decode(errors="surrogatepass"), conflicts, notes)


def with_differences_marked(ours: str, theirs: str, marker_size: int) -> str:
    """One text from which either can be had, by keeping that side of every conflict."""
    mine, other = split_lines(ours), split_lines(theirs)
    end = "".join(line[len(content_of(line)) :] for line in mine[:1]) or "\n"
    for lines in (mine, other):
        if lines and lines[-1] == content_of(lines[-1]):
            lines[-1] += end
    opening, middle, closing = "<" * marker_size + " ours", "=" * marker_size, ">" * marker_size + " theirs"
    marked: list[str] = []
    for change, start, stop, other_start, other_stop in SequenceMatcher(None, mine, other).get_opcodes():
        if change == "equal":
            marked += mine[start:stop]
        else:
            marked += [opening + end, *mine[start:stop], middle + end, *other[other_start:other_stop], closing + end]
    return "".join(marked)


def both_sides_of(text: str) -> tuple[str, str]:
    """The text with the first side of each conflict kept, and with the second."""
    first: list[str] = []
    second: list[str] = []
    receivers = {"<": [first], "|": [], "=": [second], ">": [first, second]}
    last_marker = ">"
    for line in split_lines(text):
        if marker := re.match(r"([<|=>])\1{2,}(?!\S)", line):
            last_marker = marker[1]
        else:
            for lines in receivers[last_marker]:
                lines.append(line)
    return "".join(first), "".join(second)
