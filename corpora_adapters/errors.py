"""The package's one error, and the wording that its messages share."""

from collections.abc import Iterable

from corpora_adapters.terminal import printable


class CorpusError(ValueError):
    """Input that cannot be read, or rows that cannot be written. The message gives the place, cause and cure."""


def fault(file: str, line: int | None, problem: str) -> CorpusError:
    """The error for a problem at a place."""
    return CorpusError(printable(f"{file}:{line}: {problem}" if line else f"{file}: {problem}"))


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
