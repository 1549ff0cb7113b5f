"""Turn bytes into lines as they arrive."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain

import webencodings

from corpora_adapters import limits
from corpora_adapters.advice import option
from corpora_adapters.errors import fault, quoted


def line_batches(chunks: Iterable[bytes], name: str, encoding: str, errors: str = "strict") -> Iterator[list[str]]:
    """For each chunk, the lines that it completes, with their line breaks (LF, CRLF or CR)."""
    try:
        decoder = webencodings.IncrementalDecoder(encoding, errors=errors)
    except LookupError:
        cure = "use a name such as utf-8, windows-1252, shift_jis or utf-16le"
        raise fault(option("encoding"), None, f"{quoted(encoding)} is not known; {cure}") from None
    lines_done = 0
    unfinished: list[str] = []
    unfinished_length = 0
    for chunk in chain(filter(None, chunks), [b""]):
        # The decoder would hold back a first line that is shorter than a byte-order mark.
        short_first_line = decoder.encoding is None and len(chunk) < 3 and chunk.endswith(b"\n")
        try:
            text = decoder.decode(chunk, final=not chunk or short_first_line)
        except UnicodeError as error:
            line = lines_done + 1 + getattr(error, "object", b"")[: getattr(error, "start", 0)].count(b"\n")
            cure = f"save it as UTF-8, or name its encoding, as in {option('encoding', 'windows-1252')}"
            raise fault(name, line, f"this is not valid {decoder.encoding.name} text; {cure}") from None
        if not lines_done and "\0" in text.partition("\n")[0]:
            raise fault(name, 1, f"this is not a text file, or it needs {option('encoding', 'utf-16le')} or utf-16be")
        unfinished.append(text)
        unfinished_length += len(text)
        if unfinished_length > limits.LINE_CHARACTERS:
            raise fault(name, lines_done + 1, f"this line has over {limits.LINE_CHARACTERS:,} characters; split it")
        if chunk and "\n" not in text and "\r" not in text:
            continue
        lines = io.StringIO("".join(unfinished), newline="").readlines()
        unfinished = [lines.pop()] if chunk and not lines[-1].endswith("\n") else []
        unfinished_length = sum(map(len, unfinished))
        lines_done += len(lines)
        yield lines
