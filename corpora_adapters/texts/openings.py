"""The ways in which a line of a transcript can open a turn."""

from enum import Enum, auto
from typing import NamedTuple

from corpora_adapters.texts.speakers import is_name, prefix_of, tidy_name
from corpora_adapters.texts.stamps import BRACKETED_STAMP, DATE, STAMP, is_dated, is_said, match_marked


class Kind(Enum):
    INLINE = auto()
    """The text follows on the same line."""
    HEADING = auto()
    """The text is below, up to the next heading."""
    CHAT = auto()
    """As INLINE, but the lines up to the next opening are one message."""


class Opening(NamedTuple):
    name: str | None
    text: str
    stamp: str = ""
    doubtful: bool = False
    """Whether people also write such lines, as in "Maybe 10:30" or "[Laughs] no"."""


class Form(NamedTuple):
    """One way. The pattern's groups are `name`, `stamp`, `text`, and `gap` between a heading's name and stamp."""

    kind: Kind
    pattern: str
    any_name: bool = False
    """Whether the form is so plain that whatever stands in the name's place is one."""
    doubtful: bool = False

    def parse(self, line: str) -> Opening | None:
        if not (match := match_marked(self.pattern, line)) or lone_stamp(line):
            return None
        parts = match.groupdict("")
        name, stamp, gap = tidy_name(parts["name"]), parts.get("stamp", ""), parts.get("gap", "")
        set_apart = gap.isspace() and gap != " " and not name.endswith((".", ","))
        if not name or not (self.any_name or set_apart or is_name(name, capitalised=self.kind is Kind.HEADING)):
            return None
        if self.kind is Kind.HEADING:
            doubtful = gap in (" ", ", ", ": ") and not is_dated(stamp) and not stamp.startswith(("[", "(0"))
        else:
            doubtful = self.doubtful or not stamp or (is_said(stamp.strip("()")) and line.endswith(stamp))
        return Opening(name, parts.get("text", "").strip(), stamp, doubtful)


_STAMP = rf"(?P<stamp>{STAMP})"
_BRACKETED = rf"(?P<stamp>{BRACKETED_STAMP})"
_NAME = r"(?P<name>[^\s:：\[(][^:：?!\t]{0,59}?)"
_GAP = r"(?P<gap>[,:]?\s{1,9}(?:[-–—|•·]\s{1,9})?)"
_COLON = r"\s?[:：](?!\d)"
_TEXT = r"(?P<text>.*)"
_FROM = r"\s{1,3}(?:(?P<english>From)|Von|De|Da|Van|Från|Fra|Od|От)\s{1,2}"
_TO = r"(?:\s{1,2}(?(english)[Tt]o|(?:[Aa]n|à|[Aa]|para|aan|till?|do|кому))\s[^:]{1,99})?"


# Of the forms that fit equally many lines, the first is taken.
FORMS = (
    # [Ana] 10:00:03 (Zoom's captions)
    Form(Kind.HEADING, rf"\[(?P<name>[^\[\]]{{1,100}})\]\s{{1,9}}{_STAMP}$", any_name=True),
    # Ana  0:03 (Otter, Teams); Ana, [01.03.2024 10:00] (chats that are copied)
    Form(Kind.HEADING, rf"(?!{DATE}){_NAME}{_GAP}{_STAMP}$"),
    # 00:00:03 Ana (Word's dictation)
    Form(Kind.HEADING, rf"{_STAMP}{_GAP}(?P<name>[^:：?!\t]{{1,60}}(?<![.,。]))$"),
    # 10:00:03 From Ana to Everyone: (Zoom's chat)
    Form(Kind.CHAT, rf"{_STAMP}{_FROM}{_NAME}{_TO}\s?:{_TEXT}", any_name=True),
    # [10:00] <ana> text (IRC)
    Form(Kind.INLINE, rf"(?:{_STAMP}\s{{1,3}})?<[ @+]?(?P<name>[^\s<>/]{{1,40}})>\s(?!.*</){_TEXT}", any_name=True),
    # [00:03 --> 00:05] (speaker 0) text (whisper.cpp)
    Form(Kind.INLINE, rf"{_STAMP}\s{{1,3}}\((?P<name>speaker [0-9?])\){_TEXT}"),
    # [00:03 --> 00:05] [Ana] text
    Form(Kind.INLINE, rf"(?:{_STAMP}\s{{1,3}})?\[(?P<name>[^\W\da-z][^\[\]:]{{0,59}})\]\s(?P<text>.+)", doubtful=True),
    # 00:03 | Ana | text
    Form(Kind.INLINE, rf"{_STAMP}\s?[\t|]\s?(?P<name>[^\t|:]{{1,60}})[\t|](?P<text>[^\t|]*)$"),
    # Ana (00:03): text
    Form(Kind.INLINE, rf"{_NAME}(?:,?\s(?:[-–]\s)?|(?=[\[(])){_STAMP}(?:{_COLON}|(?<=\])\s){_TEXT}"),
    # Ana   0:03 text
    Form(Kind.INLINE, rf"{_NAME}(?:\s{{2,9}}|\t){_STAMP}\s{_TEXT}"),
    # Ana: [00:03] text
    Form(Kind.INLINE, rf"(?!Transcript:){_NAME}{_COLON}\s{{0,3}}{_BRACKETED}{_TEXT}"),
    # Ana: text [00:03]
    Form(Kind.INLINE, rf"{_NAME}{_COLON}(?=.*[\])#]$)(?P<text>.+)\s{_BRACKETED}$"),
    # 12. Ana: text; 01/03/2024 Ana: text
    Form(Kind.INLINE, rf"(?P<stamp>{DATE}|[0-9]{{1,5}}[.)\t ])\s{{0,9}}(?:[-–]\s)?{_NAME}{_COLON}\s{_TEXT}"),
)

# 01/03/2024, 10:00 - Ana: text (WhatsApp); [00:03 --> 00:05] text (Whisper, and WhisperX after its own word)
_STAMP_FIRST = rf"(?:Transcript: (?=\[))?{_STAMP}(?:\s{{0,3}}[-–—|:](?=\s)|(?<=[\])])|(?=\s))(.+)"
_LONE_STAMP = rf"[#*\s]{{0,9}}{_STAMP}[*:]{{0,2}}$"


def stamp_first(line: str) -> Opening | None:
    """The commonest form. Only the whole file can tell whether its text starts with a name."""
    if not (match := match_marked(_STAMP_FIRST, line)) or lone_stamp(line):
        return None
    stamp, text = match["stamp"], match[2].strip()
    if prefix_of(text)[0]:
        return Opening(None, text, stamp, doubtful=False)
    is_row = "\t" in text or text.count("|") > 1
    goes_on = text[:1].islower() and not stamp.startswith("[")
    return None if is_row or (goes_on and is_said(stamp)) else Opening(None, text, stamp, goes_on or is_said(stamp))


def lone_stamp(line: str) -> str | None:
    return match["stamp"] if (match := match_marked(_LONE_STAMP, line)) else None
