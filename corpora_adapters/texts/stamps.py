"""The stamps that tools put on a line, as pieces of regular expressions. Every repeat is bounded, to stay linear."""

import re
from functools import cache

from corpora_adapters.clock import CLOCK, seconds

RANGE_MARK = r"\s{0,3}(?:-{1,2}>|[-–—→~])\s{0,3}"
_RANGE_MARK = re.compile(RANGE_MARK)

# A date only has to be told from the words round it, so the order of its parts does not matter.
_WORD = r"[^\W\d_]{2,10}\.?"
DATE = (
    rf"(?:{_WORD},?\s)?(?:\d{{1,4}}[-/.]\s?\d{{1,2}}[-/.]\s?\d{{1,4}}\.?"
    r"|\d{2,4}[年년]\s?\d{1,2}[月월]\s?\d{1,2}[日일]"
    rf"|\d{{1,2}}\.?[-\s]{_WORD}[-,\s]\s?\d{{2,4}}|{_WORD}\s\d{{1,2}},?\s\d{{4}})"
)
_TIME_OF_DAY = r"\d{1,2}(?:[:.]|\sh\s)\d\d(?:[:.]\d\d(?:[.,]\d{1,9})?)?"
_HALF_OF_DAY = r"\s?(?i:[ap]\.?\s?m\b\.?)"
_ZONE = r"Z\b|\s?(?:UTC|GMT)?[+-]\d\d:?\d\d\b|\s(?:UTC|GMT|Uhr)\b"
DATE_AND_TIME = rf"{DATE}[^\d\[\]:]{{1,14}}{_TIME_OF_DAY}"
# Before a dash, any few words will do for "p.m.".
_DATED = rf"{DATE_AND_TIME}(?:{_HALF_OF_DAY})?(?:{_ZONE}|[^\d:–-]{{1,18}}?(?=\s[-–]\s[^:]{{1,60}}:\s))?"
_DATED += rf"|{_TIME_OF_DAY}(?:{_HALF_OF_DAY})?,?\s(?=\d){DATE}"
_DATED += rf"|(?:\d\d?\s{_WORD}|{_WORD}\s\d\d?|\d\d?/\d\d?),?\s{_TIME_OF_DAY}(?:{_HALF_OF_DAY})?(?=\s[-–]\s)"  # no year
_FRAMES = r"(?:[0-9]{2}[:;]){3}[0-9]{2}"
_SECONDS = r"[0-9]{1,6}\.[0-9]{1,6}s?"
BRACKETED_STAMP = (
    rf"(?:\[(?=\s?\d|\w\w\s?\d|{DATE})(?=[^\[\]]{{0,40}}\d(?:[:.]\d|\sh\s\d))[^\[\]]{{3,60}}\]"
    rf"|\((?:{_DATED}|{CLOCK}(?:{_HALF_OF_DAY})?(?:{RANGE_MARK}{CLOCK})?)\)|#{CLOCK}-\d#)"
)
STAMP = (
    rf"(?:{BRACKETED_STAMP}|(?>{_DATED}|{_FRAMES}(?:{RANGE_MARK}{_FRAMES})?"
    rf"|(?:[A-Z][a-z]{{2,8}}\sat\s)?{CLOCK}{_HALF_OF_DAY}"
    rf"|{CLOCK}(?:{RANGE_MARK}{CLOCK})?|{_SECONDS}\s?--?>\s?{_SECONDS}))"
)
"""What marks the time of a line: a clock, a range, or a date with a time, perhaps in brackets."""

_MARKED = re.compile(r"^[<\[{\d]|\d(?:[:./-]|\sh\s)\d|\d{4}|\x1b")
_compiled = cache(re.compile)
_SAID = re.compile(rf"(?!0?0:)[0-9]{{1,2}}:[0-9]{{2}}(?:{_HALF_OF_DAY}|{RANGE_MARK}[0-9]{{1,2}}:[0-9]{{2}})?")


def is_marked(line: str) -> bool:
    """Whether a line could have a stamp or mark-up at all."""
    return _MARKED.search(line) is not None


def match_marked(pattern: str, line: str) -> re.Match[str] | None:
    """Patterns with stamps are slow to compile, so that waits for a line that could match."""
    return _compiled(pattern).match(line) if _MARKED.search(line) else None


def is_dated(stamp: str) -> bool:
    return is_marked(stamp) and _compiled(DATE).search(stamp) is not None


def is_said(stamp: str) -> bool:
    """Whether it is a time as people give one in talk."""
    return _SAID.fullmatch(stamp) is not None


def offsets(stamp: str) -> tuple[float | None, float | None]:
    """A stamp's start and end in a recording. A date or a time of day has neither."""
    if not stamp.strip(".) \t").strip("0123456789"):  # a line's number
        return None, None
    times = [seconds(part.removesuffix("s")) for part in _RANGE_MARK.split(stamp.strip("[]() "))]
    return (None, None) if None in times or len(times) > 2 else (times[0], times[1] if times[1:] else None)
