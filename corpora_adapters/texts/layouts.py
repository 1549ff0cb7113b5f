"""The ways in which a transcript opens a turn, and which of them a file follows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from corpora_adapters.texts import notices
from corpora_adapters.texts.speakers import Speakers, is_name, prefix_of, tidy_name
from corpora_adapters.texts.stamps import BRACKETED_STAMP, DATE, STAMP, offsets


class Kind(Enum):
    INLINE = auto()
    """The text follows on the same line."""
    HEADING = auto()
    """The text is below, up to the next heading."""
    CHAT = auto()
    """As INLINE, but the lines up to the next stamp are one message."""


_STAMP = rf"(?P<stamp>{STAMP})"
_BRACKETED = rf"(?P<stamp>{BRACKETED_STAMP})"
_NAME = r"(?P<name>[^\s:：\[(][^:：?!\t]{0,59}?)"
_GAP = r"(?P<gap>,?\s{1,9}(?:[-–—|•·]\s{1,9})?)"
_COLON = r"\s?[:：](?!\d)"
_FROM, _TO = "From|Von|De|Da|Van|Från|Fra|Od|От", "[Tt]o|[Aa]n|à|[Aa]|para|aan|till?|do|кому"

# Of the layouts that fit equally many lines, the first is taken. Without a `name`, one is looked for in `text`.
_LAYOUTS = [
    # [Ana] 10:00:03 (Zoom's captions)
    (Kind.HEADING, rf"\[(?P<name>[^\[\]]{{1,100}})\]\s{{1,9}}{_STAMP}$"),
    # Ana  0:03 (Otter, Teams); Ana, [01.03.2024 10:00] (chats that are copied)
    (Kind.HEADING, rf"{_NAME}{_GAP}{_STAMP}$"),
    # 00:00:03 Ana (Word's dictation)
    (Kind.HEADING, rf"{_STAMP}{_GAP}(?P<name>[^:：?!\t]{{1,60}}(?<![.,。]))$"),
    # 10:00:03 From Ana to Everyone: (Zoom's chat)
    (Kind.CHAT, rf"{_STAMP}\s{{1,3}}(?:{_FROM})\s{{1,2}}{_NAME}(?:\s{{1,2}}(?:{_TO})\s[^:]{{1,99}})?\s?:(?P<text>.*)"),
    # [10:00] <ana> text (IRC)
    (Kind.INLINE, rf"(?:{_STAMP}\s{{1,3}})?<[ @+]?(?P<name>[^\s<>/]{{1,40}})>\s(?P<text>(?!.*</).*)"),
    # 00:03 | Ana | text
    (Kind.INLINE, rf"{_STAMP}\s?[\t|]\s?(?P<name>[^\t|:]{{1,60}})[\t|](?P<text>[^\t|]*)$"),
    # Ana (00:03): text
    (Kind.INLINE, rf"{_NAME}(?:{_GAP}|(?=[\[(])){_STAMP}(?:{_COLON}|(?<=[\])])\s)(?P<text>.*)"),
    # Ana   0:03 text
    (Kind.INLINE, rf"{_NAME}(?:\s{{2,9}}|\t){_STAMP}\s(?P<text>.*)"),
    # Ana: [00:03] text
    (Kind.INLINE, rf"{_NAME}{_COLON}\s{{0,3}}{_BRACKETED}(?P<text>.*)"),
    # 01/03/2024, 10:00 - Ana: text (WhatsApp); [00:03 --> 00:05] text (Whisper)
    (Kind.INLINE, rf"(?:Transcript: )?{_STAMP}(?:\s{{0,3}}[-–—|:](?=\s)|(?<=[\])])|(?=\s))(?P<text>.+)"),
    # 12. Ana: text; 01/03/2024 Ana: text
    (Kind.INLINE, rf"(?:{DATE}|[0-9]{{1,5}}[.)]?)\s{{1,9}}(?:[-–]\s)?{_NAME}{_COLON}(?P<text>.*)"),
]
_PATTERNS = [(kind, re.compile(pattern)) for kind, pattern in _LAYOUTS]
_LONE_STAMP = re.compile(rf"[#*\s]{{0,9}}{_STAMP}[*:]{{0,2}}$")
_DATE = re.compile(DATE)
_SHORT_CLOCK = re.compile(r"(?!0?0:)[0-9]{1,2}:[0-9]{2}(?:\s?[AaPp]\.?\s?[Mm]\.?)?")  # as people say it
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,40}m|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


class Line(NamedTuple):
    """A line that is not blank."""

    number: int
    text: str
    """Without outer spaces, colour codes and direction marks."""
    raw: str
    after_blank: bool


class Opening(NamedTuple):
    """What opens a turn."""

    name: str | None
    text: str
    stamp: str = ""


def visible(text: str) -> str:
    return (text if text.isascii() and "\x1b" not in text else _INVISIBLE.sub("", text)).strip()


def filled_lines(lines: Iterable[str], first: int = 1) -> Iterator[Line]:
    after_blank = False
    for number, raw in enumerate(lines, first):
        if text := visible(raw):
            yield Line(number, text, raw, after_blank)
        after_blank = not text


class Layout:
    """The layout of one file, judged by its first lines."""

    def __init__(self, head: Sequence[str]) -> None:
        lines = list(filled_lines(head))
        self.name_beside_stamp = _name_beside_stamp([line.text for line in lines])
        lines = list(self.paired(lines))
        texts = [line.text for line in lines]
        self._speakers = Speakers(texts)
        self.kind, self._pattern, matches = max(
            ((kind, pattern, _matches(kind, pattern, texts)) for kind, pattern in _PATTERNS),
            key=lambda layout: len(layout[2]),
        )
        plain_names = [
            name for at, text in enumerate(texts) if at not in matches and (name := self._speakers.split(text)[0])
        ]
        if not matches or (self.kind is Kind.HEADING and len(plain_names) > 2 * len(matches)):
            (self.kind, self._pattern), matches = _PATTERNS[-2], {}
        self._find_names(list(matches.values()))
        self._names_alone = self.kind is Kind.INLINE and len(plain_names) >= len(matches)
        lone = [stamp for text in texts if (stamp := lone_stamp(text))]
        self.has_lone_stamps = self.kind is not Kind.CHAT and not all(map(_SHORT_CLOCK.fullmatch, lone))
        lone = lone if self.has_lone_stamps else []

        title = self._title(texts, matches)
        openings = {at: opening for at in range(title, len(texts)) if (opening := self.opening(texts[at]))}
        first = min([*openings, *(at for at in range(title, len(texts)) if lone and lone_stamp(texts[at]))], default=0)
        self.is_export = bool(title or lone or not self._names_alone or any(map(_DATE.search, texts[:first])))
        self.first_line = lines[first].number if self.is_export and openings | dict.fromkeys(lone) else 1
        """Those above it are the tool's header."""
        times = [
            offsets(stamp) for stamp in (*lone, *(opening.stamp for opening in openings.values() if opening.stamp))
        ]
        self.has_ranges = 2 * sum(end is not None for _, end in times) > len(times)
        is_timed = any(start is not None for start, _ in times)
        self.is_speech = bool(title or lone or self.kind is Kind.HEADING) and (is_timed or not times)
        """Whether it is a recogniser's, whose lines end wherever the speaker paused."""

        body = [text for text in texts[first if self.is_export else 0 :] if not notices.is_export_line(text)]
        names = [opening.name for opening in openings.values() if opening.name]
        stamped = len(matches) + len(lone)
        self.is_sure = 2 * (len(openings) + len(lone)) > len(body) and (len(body) > 1 or not lone)
        if self.kind is not Kind.INLINE:
            self.is_sure = 20 * stamped >= len(body)
        take_turns = len(set(names)) > 1 and (first == 0 or self.is_export or len(set(names)) < len(names))
        self.fits = (
            self.is_sure or (take_turns and 5 * len(names) >= len(body)) or (stamped > 1 and 4 * stamped > len(body))
        )

    def opening(self, text: str) -> Opening | None:
        if not (match := self._pattern.match(text)):
            name, rest = self._speakers.split(text) if self.kind is Kind.INLINE else (None, "")
            return Opening(name, rest) if name and (self._names_alone or name in self._stamped_names) else None
        parts = match.groupdict()
        stamp, rest = parts.get("stamp") or "", parts.get("text", "").strip()
        if "name" in parts:
            name = tidy_name(parts["name"])
            if name in self._stamped_names or _is_opening(self.kind, match):
                return Opening(name, rest, stamp)
            name, rest = self._speakers.split(text) if self._names_alone else (None, "")
            return Opening(name, rest) if name else None
        name, said = prefix_of(rest) if self._always_named else self._speakers.split(rest)
        if name and self._stamped_names:
            return Opening(name, said, stamp)
        if self.kind is Kind.CHAT:
            return Opening(None, rest, stamp) if _DATE.search(stamp) else None
        return Opening(None, rest, stamp) if not self._names_alone or stamp.startswith("[") or name else None

    def is_regular(self, name: str | None) -> bool:
        return name in self._speakers.regular or name in self._stamped_names

    def paired(self, lines: Iterable[Line]) -> Iterator[Line]:
        """The lines, with a name and a stamp that each have one to themselves put on one."""
        if not self.name_beside_stamp:
            yield from lines
            return
        held = None
        for line in lines:
            if held:
                stamp, name = (held.text, line.text)[:: self.name_beside_stamp]
                if (stamp := lone_stamp(stamp) or "") and _is_lone_name(name):
                    yield held._replace(text=f"[{name}] {stamp}")
                    held = None
                    continue
                yield held
            held = line
        if held:
            yield held

    def _find_names(self, matches: list[re.Match[str]]) -> None:
        """See whether the stamped lines have names. If they have dates too, they are a chat's messages."""
        self._always_named = False
        if "name" in self._pattern.groupindex:
            self._stamped_names = {tidy_name(match["name"]) for match in matches}
            return
        rests = [match["text"] for match in matches]
        names = [name for rest in rests if (name := prefix_of(rest)[0])]
        likely = [name for name in names if is_name(name)]
        is_dated = 2 * sum(bool(_DATE.search(match["stamp"])) for match in matches) > len(matches)
        take_turns = len(set(likely)) > 1 and (prefix_of(rests[0])[0] or len(set(likely)) < len(likely))
        mostly = 2 * len(names) >= len(rests) and bool(likely or is_dated or len(set(names)) < len(names))
        self._stamped_names = {*names, ""} if mostly or take_turns or not matches else set()
        if is_dated and self._stamped_names:
            self.kind = Kind.CHAT
        self._always_named = self.kind is Kind.CHAT or (mostly and len(names) == len(rests))

    def _title(self, texts: list[str], matches: dict[int, re.Match[str]]) -> int:
        """How many lines there are up to a title that says "Transcript", unless the talk has begun by then."""
        for at, text in enumerate(texts):
            name, rest = self._speakers.split(text)
            if notices.TRANSCRIPT_TITLE.match(text) and (at == 0 or not name):
                return at + 1
            if at in matches or name in self._speakers.regular or (name and not rest):
                break
        return 0


def lone_stamp(text: str) -> str | None:
    return match["stamp"] if (match := _LONE_STAMP.match(text)) else None


def _matches(kind: Kind, pattern: re.Pattern[str], texts: list[str]) -> dict[int, re.Match[str]]:
    """The lines that open a turn in this layout, by position."""
    found = {at: match for at, text in enumerate(texts) if (match := pattern.match(text))}
    found = {at: match for at, match in found.items() if _is_opening(kind, match) and not lone_stamp(texts[at])}
    if kind is Kind.HEADING:
        found = {at: match for at, match in found.items() if at + 1 not in found and at + 1 < len(texts)}
        # "At 10:30" and "Maybe 11:00" are talk, unless they take turns as speakers would.
        names = [match["name"] for match in found.values()]
        as_said = all(
            _SHORT_CLOCK.fullmatch(match["stamp"]) and match.groupdict().get("gap") == " " for match in found.values()
        )
        if as_said and not (1 < len(set(names)) < len(names) or (names[1:] and all(" " in name for name in names))):
            return {}
    return found


def _is_opening(kind: Kind, match: re.Match[str]) -> bool:
    """Whether a line that has the shape of an opening is more likely one than talk that holds a time."""
    parts = match.groupdict()
    if "name" not in parts:
        text = parts["text"].strip()
        if prefix_of(text)[0]:
            return True
        return (
            bool(text)
            and "\t" not in text
            and text.count("|") < 2
            and not (_SHORT_CLOCK.fullmatch(parts["stamp"]) and text[0].islower())
        )
    name = tidy_name(parts["name"])
    if kind is Kind.CHAT or match.string.startswith(("[" + name, "<")):
        return bool(name)
    if len(parts.get("gap") or "") > 1 and not parts["gap"].strip() and name[-1:] not in ".,":
        return True
    return is_name(name, capitalised=kind is Kind.HEADING) and not (
        kind is Kind.HEADING and _DATE.match(match.string) and match.start("name") == 0
    )


def _is_lone_name(text: str) -> bool:
    is_sentence = (
        not text[0].isalpha() or text[-1] in ",?!。？！…" or (text[-1] == "." and not re.search(r"\s\w\.$", text[-3:]))
    )
    return (
        len(text) <= 60 and not is_sentence and not re.search(r"[:：<\[\]]", text) and is_name(text, capitalised=True)
    )


def _name_beside_stamp(texts: list[str]) -> int:
    """1 if stamps have a line each with a name on the next, as Teams once wrote them; -1 if on the one above; or 0."""
    stamps = {at for at, text in enumerate(texts) if lone_stamp(text)}
    for side in (1, -1):
        beside = (at + side for at in stamps if at + 2 * side not in stamps and at + max(1, 2 * side) < len(texts))
        names = [texts[at] for at in beside if at >= 0 and _is_lone_name(texts[at])]
        recur = len(set(names)) <= 3 + len(names) // 2
        if (
            3 * len(names) >= 2 * len(stamps) > 0
            and recur
            and (len(stamps) > 1 or not _SHORT_CLOCK.fullmatch(texts[min(stamps)]))
        ):
            return side
    return 0
