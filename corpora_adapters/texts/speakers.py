"""Find the name at the start of a line, in transcripts and captions alike."""

import re
from collections import Counter
from collections.abc import Sequence

_NAME_AND_COLON = re.compile(
    r"""\s*+(?:>>\s?)?(?:
        \*\*([^*:]{1,60})(?::\*\*|\*\*:)                                # in bold
      | \[([^\[\]:]{1,60})\]\s?[:：]                                    # WhisperX
      | ((?:\s\|\s|[^:：?!"“”„«;<>{}|。、？！\t]){1,60}+)[:：](?!//|\\)   # not that of an address or a path
    )""",
    re.VERBOSE,
)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\s[|–-]\s.*|(?<=\s)\w+(?:\s?/\s?\w+)+")  # a team, pronouns
_FIRST_WORD = re.compile(r"(?![0-9]+[.)]$)[^\W_]")  # not that of an item in a list
_MOST_WORDS = 6
# What people put before a colon in the middle of a turn, and tools in their headers.
_NOT_A_NAME = re.compile(
    r"(?i:notes?|n\.?b\.?|p\.?s\.?|todo|fyi|edit|update|warning|caution|important|reminder|tip|hint|example"
    r"|(?:step|option|item) \d+|correction|address|action items?|agenda|summary|subject|title|topic|date|time|duration"
    r"|location|link|attendees|participants|speakers|hinweis|anmerkung|achtung|beispiel|nota|ejemplo|remarque|attention"
    r"|exemple|примечание|注|注意)"
)


def prefix_of(line: str) -> tuple[str | None, str]:
    """Whatever stands before the line's first colon and could be a name, however odd; and the rest of the line."""
    if match := _NAME_AND_COLON.match(line):
        name, rest = tidy_name(match[1] or match[2] or match[3]), line[match.end() :]
        if name and not (name[-1].isdigit() and rest[:1].isdigit()):  # a clock
            return name, rest.strip()
    return None, line.strip()


def tidy_name(name: str) -> str:
    return " ".join(name.strip("*~ \u202f").split())


def is_name(name: str, *, capitalised: bool = False) -> bool:
    """A name of one or two words may be in lower case, unless `capitalised` is set; a longer one may not."""
    words = _ASIDE.sub("", name).split()
    if not words or not _FIRST_WORD.match(words[0]) or len(words) > _MOST_WORDS or _NOT_A_NAME.fullmatch(name):
        return False
    lower_case = words[0][0].islower() or words[-1][0].islower()
    return not (lower_case and (capitalised or len(words) > 2))


class Speakers:
    """Splits lines into name and text. Where most lines have a name, an odd one counts too if it keeps coming back."""

    def __init__(self, sample: Sequence[str]) -> None:
        counts = Counter(name for line in sample if (name := prefix_of(line)[0]))
        mostly_named = 4 * counts.total() > 3 * len(sample)
        self.regular = {
            name
            for name, count in counts.items()
            if count > 1 and (is_name(name) or (mostly_named and not _NOT_A_NAME.fullmatch(name)))
        }

    def split(self, line: str, *, capitalised: bool = False) -> tuple[str | None, str]:
        name, rest = prefix_of(line)
        if name and (is_name(name, capitalised=capitalised) or (name in self.regular and not capitalised)):
            return name, rest
        return None, line.strip()
