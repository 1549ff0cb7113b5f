"""Judge a transcript's layout by its first lines: how turns open, who is named, and where the tool's header ends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpora_adapters.texts import notices
from corpora_adapters.texts.openings import FORMS, Form, Kind, Opening, lone_stamp, stamp_first
from corpora_adapters.texts.rejoining import is_finished
from corpora_adapters.texts.speakers import Speakers, is_name, prefix_of
from corpora_adapters.texts.stamps import is_dated, is_said, offsets

_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,40}m|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_USUAL_HEADER_LINES = 8
_LONGEST_TURNS = 20  # lines for each heading, on average


class Line(NamedTuple):
    """A line that is not blank."""

    number: int
    text: str
    """Without outer spaces, colour codes and direction marks."""
    raw: str
    after_blank: bool


def visible(text: str) -> str:
    return (text if text.isascii() and "\x1b" not in text else _INVISIBLE.sub("", text)).strip()


def filled_lines(lines: Iterable[str], first: int = 1) -> Iterator[Line]:
    after_blank = False
    for number, raw in enumerate(lines, first):
        if text := visible(raw):
            yield Line(number, text, raw, after_blank)
        after_blank = not text


class Layout:
    """The layout of one file.

    Attributes:
        name_beside_stamp: Where stamps and names have a line each, 1 if the name is below and -1 if above; else 0.
        first_line: The number of the first line after the header.
        has_ranges: Whether the stamps give ends as well as starts.
        is_speech: Whether a recogniser wrote it, and so ended lines wherever the speaker paused.
        is_sure: Whether it can only be a transcript.
        fits: Whether it is more like a transcript than plain lines.
    """

    def __init__(self, head: Sequence[str]) -> None:
        lines = list(filled_lines(head))
        title = _title_lines([line.text for line in lines])
        lines = [line for line in lines[title:] if not notices.is_export_line(line.text)]
        self.name_beside_stamp = _name_beside_stamp([line.text for line in lines])
        lines = list(self.paired(lines))
        texts = [line.text for line in lines]
        self._speakers = Speakers(texts)
        self._form, stamped = self._best_form(texts)
        self._allows_doubtful = any(opening.doubtful for opening in stamped.values())
        self.kind = self._form.kind if self._form else Kind.INLINE
        lone = _lone_stamps(texts)
        self._has_lone_stamps = bool(lone)
        others = [text for at, text in enumerate(texts) if at not in stamped and at not in lone]
        self._find_names(list(stamped.values()), others, titled=bool(title))
        self._strays = _strays(lines, self._speakers)

        times = [offsets(stamp) for stamp in (*lone.values(), *(opening.stamp for opening in stamped.values()))]
        self.has_ranges = 2 * sum(end is not None for _, end in times) > len(times)
        is_recording = not times or any(start is not None for start, _ in times)
        self.is_speech = is_recording and bool(title or lone or self.kind is Kind.HEADING or not self._has_names)

        openings = {at: opening for at, text in enumerate(texts) if (opening := self.opening(text))}
        marks = sorted({*openings, *lone})
        has_header = bool(marks) and (bool(title or lone or not self._bare_names) or _is_header(lines, marks[0]))
        header = marks[0] if has_header else 0
        self.first_line = lines[header].number if has_header else 1

        # A long run of lines before the first turn is more likely plain talk than a header, and so counts against.
        excused = header if title else min(header, _USUAL_HEADER_LINES) if len(marks) > 1 else 0
        count = len(texts) - excused
        if self.kind is Kind.INLINE:
            self.is_sure = 2 * len(marks) > count and bool(openings or len(lone) > 1)
        else:
            is_frequent = _LONGEST_TURNS * len(marks) >= count > 2 * (header - excused)
            self.is_sure = is_frequent or self._starts_well(header, stamped[min(stamped)])
        names = [opening.name for opening in openings.values() if opening.name]
        take_turns = _take_turns(names) or (len(set(names)) > 1 and marks[0] == header)
        stamps = len(stamped) + len(lone)
        self.fits = self.is_sure or (take_turns and 5 * len(names) >= count) or (stamps > 1 and 3 * stamps >= count)

    def opening(self, line: str) -> Opening | None:
        if self._form:
            opening = self._form.parse(line)
            if opening and opening.doubtful and not self._allows_doubtful and opening.name not in self._stamped_names:
                opening = None
        elif opening := stamp_first(line):
            opening = self._named(opening)
        if opening or self.kind is not Kind.INLINE or line in self._strays:
            return opening
        name, text = self._speakers.split(line)
        return Opening(name, text) if name and (self._bare_names or name in self._stamped_names) else None

    def lone_stamp(self, line: str) -> str | None:
        stamp = None if self.kind is Kind.CHAT else lone_stamp(line)
        return stamp if stamp and (self._has_lone_stamps or not is_said(stamp)) else None

    def is_regular(self, name: str | None) -> bool:
        return name in self._speakers.regular or name in self._stamped_names

    def paired(self, lines: Iterable[Line]) -> Iterator[Line]:
        """The lines, with a name and a stamp that have one each put together as a heading."""
        held = None
        for line in lines:
            if not self.name_beside_stamp:
                yield line
                continue
            if held:
                stamp, name = (held.text, line.text)[:: self.name_beside_stamp]
                if lone_stamp(stamp) and _is_lone_name(name):
                    yield held._replace(text=f"[{name}] {lone_stamp(stamp)}")
                    held = None
                    continue
                yield held
            held = line
        if held:
            yield held

    def _best_form(self, texts: list[str]) -> tuple[Form | None, dict[int, Opening]]:
        """The form that opens most turns, or None for `stamp_first`; and those openings by position."""
        bare = {at for at, text in enumerate(texts) if self._speakers.split(text)[0]}
        first = {at: opening for at, text in enumerate(texts) if (opening := stamp_first(text))}
        if all(opening.doubtful for opening in first.values()) and len(first) < max(2, 0.8 * len(texts)):
            first = {}
        candidates: list[tuple[Form | None, dict[int, Opening]]] = [(None, {})]
        candidates += [(form, _openings(form, texts, bare)) for form in FORMS]
        candidates.insert(-1, (None, first))  # ahead of numbered lines, which a stamp can pass for
        return max(candidates, key=lambda candidate: len(candidate[1]))

    def _find_names(self, stamped: list[Opening], others: list[str], *, titled: bool) -> None:
        """See whether names count after a stamp, and without one. Dated lines with names are a chat's messages."""
        names = [name for opening in stamped if (name := opening.name or prefix_of(opening.text)[0])]
        likely = list(filter(is_name, names))
        is_chat = not self._form and 2 * sum(is_dated(opening.stamp) for opening in stamped) > len(stamped)
        mostly = 2 * len(names) >= len(stamped) and bool(likely or is_chat or len(set(names)) < len(names))
        opens_with_name = len(set(likely)) > 1 and prefix_of(stamped[0].text)[0]
        is_whatsapp = is_chat and notices.ENCRYPTION.search(stamped[0].text)
        self._has_names = bool(not stamped or mostly or is_whatsapp or opens_with_name or _take_turns(likely))
        self._stamped_names = set(names) if self._has_names else set()
        self._any_name = self._has_names and (is_chat or len(names) == len(stamped) > 0)
        if is_chat and self._has_names:
            self.kind = Kind.CHAT
        bare = [name for text in others if (name := self._speakers.split(text)[0])]
        is_stray = self._has_lone_stamps and not titled and len(set(bare)) == 1 and 2 * len(bare) < len(others)
        self._bare_names = self.kind is Kind.INLINE and len(bare) >= len(stamped) and not is_stray

    def _starts_well(self, header: int, first: Opening) -> bool:
        """Whether the first turn settles it, however long it is: a chat's first line, or a recording's first minute."""
        if self.kind is Kind.CHAT:
            return header == 0
        return header <= _USUAL_HEADER_LINES and first.stamp.startswith("0")

    def _named(self, opening: Opening) -> Opening | None:
        """An opening of `stamp_first`, with its name split off."""
        name, text = prefix_of(opening.text) if self._any_name else self._speakers.split(opening.text)
        if name and self._has_names:
            return Opening(name, text, opening.stamp)
        if self.kind is Kind.CHAT:
            return opening if is_dated(opening.stamp) else None
        return opening if not self._bare_names or opening.stamp.startswith("[") else None


def _title_lines(texts: list[str]) -> int:
    """How many lines there are up to a title that says "Transcript": near the top, or after notes on the meeting."""
    title = 0
    talk_begun = False
    for at, text in enumerate(texts):
        if lone_stamp(text) and not is_dated(text):
            is_talk = at and prefix_of(texts[at - 1])[0] in Speakers(texts).regular
            return at if at and notices.TRANSCRIPT_TITLE.match(texts[at - 1]) and not is_talk else title
        is_title = notices.TRANSCRIPT_TITLE.match(text) and not stamp_first(text)
        name = prefix_of(text)[0]
        if is_title and at < _USUAL_HEADER_LINES and not talk_begun and (not name or is_dated(text)):
            title = at + 1
        elif at < _USUAL_HEADER_LINES and not talk_begun:
            talk_begun = bool((name and is_name(name)) or stamp_first(text) or any(form.parse(text) for form in FORMS))
    return title


def _openings(form: Form, texts: list[str], bare: set[int]) -> dict[int, Opening]:
    """Those of one form by position, or none if they are more likely talk. `bare` are the `Name: text` lines."""
    found = {at: opening for at, text in enumerate(texts) if (opening := form.parse(text))}
    if form.kind is Kind.HEADING:
        found = {at: opening for at, opening in found.items() if at + 1 not in found and at + 1 < len(texts)}
    has_clocks = any(":" in opening.stamp for opening in found.values())
    if len(bare - found.keys()) > len(found) and (form.kind is Kind.HEADING or not has_clocks):
        return {}
    if plain := {at: opening for at, opening in found.items() if not opening.doubtful}:
        return plain if 2 * len(plain) >= len(found) else found
    names = [opening.name or "" for opening in found.values()]
    are_speakers = _take_turns(names) or (len(set(names)) > 1 and all(re.search(r"[ _\d]", name) for name in names))
    from_the_start = sum(opening.stamp.startswith("0") for opening in found.values()) > 1
    return found if are_speakers or from_the_start else {}


def _lone_stamps(texts: list[str]) -> dict[int, str]:
    """Those with a line to themselves, by position; but not the meeting's date, nor times that may be answers."""
    lone = {at: stamp for at, text in enumerate(texts) if (stamp := lone_stamp(text))}
    if sum(map(is_dated, lone.values())) == 1:
        lone = {at: stamp for at, stamp in lone.items() if not is_dated(stamp)}
    return {} if all(map(is_said, lone.values())) else lone


def _strays(lines: list[Line], speakers: Speakers) -> set[str]:
    """The lines with a name that is seen once and breaks the file's habit, as "Problem: it is late" may."""
    splits = [speakers.split(line.text) for line in lines]
    named = [at for at, (name, _) in enumerate(splits) if name]
    unspaced = [at for at in named[1:] if not lines[at].after_blank]
    lower_case = [at for at in named if splits[at][1][:1].islower()]
    odd = unspaced if 3 * len(unspaced) < len(named) else []
    if 3 * len(lower_case) <= len(named):  # that alone is too little, unless a line without a name follows
        odd += [at for at in lower_case if at > named[0] and at + 1 < len(lines) and not splits[at + 1][0]]
    return {lines[at].text for at in odd if splits[at][0] not in speakers.regular}


def _take_turns(names: list[str]) -> bool:
    return 1 < len(set(names)) < len(names)


def _is_header(lines: list[Line], count: int) -> bool:
    """Whether the lines above the first `Name: text` look like a title page: dated, in fields, or set apart."""
    texts = [line.text for line in lines[:count]]
    set_apart = lines[count].after_blank and not any(map(is_finished, texts))
    return set_apart or any(is_dated(text) or (prefix_of(text)[0] and not is_finished(text)) for text in texts)


def _is_lone_name(text: str) -> bool:
    is_initial = re.search(r"\s\w\.$", text[-3:])
    if len(text) > 60 or not text[0].isalpha() or text.endswith(",") or (is_finished(text) and not is_initial):
        return False
    return not re.search(r"[:：<\[\]]", text) and is_name(text, capitalised=True)


def _name_beside_stamp(texts: list[str]) -> int:
    stamps = {at for at, text in enumerate(texts) if lone_stamp(text)}
    for side in (1, -1):
        with_text = (at for at in stamps if at + 2 * side not in stamps and at + max(1, 2 * side) < len(texts))
        names = [texts[at + side] for at in with_text if at + side >= 0 and _is_lone_name(texts[at + side])]
        is_chance = all(is_said(texts[at]) for at in stamps) and not _take_turns(names)
        is_chance |= len(stamps) == 1 and "-->" not in texts[min(stamps)]
        if 3 * len(names) >= 2 * len(stamps) and len(set(names)) <= 3 + len(names) // 2 and not is_chance:
            return side
    return 0
