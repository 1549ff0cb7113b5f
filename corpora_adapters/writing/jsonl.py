"""JSON Lines: exact, with anything that a terminal would act on written as an escape."""

import json
from collections.abc import Iterable, Mapping
from typing import IO

from corpora_adapters.errors import UNPRINTABLE


def write_jsonl(records: Iterable[Mapping[str, object]], stream: IO[bytes], *, flush: bool) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    for record in records:
        line = encode(record)
        if not line.isascii() or "\x7f" in line:
            line = UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
        stream.write(f"{line}\n".encode())
        if flush:
            stream.flush()
