"""Route each source to its readers."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpora_adapters.advice import option
from corpora_adapters.errors import counted, fault, listed
from corpora_adapters.formats import NATIVE_FORMATS, SUFFIXES, reader
from corpora_adapters.inputs.files import InputFile, disk_file, folder_files, is_live, is_stream, standard_input
from corpora_adapters.native import layouts
from corpora_adapters.options import Options
from corpora_adapters.recognition import is_tagged, recognise, refuse_by_name, unreadable_document
from corpora_adapters.utterance import Batch, Utterance

Part = tuple[str | None, Iterable[Utterance | Batch]]
"""A file, a sheet or a published corpus, with dialogue ids of its own; first, the dialogue of rows that name none."""

_DOCUMENTATION = re.compile(r"\d*(readme|licen[cs]e|copying|changelog|manifest)(\b|_)", re.IGNORECASE)


class Source:
    """One argument of `read`."""

    def __init__(self, source: object) -> None:
        self._path = os.fsdecode(source) if isinstance(source, str | os.PathLike) else None
        self._rows = source
        self.name = "<rows>" if self._path is None else "<stdin>" if self._path == "-" else self._path
        self.live = self._path is not None and is_live(self._path)
        self.unhurried = self.live or isinstance(source, Iterator)
        self.repeatable = not (self.unhurried or self._path == "-")
        self._started = False
        self._looked_into: InputFile | None = None

    def reads(self, status: os.stat_result, options: Options) -> bool:
        """Whether the file with this status is the source, or a part of it that would be read."""
        if self._path is None:
            return False
        if self._path == "-":
            return is_stream(sys.stdin, status)
        paths: list[Path | None] = [Path(self._path)]
        if Path(self._path).is_dir():
            paths = [file.path for file in _chosen(folder_files(Path(self._path), options.encoding), options)[1]]
        return any(path and path.exists() and os.path.samestat(path.stat(), status) for path in paths)

    def stream(self, options: Options) -> InputFile | None:
        """Standard input or a pipe, the same at each call, so that it can be looked into and still be read."""
        if self._path is not None and not self.repeatable and not self._looked_into:
            is_stdin = self._path == "-"
            self._looked_into = (
                standard_input(self.name, options.encoding)
                if is_stdin
                else disk_file(Path(self._path), options.encoding)
            )
        return self._looked_into

    def parts(self, options: Options, *, among_others: bool) -> Iterator[Part]:
        if self._started and not self.repeatable:
            raise fault(self.name, None, "this source can be read only once; keep its utterances with list(...)")
        self._started = True
        if self._path is None:
            from corpora_adapters.tables import frames

            yield None, frames.read(self._rows, self.name, options)
        elif file := self.stream(options):
            yield from _file_parts(file, options, among_others)
        elif Path(self._path).is_dir():
            yield from _collection_parts(self.name, folder_files(Path(self._path), options.encoding), options)
        else:
            yield from _file_parts(disk_file(Path(self._path), options.encoding), options, among_others)


def _file_parts(
    file: InputFile, options: Options, among_others: bool, *, in_collection: bool = False
) -> Iterator[Part]:
    with file:
        format = options.format
        if file.is_zip():
            from corpora_adapters.inputs.archives import archive_files

            members = archive_files(file)
            names = {member.name.removeprefix(f"{file.name}/") for member in members}
            if names.isdisjoint(("xl/workbook.xml", "[Content_Types].xml", "mimetype")):
                yield from _collection_parts(file.name, members, options)
                return
            if "xl/workbook.xml" in names:
                format = "xlsx"
            elif any(name.startswith("word/") for name in names):
                from corpora_adapters.inputs import word

                file = word.as_text(file)
            else:
                raise unreadable_document(file)
        if in_collection and file.suffix == ".docx" and not format and recognise(file, options) == "lines":
            options.note(f"{file.name}: skipped a Word file that is no transcript; name it itself to have it read")
            return
        format = format or recognise(file, options)
        if format == "xlsx":
            from corpora_adapters.tables import xlsx

            yield from xlsx.sheets(file, options, among_others)
        else:
            yield (
                file.stem if among_others else None,
                reader(format)([file] if format in NATIVE_FORMATS else file, options),
            )


def _collection_parts(name: str, files: list[InputFile], options: Options) -> Iterator[Part]:
    """Read a folder or archive: the published corpora in it, or else each file that can hold utterances."""
    native, chosen, outputs = _chosen(files, options)
    if not chosen and not native:
        for file in files:
            with file:
                refuse_by_name(file)
        raise fault(name, None, f"no file here has the name of a known format; name theirs with {option('format')}")
    known = {*chosen, *outputs}
    if others := [file.base_name for file in files if file not in known and not _is_documentation(file)]:
        options.note(f"{name}: skipped {counted(len(others), 'file')}: {listed(others, 5)}")
    if outputs:
        names = listed((file.base_name for file in outputs), 5)
        options.note(f"{name}: skipped a tagger's output, {names}; name such a file itself to have it read")
    for format in native:
        if not any(layouts.is_main_file(format, file) for file in chosen):
            raise fault(name, None, f"there are no files of the {format} format here; check {option('format')}")
        yield None, reader(format)([file for file in chosen if layouts.is_part_of([format], file)], options)
    for file in () if native else chosen:
        yield from _file_parts(file, options, among_others=True, in_collection=True)


def _chosen(files: list[InputFile], options: Options) -> tuple[list[str], list[InputFile], list[InputFile]]:
    """Among a folder's or archive's files: the published corpora, the files to read, and a tagger's output."""
    files = [file for file in files if not _is_documentation(file)]
    native = [name for name in NATIVE_FORMATS if name == options.format] if options.format else layouts.find(files)
    if native:
        return native, [file for file in files if layouts.is_part_of(native, file)], []
    is_slacks = {"users.json", "channels.json"} <= {file.base_name for file in files}
    files = _readable(
        [file for file in files if not is_slacks or file.stem[:1].isdigit()], options.format
    )  # a file a day
    outputs = dict.fromkeys(filter(is_tagged, files) if len(files) > 1 else ())
    if len(outputs) == len(files):  # with no sources beside them, they are what was meant
        return [], files, []
    return [], [file for file in files if file not in outputs], list(outputs)


def _is_documentation(file: InputFile) -> bool:
    return _DOCUMENTATION.match(file.base_name) is not None


def _readable(files: list[InputFile], format: str | None) -> list[InputFile]:
    if format:
        return [file for file in files if SUFFIXES.get(file.suffix) == format] or [
            file for file in files if file.suffix not in SUFFIXES
        ]
    return [
        file for file in files if file.suffix in (*SUFFIXES, ".txt", ".docx") or (file.suffix == ".zip" and file.path)
    ]
