"""WebVTT and SRT captions, with speakers in `<v Name>` spans (Teams) or as `Name:` in the text (Zoom)."""

import html
import re
from collections.abc import Iterator

from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.texts.caption_blocks import Cue, read_cues
from corpora_adapters.texts.rejoining import rejoin
from corpora_adapters.texts.speakers import split_speaker
from corpora_adapters.utterance import Utterance

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_MARKUP = re.compile(r"</?(?:[biuvc]|font|lang|ruby|rt)(?:[\s.][^<>]*)?>|<[0-9:.]+>|\{\\[^{}]*\}", re.IGNORECASE)
_WORD_TIME = re.compile(r"<[0-9:.]+><c>")
_ENTITY = re.compile(r"&#?\w{1,32};")


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    cues = read_cues(file)
    lines = [text for cue in cues for _, text in cue.lines]
    if any(map(_WORD_TIME.search, lines)):
        _drop_scrolled_lines(cues)
    has_voices = any(map(_VOICE.search, lines))
    named = sum(bool(_VOICE.search(text) or split_speaker(text)[0]) for cue in cues for _, text in cue.lines[:1])
    # Where most cues are named, one that is not has an unknown speaker; elsewhere a name marks a change.
    names_every_cue = 4 * named > 3 * len(cues)
    fragments: list[Utterance] = []
    speaker = None
    for cue in cues:
        speaker = None if names_every_cue else speaker
        parts: list[tuple[int, str | None, list[str]]] = []
        for line, content in cue.lines:
            capitalised = not names_every_cue or bool(parts)
            for name, text in (
                _voices(content) if has_voices else [split_speaker(_plain(content), capitalised=capitalised)]
            ):
                speaker = name or speaker
                if name or not parts or text.startswith(("- ", ">>")):
                    parts.append((line, speaker, []))
                parts[-1][2].append(text)
        for line, name, texts in parts:
            text = " ".join(filter(None, texts))
            fragments.append(Utterance(text, None, name, file.stem, file.name, line, start=cue.start, end=cue.end))
    return iter(rejoin(fragments))


def _voices(line: str) -> list[tuple[str | None, str]]:
    """The stretches of a line, each with the voice that opens it."""
    before, *spans = map(_plain, _VOICE.split(line))
    voiced = [(name or None, text) for name, text in zip(spans[::2], spans[1::2], strict=True)]
    return [(None, before), *voiced] if before else voiced


def _plain(text: str) -> str:
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text)).split())


def _drop_scrolled_lines(cues: list[Cue]) -> None:
    """Automatic captions that scroll show each line again at the top of the next cue."""
    shown = None
    for cue in cues:
        if cue.lines:
            last = _plain(cue.lines[-1][1])
            if _plain(cue.lines[0][1]) == shown:
                del cue.lines[0]
            shown = last
