"""What readers yield: an utterance, or many of them a field at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, repeat
from operator import attrgetter

BATCH_ROWS = 500
"""Enough that the work for each batch is lost among that for its rows."""


@dataclass(slots=True)
class Utterance:
    """One utterance and where it came from. Not frozen, because that would slow every reader down."""

    text: str
    act: str | None = None
    """The corpus's label. An utterance without one is only context for its neighbours."""
    speaker: str | None = None
    dialogue: str | None = None
    file: str = ""
    line: int | None = None
    """The line or row on which the utterance starts, from 1."""
    columns: Mapping[str, object] | None = None
    """The input row's own columns, in order."""
    start: float | None = None
    """In seconds, like `end`."""
    end: float | None = None
    role: str | None = None
    """The speaker, after the `roles` mapping."""
    given: bool = False
    """Whether this role's acts are known in advance, and so neither learned nor scored."""


@dataclass(slots=True)
class TableRows:
    """The `columns` of rows that share a header. A row's mapping is built only if it is asked for."""

    names: Sequence[str]
    column: Callable[[int], Sequence[object]]
    """Gives the cells at a position."""

    def __iter__(self) -> Iterator[Mapping[str, object]]:
        rows = zip(*map(self.column, range(len(self.names))), strict=True)
        return map(dict, map(zip, repeat(self.names), rows))


@dataclass(slots=True)
class Batch:
    """Consecutive utterances, with a sequence for each of their fields: the quick way through many of them."""

    text: Sequence[str]
    act: Sequence[str | None]
    speaker: Sequence[str | None]
    dialogue: Sequence[str | None]
    file: Sequence[str]
    line: Sequence[int | None]
    columns: Iterable[Mapping[str, object] | None]
    start: Sequence[float | None]
    end: Sequence[float | None]
    role: Sequence[str | None]
    given: Sequence[bool]

    @classmethod
    def of(cls, utterances: Sequence[Utterance]) -> Batch:
        return cls(*zip(*map(_fields, utterances), strict=True)) if utterances else cls.of_texts((), "", ())

    @classmethod
    def of_texts(cls, texts: Sequence[str], file: str, lines: Sequence[int]) -> Batch:
        """Of utterances about which nothing else is known yet."""
        count = len(texts)
        blank = (None,) * count
        return cls(texts, blank, blank, blank, (file,) * count, lines, blank, blank, blank, blank, (False,) * count)

    def __len__(self) -> int:
        return len(self.text)

    def __iter__(self) -> Iterator[Utterance]:
        return map(Utterance, *_fields(self), strict=True)


_fields = attrgetter(*Utterance.__match_args__)


def one_by_one(items: Iterable[Utterance | Batch]) -> Iterator[Utterance]:
    for item in items:
        if isinstance(item, Batch):
            yield from item
        else:
            yield item


def in_groups[Item](items: Iterable[Item], *, live: bool = False) -> Iterator[list[Item]]:
    """Lists of consecutive items. Live ones never wait for the next."""
    items = iter(items)
    while group := list(islice(items, 1 if live else BATCH_ROWS)):
        yield group
