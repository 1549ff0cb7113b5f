"""The files in a zip archive, read in place and never extracted."""

import io
import zipfile
import zlib
from functools import partial

from corpora_adapters import limits
from corpora_adapters.errors import CorpusError, fault
from corpora_adapters.inputs.files import Chunks, InputFile, in_natural_order, is_hidden, stream_chunks

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


def archive_files(file: InputFile) -> list[InputFile]:
    """The members, once it is known that they do not expand past the limits."""
    content = file.archive_content()
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE as error:
        raise _damaged(file.name, error) from error
    members = [member for member in archive.infolist() if member.filename and not member.is_dir()]
    # zipfile stops at a member's declared size, so the declarations can be trusted.
    expanded = sum(member.file_size for member in members)
    allowed = min(limits.ARCHIVE_BYTES, max(limits.ARCHIVE_BYTES_AT_ANY_RATIO, len(content) * limits.ARCHIVE_RATIO))
    if expanded > allowed:
        problem = f"this archive expands to {expanded:,} bytes, over the {allowed:,} allowed for its size"
        raise fault(file.name, None, f"{problem}; if you trust it, unpack it and read the folder")
    return in_natural_order(
        InputFile(name := f"{file.name}/{member.filename}", partial(_chunks, archive, member, name), file.encoding)
        for member in members
        if not any(is_hidden(part) for part in member.filename.split("/") if part.strip("."))
    )


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Chunks:
    # zipfile puts no bound on what one read of the other methods expands to.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise fault(name, None, "this is encrypted or unusually compressed; unpack the archive and read the folder")
    try:
        with archive.open(member) as stream:
            yield from stream_chunks(stream)
    except _DAMAGE as error:
        raise _damaged(name, error) from error


def _damaged(name: str, error: Exception) -> CorpusError:
    return fault(name, None, f"this is damaged or cut off ({error}); download or save it again")
