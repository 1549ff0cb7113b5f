"""The way in: `read`, and the lazy corpus that it returns."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, cast

from corpora_adapters.errors import CorpusError, printable
from corpora_adapters.naming import Names
from corpora_adapters.options import Options
from corpora_adapters.sentences import cut_turns
from corpora_adapters.utterance import Batch, Utterance, in_groups, one_by_one

if TYPE_CHECKING:
    from corpora_adapters.json_data.stream import RecordStream
    from corpora_adapters.sources import Source


class Corpus:
    """Utterances in input order. Each iteration reads the sources afresh.

    Attributes:
        arguments: The keyword arguments of `read`, read-only.
        reading: The `labels`, `missing`, `given` and `columns` in effect: the caller's over the remembered ones.
        names: Of the sources.
        live: Whether a source is a pipe or a terminal, whose next line may be a long time coming.
        repeatable: Whether it can be iterated more than once, as standard input and iterators cannot.
    """

    def __init__(self, sources: list[Source], arguments: Mapping[str, Any], said: set[str]) -> None:
        self._sources, self._said = sources, said
        self.arguments: Mapping[str, Any] = MappingProxyType(
            {name: list(value) if isinstance(value, Iterator) else value for name, value in arguments.items()}
        )
        self.names = tuple(source.name for source in sources)
        self.live = any(source.live for source in sources)
        self.repeatable = all(source.repeatable for source in sources)
        self._options = Options(self.arguments, self.note)
        self.reading: Mapping[str, Any] = MappingProxyType(self._options.reading)

    def replace(self, **arguments: Any) -> Corpus:
        """The same sources, with some arguments of `read` changed."""
        if unknown := arguments.keys() - self.arguments.keys():
            raise TypeError(f"read() has no argument {min(unknown)!r}")
        return Corpus(self._sources, {**self.arguments, **arguments}, set() if "on_note" in arguments else self._said)

    def note(self, message: str) -> None:
        """Pass a remark on the input to `on_note`, unless it has been made before."""
        if message not in self._said:
            self._said.add(message)
            (self.arguments["on_note"] or _log)(printable(message))

    def reads(self, path: str | os.PathLike[str]) -> bool:
        """Whether a file is an input: named, linked, redirected to standard input, or read as part of a folder."""
        try:
            status = os.stat(path)  # noqa: PTH116
        except OSError, ValueError:
            return False
        return any(source.reads(status, self._options) for source in self._sources)

    def __iter__(self) -> Iterator[Utterance]:
        return one_by_one(self._named())

    def batches(self) -> Iterator[Batch]:
        """The same utterances, many at a time. A pipe or an iterator is never asked for more than it has ready."""
        for kind, items in groupby(self._named(), type):
            if kind is Batch:
                yield from cast("Iterator[Batch]", items)
            else:
                live = any(source.unhurried for source in self._sources)
                yield from map(Batch.of, in_groups(cast("Iterator[Utterance]", items), live=live))

    def record_stream(self) -> RecordStream | None:
        """If the one source is standard input or a pipe of JSON records, a way to read it that survives a bad line.

        Otherwise None, and the corpus can be read as usual.
        """
        options = self._options
        file = self._sources[0].stream(options) if len(self._sources) == 1 else None
        if not file or options.sentences or options.format not in (None, "json", "jsonl"):
            return None
        if file.is_zip() or file.starts_with(b"PAR1") or not file.first_line().startswith("{"):
            return None
        from corpora_adapters.json_data import stream

        return stream.RecordStream(file, options) if stream.fits(file, options) else None

    def _named(self) -> Iterator[Utterance | Batch]:
        options = self._options
        names = Names(options)
        for source in self._sources:
            for dialogue, items in source.parts(options, among_others=len(self._sources) > 1):
                yield from names.settle(cut_turns(one_by_one(items), options) if options.sentences else items, dialogue)
        names.report(", ".join(self.names))


def read(
    *sources: object,
    format: str | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    missing: Iterable[str] = (),
    labels: Mapping[str, str] | None = None,
    roles: Mapping[str, str] | None = None,
    given: Iterable[str] = (),
    sentences: bool = False,
    language: str | None = None,
    need_labels: bool = False,
    remembered: Mapping[str, Any] | None = None,
    on_note: Callable[[str], None] | None = None,
) -> Corpus:
    """Read utterances lazily. Bad input raises `CorpusError`, here or during iteration.

    Args:
        sources: Paths of files, folders or zip archives; "-" for standard input; data frames; iterables of dicts, or
            of objects with the attributes of an `Utterance`, which are copied.
        format: One of `FORMATS`. By default it is recognised.
        encoding: Of text that has no byte-order mark. By default UTF-8.
        columns: The column that holds `text`, `act`, `speaker` or `dialogue`. `{"act": "A,B"}` takes the first
            filled cell, and an empty name means that there is no such column.
        missing: Labels that mean "no label".
        labels: New names for labels.
        roles: The role of each speaker. In a name, `*` stands for any text; alone, for everyone else.
        given: Roles whose acts are known in advance.
        sentences: Cut turns into sentences.
        language: A code such as "de", for cutting sentences. By default English, unless the file names its own.
        need_labels: Refuse input whose labels cannot be found, instead of reading it unlabelled.
        remembered: Defaults for `columns`, `missing`, `labels` and `given`, which apply only where they fit.
        on_note: Called once with each remark on the input. By default they are logged as warnings.
    """
    from corpora_adapters.sources import Source

    if not sources:
        raise CorpusError("there is nothing to read; name a file, folder or zip archive, or - for standard input")
    arguments = {
        "format": format,
        "encoding": encoding,
        "columns": columns,
        "missing": missing,
        "labels": labels,
        "roles": roles,
        "given": given,
        "sentences": sentences,
        "language": language,
        "need_labels": need_labels,
        "remembered": remembered,
        "on_note": on_note,
    }
    return Corpus([Source(each) for source in sources for each in _unpacked(source)], arguments, set())


def _unpacked(source: object) -> Iterable[object]:
    """A list of paths stands for those paths."""
    if isinstance(source, list | tuple) and source and all(isinstance(item, str | os.PathLike) for item in source):
        return source
    return [source]


def _log(message: str) -> None:
    import logging

    logging.getLogger("corpora_adapters").warning(message)
