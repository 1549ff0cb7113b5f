"""Find the `Name:` at the start of a line."""

import re

_NAME_AND_COLON = re.compile(r"\s*([^\W_][^:：?!\"“”;<>{}|。、？！\t]{0,59})[:：](?!//|\\)")
_BOLD_NAME = re.compile(r"\A\s*\*\*([^*:]{1,60})(?::\*\*|\*\*:)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MOST_WORDS = 6


def split_speaker(line: str, *, capitalised: bool = False) -> tuple[str | None, str]:
    """The name, if the line starts with something like one, and the rest of the line.

    A name of one or two words may be in lower case, unless `capitalised` is set; a longer one may not.
    """
    plain = _BOLD_NAME.sub(r"\1:", line)
    if match := _NAME_AND_COLON.match(plain):
        name, rest = match[1].strip(), plain[match.end() :]
        words = _ASIDE.sub("", name).split()
        is_clock = match[1][-1].isdigit() and rest[:1].isdigit()
        lower_case = words[0][0].islower() or words[-1][0].islower()
        if not is_clock and len(words) <= _MOST_WORDS and not (lower_case and (capitalised or len(words) > 2)):
            return name, rest.strip()
    return None, line.strip()
