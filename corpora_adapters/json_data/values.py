"""Parse JSON: a value a line as the lines arrive, or else the file as a whole."""

import json
import re
from collections.abc import Iterator

from corpora_adapters.advice import option
from corpora_adapters.errors import CorpusError, fault
from corpora_adapters.inputs.files import InputFile

_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"[\s\ufeff]*")


def json_values(file: InputFile) -> Iterator[tuple[int, object]]:
    """Each top-level value, with the line on which it starts."""
    lines = enumerate(file.lines(), 1)
    one_a_line = False
    for line, text in lines:
        if not (content := text.strip().lstrip("\ufeff")):
            continue
        try:
            value = _DECODER.decode(content)
        except (ValueError, RecursionError) as error:
            if one_a_line:
                raise _invalid(file, line, error) from None
            yield from _whole(file, line, text + "".join(file.bounded(rest for _, rest in lines)))
            return
        one_a_line = True
        yield line, value


def _whole(file: InputFile, first_line: int, text: str) -> Iterator[tuple[int, object]]:
    line, start, end = first_line, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise _invalid(file, first_line + getattr(error, "lineno", 1) - 1, error) from None
        yield line, value


def _invalid(file: InputFile, line: int, error: Exception) -> CorpusError:
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    else:
        cause = "nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
    return fault(
        file.name, line, f"this JSON is invalid or cut off ({cause}); mend it, or choose another {option('format')}"
    )
