"""The way in: `read`, and the lazy corpus that it returns."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping

from corpora_adapters.errors import CorpusError, fault, listed, quoted
from corpora_adapters.formats import FORMATS
from corpora_adapters.naming import DialogueNames, LabelNames, RoleNames
from corpora_adapters.options import Options, folded
from corpora_adapters.sentences import cut_turns
from corpora_adapters.terminal import printable
from corpora_adapters.utterance import Utterance

FIELDS = ("text", "act", "speaker", "dialogue")


class Corpus:
    """Utterances in input order. Each iteration reads the sources afresh."""

    def __init__(self, sources: Iterable[object], options: Options) -> None:
        from corpora_adapters.sources import Source

        self._sources = [Source(source) for source in sources]
        self._options = options
        self.live = any(source.live for source in self._sources)
        """Whether a source is a pipe or a terminal, whose next line may be a long time coming."""

    def __iter__(self) -> Iterator[Utterance]:
        options = self._options
        labels, roles, dialogues = LabelNames(options), RoleNames(options), DialogueNames()
        total = unlabelled = 0
        for source in self._sources:
            for part in source.parts(options):
                dialogues.start_file()
                for utterance in cut_turns(part) if options.sentences else part:
                    total += 1
                    act = utterance.act = labels[utterance.act]
                    if act is None:
                        unlabelled += 1
                    utterance.role, utterance.given = roles[utterance.speaker]
                    if (name := utterance.dialogue) is not None:
                        utterance.dialogue = dialogues.get(name) or dialogues.add(name, utterance.file)
                    yield utterance
        if options.need_labels and unlabelled == total:
            names = ", ".join(source.name for source in self._sources)
            cure = "choose the label column with --column act=NAME, or the format with --format"
            raise fault(names, None, f"no utterance has a label; {cure}" if total else "there are no utterances")
        if 0 < unlabelled < total:
            options.note(f"no label on {unlabelled:,} of {total:,} utterances; those serve only as context")
        labels.report()
        roles.report()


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
    need_labels: bool = False,
    on_note: Callable[[str], None] | None = None,
) -> Corpus:
    """Read utterances lazily. Bad input raises `CorpusError`, here or during iteration.

    Args:
        sources: Paths of files, folders or zip archives; "-" for standard input; iterables of dicts; data frames.
        format: One of `FORMATS`. By default it is recognised.
        encoding: Of text that has no byte-order mark. By default UTF-8.
        columns: The column that holds `text`, `act`, `speaker` or `dialogue`. `{"act": "A,B"}` takes the first
            filled cell, and an empty name means that there is no such column.
        missing: Labels that mean "no label".
        labels: New names for labels.
        roles: The role of each speaker; "*" stands for everyone else.
        given: Roles whose acts are known in advance.
        sentences: Cut turns into sentences.
        need_labels: Refuse input whose labels cannot be found, instead of reading it unlabelled.
        on_note: Called once with each remark on the input. By default they are logged as warnings.
    """
    if not sources:
        raise CorpusError("there is nothing to read; name a file, folder or zip archive, or - for standard input")
    if format is not None and format not in FORMATS:
        raise fault("--format", None, f"{quoted(format)} is not one of {', '.join(FORMATS)}")
    if unknown := [field for field in columns or () if field not in FIELDS]:
        raise fault("--column", None, f"{listed(unknown)} is not one of {', '.join(FIELDS)}")
    options = Options(
        format=format,
        encoding=encoding or "utf-8",
        columns={field: str(name) for field, name in (columns or {}).items()},
        missing=_folded_names(missing),
        labels=_folded_keys(labels),
        roles=_folded_keys(roles),
        given=_folded_names(given),
        sentences=sentences,
        need_labels=need_labels,
        note=_once_each(on_note or _log),
    )
    return Corpus((path for source in sources for path in _unpacked(source)), options)


def _unpacked(source: object) -> Iterable[object]:
    """A list of paths stands for those paths."""
    if isinstance(source, list | tuple) and source and all(isinstance(item, str | os.PathLike) for item in source):
        return source
    return [source]


def _folded_names(names: Iterable[str]) -> frozenset[str]:
    return frozenset(folded(str(name)) for name in ([names] if isinstance(names, str) else names))


def _folded_keys(mapping: Mapping[str, str] | None) -> dict[str, str]:
    return {folded(str(old)): str(new).strip() for old, new in (mapping or {}).items()}


def _once_each(on_note: Callable[[str], None]) -> Callable[[str], None]:
    said: set[str] = set()

    def note(message: str) -> None:
        if message not in said:
            said.add(message)
            on_note(printable(message))

    return note


def _log(message: str) -> None:
    import logging

    logging.getLogger("corpora_adapters").warning(message)
