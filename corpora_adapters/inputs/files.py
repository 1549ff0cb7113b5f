"""One file to read, wherever it is kept."""

import os
import re
import stat
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, AnyStr, Self

from corpora_adapters import limits
from corpora_adapters.errors import CorpusError, fault
from corpora_adapters.inputs.decoding import line_batches

Chunks = Generator[bytes]

_HEAD_LINES = 200


class InputFile:
    """A file on disk, a member of an archive or a pipe. Its start can be inspected before it is read, once."""

    def __init__(
        self, name: str, chunks: Callable[[], Chunks], encoding: str, *, path: Path | None = None, live: bool = False
    ) -> None:
        self.name = name
        self.path = path
        self.live = live
        self.encoding = encoding
        pure = PurePath(name)
        self.base_name, self.stem, self.suffix = pure.name, pure.stem.strip("<>"), pure.suffix.lower()
        self._open = chunks
        self._unread = chunks()
        self._first_chunk: bytes | None = None
        self._batches = line_batches(self._chunks(), name, encoding)
        self._head: list[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._unread.close()

    def afresh(self) -> InputFile:
        """The same file, to look into without using this one up. Not for a pipe."""
        return InputFile(self.name, self._open, self.encoding, path=self.path)

    def starts_with(self, *signatures: bytes) -> bool:
        return self._start().startswith(signatures)

    def is_zip(self) -> bool:
        return self.starts_with(b"PK\x03\x04", b"PK\x05\x06")

    def head(self) -> list[str]:
        """The first lines. On a pipe, only those that arrived with the first one that is not blank."""
        if self._head is None:
            self._head = []
            for batch in self._batches:
                self._head += batch
                if len(self._head) >= _HEAD_LINES or (self.live and any(map(str.strip, batch))):
                    break
        return self._head[:_HEAD_LINES]

    def line_batches(self) -> Iterator[list[str]]:
        """Every line, with its line break, in the lists in which they arrive."""
        self.head()
        head, self._head = self._head or [], []
        return filter(None, chain([head], self._batches))

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self.line_batches())

    def lenient_lines(self) -> Iterator[str]:
        """Instead of `lines`: bytes that cannot be decoded become surrogate escapes."""
        return chain.from_iterable(line_batches(self._chunks(), self.name, self.encoding, "surrogateescape"))

    def first_line(self) -> str:
        """The first that is not blank, stripped and leniently decoded. Ask before `head`; nothing is used up."""
        seen = [self._start()]

        def chunks() -> Iterator[bytes]:
            yield seen[0]
            for chunk in self._unread:
                seen.append(chunk)
                yield chunk

        lines = chain.from_iterable(line_batches(chunks(), self.name, self.encoding, "replace"))
        first = next(filter(None, map(str.strip, lines)), "")
        self._first_chunk = b"".join(seen)
        return first

    def content(self) -> bytes:
        """All the bytes."""
        return b"".join(self.bounded(self._chunks()))

    def archive_content(self) -> bytes:
        """All the bytes, kept so that an archive can be looked into before it is read as a workbook."""
        self._first_chunk = self.content()
        return self._first_chunk

    def bounded(self, pieces: Iterable[AnyStr]) -> Iterator[AnyStr]:
        """Pass on the pieces of a file that has to be held whole, until there is too much of it."""
        size = 0
        for piece in pieces:
            size += len(piece)
            if size > limits.WHOLE_FILE_SIZE:
                most = limits.WHOLE_FILE_SIZE // limits.MEBIBYTE
                raise fault(self.name, None, f"this format is limited to {most} MiB a file; use CSV or JSON Lines")
            yield piece

    def _start(self) -> bytes:
        if self._first_chunk is None:
            self._first_chunk = next(self._unread, b"")
        return self._first_chunk

    def _chunks(self) -> Iterator[bytes]:
        start, self._first_chunk = self._start(), b""
        yield start
        yield from self._unread


def stream_chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """Bytes as they become available, without waiting for a buffer to fill."""
    return iter(partial(getattr(stream, "read1", stream.read), 1 << 16), b"")


def is_live(path: str) -> bool:
    """Whether the path, or "-" for standard input, is a pipe or terminal. A missing path is an error."""
    if path == "-":
        try:
            return not stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
        except AttributeError, OSError, ValueError:  # replaced by a stream in memory, or closed
            return False
    if not path:
        raise CorpusError("a path is empty; name a file, folder or zip archive")
    try:
        mode = Path(path).stat().st_mode
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def is_stream(stream: IO[str], status: os.stat_result) -> bool:
    """Whether a standard stream is redirected to or from the file with this status."""
    try:
        return os.path.samestat(os.fstat(stream.fileno()), status)
    except AttributeError, OSError, ValueError:  # replaced by a stream in memory, or closed
        return False


def unreadable(name: str, error: Exception) -> CorpusError:
    return fault(name, None, f"cannot be read: {getattr(error, 'strerror', None) or error}")


def standard_input(name: str, encoding: str) -> InputFile:
    def chunks() -> Chunks:
        try:
            yield from stream_chunks(sys.stdin.buffer)
        except (AttributeError, OSError, ValueError) as error:
            raise unreadable(name, error) from error

    return InputFile(name, chunks, encoding, live=is_live("-"))


def disk_file(path: Path, encoding: str) -> InputFile:
    def chunks() -> Chunks:
        try:
            with path.open("rb") as stream:
                yield from stream_chunks(stream)
        except OSError as error:
            raise unreadable(str(path), error) from error

    return InputFile(str(path), chunks, encoding, path=path, live=is_live(str(path)))


def folder_files(folder: Path, encoding: str) -> list[InputFile]:
    """The regular files in and below a folder, except the one to which standard output is redirected."""

    def refuse(error: OSError) -> None:
        raise unreadable(error.filename, error) from error

    paths: list[Path] = []
    visited: set[str] = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        paths += (Path(parent, name) for name in names if not is_hidden(name))
    files = (disk_file(path, encoding) for path in paths if not (path.exists() and is_stream(sys.stdout, path.stat())))
    return in_natural_order(file for file in files if not file.live)


def is_hidden(name: str) -> bool:
    """Whether a file or folder is the kind that systems and editors leave beside people's files."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def in_natural_order(files: Iterable[InputFile]) -> list[InputFile]:
    """Sorted by name, with `2` before `10`."""
    return sorted(files, key=lambda file: (re.sub("[0-9]+", lambda run: run[0].zfill(20), file.name), file.name))
