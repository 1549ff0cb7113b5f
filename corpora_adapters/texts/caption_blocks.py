"""The timed blocks of WebVTT, SRT and SBV. Every line must be accounted for, so that none is lost unseen."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpora_adapters.clock import seconds
from corpora_adapters.errors import fault
from corpora_adapters.inputs.files import InputFile

_TIME = r"(?:-?[0-9]{1,4}:)?-?[0-9]{1,3}:-?[0-9]{1,2}(?:[.,]-?[0-9]{1,9})?"  # Teams has times before the start
_SBV_TIME = r"[0-9]{1,4}:[0-9]{2}:[0-9]{2}\.[0-9]{1,3}"
_TIMING = re.compile(rf"({_TIME})\s*-->\s*({_TIME})(?:\s|\Z)|({_SBV_TIME}),({_SBV_TIME})\Z")
_BROKEN_TIMING = re.compile(r"[0-9]+:[0-9:.,]*\s*(-+>|-*\Z)|.*-->\s*[0-9]+:")
_NOT_SPEECH = re.compile(r"(WEBVTT|NOTE)(\s|\Z)|(STYLE|REGION)\Z")
_CURE = "a cue needs a line such as 00:00:01.000 --> 00:00:02.500, and then its text"


class Cue(NamedTuple):
    start: float | None
    end: float | None
    lines: list[tuple[int, str]]


def is_timing(line: str) -> bool:
    return _TIMING.match(line.strip()) is not None


def read_cues(file: InputFile) -> list[Cue]:
    cues: list[Cue] = []
    for block in _blocks(file):
        timings = {at: match for at, (_, text) in enumerate(block) if (match := _TIMING.match(text))}
        if not timings and _NOT_SPEECH.match(block[0][1]):
            continue
        for at, (line, text) in enumerate(block):
            if timing := timings.get(at):
                start, end = (0.0 if "-" in time else seconds(time) for time in filter(None, timing.groups()))
                cues.append(Cue(start, end, []))
            elif at + 1 in timings and (at == 0 or text.isdigit()):
                continue  # the cue's identifier
            elif _BROKEN_TIMING.match(text) and ("->" in text or (at < 2 and not timings)):
                raise fault(file.name, line, f"this timing is malformed or cut off; {_CURE}")
            elif cues:
                cues[-1].lines.append((line, text))  # editors do leave blank lines inside a cue's text
            elif not _NOT_SPEECH.match(block[0][1]):
                raise fault(file.name, line, f"this text is in no cue; {_CURE}")
        if not timings and len(block) == 1 and re.fullmatch(r"[0-9]+|[0-9a-f-]{8,}(/[0-9-]*)?", block[0][1]):
            raise fault(file.name, block[0][0], f"this cue is cut off after its identifier; {_CURE}")
    return cues


def _blocks(file: InputFile) -> Iterator[list[tuple[int, str]]]:
    """Runs of lines that are not blank. A lone identifier stays with a timing that follows a blank line."""
    block: list[tuple[int, str]] = []
    after_blank = False
    for line, content in enumerate(file.bounded(file.lines()), 1):
        if text := content.strip():
            if after_blank and block and not (len(block) == 1 and block[0][1].isdigit() and _TIMING.match(text)):
                yield block
                block = []
            block.append((line, text))
        after_blank = not text
    if block:
        yield block
