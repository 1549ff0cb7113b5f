"""The package's one error, and the wording that its messages share, safe to show on a terminal."""

import re
from collections.abc import Iterable

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class CorpusError(ValueError):
    """Input that cannot be read, or rows that cannot be written. The message gives the place, cause and cure."""

    def __init__(self, message: str, problem: str | None = None) -> None:
        super().__init__(message)
        self.problem = problem or message
        """The message without the place."""


def fault(file: str, line: int | None, problem: str) -> CorpusError:
    """The error for a problem at a place."""
    return CorpusError(printable(f"{file}:{line}: {problem}" if line else f"{file}: {problem}"), printable(problem))


def printable(text: str) -> str:
    r"""Show control characters, line separators, bidi overrides and lone surrogates as escapes such as `\x1b`."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def quoted(name: str) -> str:
    """A name or value from the input, cut to a length that suits a message."""
    return f'"{name}"' if len(name) <= 60 else f'"{name[:57]}..."'


def listed(names: Iterable[str], most: int = 20) -> str:
    """The first few names, quoted, and a count of the rest."""
    names = list(names)
    shown = ", ".join(map(quoted, names[:most]))
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def counted(count: int, noun: str) -> str:
    """Such as "1 row" or "2,000 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
