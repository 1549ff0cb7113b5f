"""Rule files on disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.document import BYTE_ORDER_MARK, too_large
from cuegrammar.syntax.limits import MAX_FILE_BYTES
from cuegrammar.syntax.parser import split_lines
from cuegrammar.syntax.resources import locate


class FileText(NamedTuple):
    text: str  # with any byte-order mark, so that encoding it gives the same bytes
    encoding: str


def read_text(source: str | os.PathLike[str]) -> FileText:
    """Read a path or `builtin:NAME`: UTF-8, or what a byte-order mark says."""
    import webencodings

    name = os.fspath(source)
    with locate(name).open("rb") as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise too_large(name)
    encoding = webencodings.decode(data[:3], "utf-8")[1].name
    try:
        return FileText(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        before = split_lines(data[: error.start].decode(encoding).removeprefix(BYTE_ORDER_MARK) + "\ufffd")
        message = f"byte 0x{data[error.start]:02X} is not {encoding.upper()}"
        line, column = len(before), len(before[-1])
        place = Diagnostic("encoding", message, "save the file as UTF-8", name, line, column, column + 1, before[-1])
        raise RuleFileError([place]) from None


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose bytes replace a file all at once, or not at all. Links are followed and permissions kept."""
    from boltons.fileutils import atomic_save

    if Path(path).exists() and not Path(path).is_file():  # a pipe or device cannot be replaced
        with Path(path).open("wb") as device:
            yield device
        return
    target = Path(path).resolve()
    part = f".{target.name[:100]}.{os.urandom(4).hex()}.part"
    try:
        with atomic_save(str(target), part_file=part) as stream:
            yield stream
    except OSError as error:
        if error.filename is None or part in str(error.filename):
            error.filename = os.fspath(path)
        raise
    finally:
        target.with_name(part).unlink(missing_ok=True)  # boltons leaves it behind when the last flush fails


def write_text(path: str | os.PathLike[str], text: str, encoding: str = "utf-8") -> None:
    with replacing(path) as stream:
        stream.write(text.encode(encoding))
