"""WebVTT, SRT and SBV captions, with speakers in `<v Name>` spans (Teams) or as `Name:` in the text (Zoom)."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options, language_code
from corpora_adapters.texts.caption_blocks import Cue, read_cues
from corpora_adapters.texts.rejoining import rejoin
from corpora_adapters.texts.speakers import Speakers
from corpora_adapters.utterance import Utterance

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_MARKUP = re.compile(r"</?(?:[biuvc]|font|lang|ruby|rt)(?:[\s.][^<>]*)?>|<[0-9:.]+>|\{\\[^{}]*\}", re.IGNORECASE)
_WORD_TIME = re.compile(r"<[0-9:.]+><c>")
_RUBY_TEXT = re.compile(r"<r[tp](?:\.[^<>]*)?>[^<>]*(?:</r[tp]>)?")
_HIGHLIGHT_END = re.compile(r"</(?:u|b|font)>", re.IGNORECASE)
_LANGUAGE = re.compile(r"^Language: *(\S+)", re.MULTILINE)
_MOST_SCROLLED_LINES = 4
_ENTITY = re.compile(r"&#?\w{1,32};")


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    declared = _LANGUAGE.search("".join(file.head()[:5]))
    cues = _unscrolled(_without_highlights(read_cues(file)))
    has_voices = any(_VOICE.search(text) for cue in cues for _, text in cue.lines)
    first_lines = [text for cue in cues for _, text in cue.lines[:1]]
    speakers = Speakers(list(map(_plain, first_lines)))
    named = sum(bool(_VOICE.search(text) or speakers.split(_plain(text))[0]) for text in first_lines)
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
                _voices(content) if has_voices else [speakers.split(_plain(content), capitalised=capitalised)]
            ):
                speaker = name or speaker
                if name or not parts or text.startswith(("- ", ">>")):
                    parts.append((line, speaker, []))
                parts[-1][2].append(text)
        for line, name, texts in parts:
            text = " ".join(filter(None, texts))
            fragments.append(Utterance(text, None, name, file.stem, file.name, line, start=cue.start, end=cue.end))
    return iter(rejoin(fragments, options.language or language_code(declared and declared[1])))


def _voices(line: str) -> list[tuple[str | None, str]]:
    """The stretches of a line, each with the voice that opens it."""
    before, *spans = map(_plain, _VOICE.split(line))
    voiced = [(name or None, text) for name, text in zip(spans[::2], spans[1::2], strict=True)]
    return [(None, before), *voiced] if before else voiced


def _plain(text: str) -> str:
    text = _MARKUP.sub("", _RUBY_TEXT.sub("", text)).replace("[br]", " ")
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def _shown(cue: Cue) -> list[str]:
    return [_plain(text) for _, text in cue.lines]


def _without_highlights(cues: list[Cue]) -> list[Cue]:
    """Captions that highlight each word in turn show their text once a word. Here such cues become one."""
    ends = [_HIGHLIGHT_END.search(" ".join(text for _, text in cue.lines)) for cue in cues]
    if not any(ends):
        return cues
    kept: list[Cue] = []
    reached = 0  # how far the highlight has come in the last cue kept
    for cue, end in zip(cues, ends, strict=True):
        moves_on = end.start() > reached if end else reached > 0
        if kept and moves_on and _shown(cue) == _shown(kept[-1]):
            kept[-1] = kept[-1]._replace(end=cue.end)
        else:
            kept.append(cue)
            reached = 0
        reached = end.start() if end else reached
    return kept


def _unscrolled(cues: list[Cue]) -> list[Cue]:
    """Captions that scroll show each line again at the top of the next cue. Here each is said once."""
    filled = [cue for cue in cues if cue.lines]
    repeats = [_repeated_lines(*pair) for pair in pairwise(map(_shown, filled))]
    some_scroll = any(0 < count < len(cue.lines) for count, cue in zip(repeats, filled[1:], strict=True))
    has_word_times = any(_WORD_TIME.search(text) for cue in filled for _, text in cue.lines)
    if not has_word_times and not (some_scroll and 2 * sum(map(bool, repeats)) > len(repeats)):
        return cues
    return filled[:1] + [cue._replace(lines=cue.lines[count:]) for count, cue in zip(repeats, filled[1:], strict=True)]


def _repeated_lines(earlier: list[str], later: list[str]) -> int:
    counts = range(min(len(earlier), len(later), _MOST_SCROLLED_LINES), 0, -1)
    return next((count for count in counts if earlier[-count:] == later[:count]), 0)
