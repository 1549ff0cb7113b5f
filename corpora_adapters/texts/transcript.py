"""`Name: text` lines, perhaps with times. A line without a name is the last speaker's next utterance."""

import re
from collections.abc import Iterator

from corpora_adapters.clock import CLOCK, seconds
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.texts.speakers import split_speaker
from corpora_adapters.utterance import Utterance

_TIME_FIRST = re.compile(rf"\s*[\[(]?({CLOCK})(?:[\])]|(?=\s))\s*(?:[-–]\s)?")
_TIME_AFTER_NAME = re.compile(rf"([^:\[(]{{1,60}})[\[(]({CLOCK})[\])] ?(?=[:：])")


def fits(lines: list[str]) -> bool:
    """Whether most lines have a name, or at least two speakers are seen to take turns."""
    speakers = [_parse(line)[0] for line in lines]
    names = [name for name in speakers if name]
    take_turns = len(set(names)) > 1 and (speakers[0] is not None or len(set(names)) < len(names))
    return 2 * len(names) > len(lines) or (take_turns and 5 * len(names) >= len(lines))


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    speaker = None
    bare_name: Utterance | None = None  # an empty utterance, unless its text is on the next line
    for line, content in file.numbered_lines():
        if not content.strip():
            continue
        name, text, start = _parse(content)
        if bare_name and name:
            yield bare_name
        elif bare_name:
            start = bare_name.start
        bare_name = None
        speaker = name or speaker
        utterance = Utterance(text, None, speaker, file.stem, file.name, line, start=start)
        if text or file.live:
            yield utterance
        else:
            bare_name = utterance
    if bare_name:
        yield bare_name


def _parse(line: str) -> tuple[str | None, str, float | None]:
    """The speaker, text and time of a line."""
    if time := _TIME_FIRST.match(line):
        name, text = split_speaker(line[time.end() :])
        if name or line.lstrip().startswith("["):
            return name, text, seconds(time[1])
    elif time := _TIME_AFTER_NAME.match(line):
        name, text = split_speaker(time[1] + line[time.end() :])
        if name:
            return name, text, seconds(time[2])
    return *split_speaker(line), None
