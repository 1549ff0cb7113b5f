"""Files on disk: rule files are read whole, and every output appears whole or not at all."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from corpora_adapters import Corpus
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.document import BYTE_ORDER_MARK, too_large
from cuegrammar.syntax.limits import MAX_FILE_BYTES
from cuegrammar.syntax.parser import split_lines
from cuegrammar.syntax.resources import BUILTIN_PREFIX, locate

PathName = str | os.PathLike[str]

_LOCK_PATIENCE_SECONDS = 60  # an edit to the largest learned file takes about a quarter of this
_ANYONE_MAY_WRITE = 0o222


class FileError(OSError, CuegrammarError):
    """The system refuses to read or write a file."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file or folder."""


class FileText(NamedTuple):
    text: str  # with any byte-order mark, so that encoding it gives the same bytes
    encoding: str


@contextmanager
def _blaming(path: PathName) -> Iterator[None]:
    """Turns the system's errors into ours, with the name that the user gave."""
    try:
        yield
    except BrokenPipeError, FileError:
        raise
    except OSError as error:
        kind = MissingFileError if isinstance(error, FileNotFoundError) else FileError
        raise kind(error.errno, error.strerror or str(error), os.fspath(path)) from None


def read_bytes(source: PathName) -> bytes:
    """The content of a path or `builtin:NAME`, if it is small enough to be a rule file."""
    with _blaming(source), locate(os.fspath(source)).open("rb") as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise too_large(os.fspath(source))
    return data


def read_text(source: PathName) -> FileText:
    """Read a path or `builtin:NAME`: UTF-8, or what a byte-order mark says."""
    import webencodings

    name, data = os.fspath(source), read_bytes(source)
    encoding = webencodings.decode(data[:3], "utf-8")[1].name
    try:
        return FileText(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        before = split_lines(data[: error.start].decode(encoding).removeprefix(BYTE_ORDER_MARK) + "\ufffd")
        message = f"byte 0x{data[error.start]:02X} is not {encoding.upper()}"
        line, column = len(before), len(before[-1])
        place = Diagnostic("encoding", message, "save the file as UTF-8", name, line, column, column + 1, before[-1])
        raise RuleFileError([place]) from None


def is_rule_file(path: PathName) -> bool:
    """Whether a file holds rules, valid or not: by its name, or by its first statement."""
    import webencodings

    file = Path(path)
    if not file.is_file() or not file.stat().st_size:
        return False
    with _blaming(path), file.open("rb") as stream:
        start = webencodings.decode(stream.read(1 << 20), "utf-8")[0]
    first = re.search(r"^[ \t]*([^#\s].*)", start.replace("\r", "\n"), re.MULTILINE)
    return file.suffix.lower() == ".cues" or bool(first and re.match(r"cues[ \t]+[0-9]+[ \t]*(#|$)", first[1]))


def check_output(path: PathName, inputs: Iterable[Corpus | PathName | None] = ()) -> None:
    """Raise if `path` cannot or must not be written: it is read-only, has no folder, or is one of these inputs."""
    name, file = os.fspath(path), Path(path)
    if name.startswith(BUILTIN_PREFIX):
        raise CuegrammarError(f"{name}: a built-in file cannot be changed; work on a copy")
    with _blaming(path):
        if file.is_dir():
            raise CuegrammarError(f"{name}: this is a folder; name a file")
        if not file.exists():
            file.resolve().parent.stat()
        if not file.is_file():
            return
        if not (file.stat().st_mode & _ANYONE_MAY_WRITE and os.access(file, os.W_OK)):
            raise CuegrammarError(f"{name}: this file is read-only, so it is left as it is")
    for each in filter(None, inputs):
        if each.reads(file) if isinstance(each, Corpus) else Path(each).exists() and file.samefile(each):
            raise CuegrammarError(f"{name}: this is also an input, which would be lost; name another output file")


@contextmanager
def open_output(path: PathName, inputs: Iterable[Corpus | PathName | None] = ()) -> Iterator[BinaryIO]:
    """A stream for anything but rules. It replaces the file all at once, and never an input or a rule file."""
    check_output(path, inputs)
    if is_rule_file(path):
        raise CuegrammarError(f"{os.fspath(path)}: this is a rule file, which would be lost; name another output file")
    with replacing(path) as stream:
        yield stream


@contextmanager
def replacing(path: PathName) -> Iterator[BinaryIO]:
    """A stream whose bytes replace a file all at once, or not at all. Links are followed and permissions kept."""
    from boltons.fileutils import atomic_save

    if _is_device(path):
        with _blaming(path), Path(path).open("wb") as device:
            yield device
        return
    target = Path(path).resolve()
    part = f".{target.name[:100]}.{os.urandom(4).hex()}.part"
    with _blaming(path), ExitStack() as tidying:
        # When the last flush fails, boltons leaves its file open, and behind.
        tidying.callback(target.with_name(part).unlink, missing_ok=True)
        with atomic_save(str(target), part_file=part) as stream:
            tidying.callback(stream.close)
            yield stream


def write_text(path: PathName, text: str, encoding: str = "utf-8") -> None:
    with replacing(path) as stream:
        stream.write(text.encode(encoding))


@contextmanager
def locked(path: PathName) -> Iterator[None]:
    """Makes others who would write this rule file wait. As with git, the lock is a file that stands only meanwhile."""
    from filelock import SoftFileLock, Timeout

    check_output(path)
    if _is_device(path):
        yield
        return
    target = Path(path).resolve()
    lock = SoftFileLock(target.with_name(f".{target.name[:100]}.lock"), _LOCK_PATIENCE_SECONDS, is_singleton=True)
    with _blaming(path):
        try:
            lock.acquire()
        except Timeout:
            cure = f"try again, or delete {lock.lock_file} if none is"
            raise CuegrammarError(f"{os.fspath(path)}: another program is changing this file; {cure}") from None
    try:
        yield
    finally:
        lock.release()


def _is_device(path: PathName) -> bool:
    """A pipe or device is written to, since it cannot be replaced."""
    return Path(path).exists() and not Path(path).is_file()
