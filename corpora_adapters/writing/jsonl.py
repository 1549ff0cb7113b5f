"""JSON Lines: exact, with anything that a terminal would act on written as an escape."""

import json
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from json.encoder import encode_basestring
from typing import IO

from corpora_adapters.errors import UNPRINTABLE
from corpora_adapters.tables.cells import EachOnce, cell_text
from corpora_adapters.writing.table import FROM_INPUT, OPTIONAL, Absent, Block, Column, same_cells

_OWN_PREFIX = "input_"
"""Put before a key of the input that the output needs for something else."""

_encode = json.JSONEncoder(ensure_ascii=False, default=cell_text).encode


def write_jsonl(blocks: Iterable[Block], stream: IO[bytes], *, flush: bool) -> None:
    """Each column is encoded in one go, and then the columns are interleaved."""
    encoder = lru_cache(maxsize=100)(lambda key, left_out: EachOnce(partial(_member, key, left_out)))
    for block in blocks:
        count = len(block.batch)
        columns: list[list[str]] = []
        for name, cells, left_out in _members(block):
            key = f"{', ' if columns else '{'}{_inert(encode_basestring(name))}: "
            if name == "text" and set(map(type, cells)) == {str}:  # too varied to remember
                columns += [key] * count, _all_inert(list(map(encode_basestring, cells)))  # type: ignore[arg-type]
            else:
                columns.append(encoder(key, left_out)(cells))
        columns.append(["}\n"] * count)
        pieces = [""] * (count * len(columns))
        for at, column in enumerate(columns):
            pieces[at :: len(columns)] = column
        stream.write("".join(pieces).encode())
        if flush:
            stream.flush()


def _members(block: Block) -> Iterator[tuple[str, Column, object]]:
    """Each key with its values, and the value for which it is left out: the fields, then the input's own."""
    _, own, fields = block
    for name, cells in fields.items():
        yield name, cells, None if name in OPTIONAL else Absent.KEY
    taken = {*fields, *own, "gold"}
    for name, cells in own.items():
        if name not in fields and name != "gold":
            yield name, cells, Absent.KEY
            continue
        field = "gold" if name == "act" and "gold" not in own else name
        if field in FROM_INPUT and field in fields:
            if same_cells(cells, fields[field]):
                continue
            cells = list(map(_unless_repeated, cells, fields[field], strict=True))
        while name in taken:
            name = _OWN_PREFIX + name
        taken.add(name)
        yield name, cells, Absent.KEY


def _unless_repeated(cell: object, field: object) -> object:
    return Absent.KEY if cell == field or cell_text(cell).strip() == (field or "") else cell


def _member(key: str, left_out: object, value: object) -> str:
    if value is left_out:
        return ""
    if type(value) is str:
        return key + _inert(encode_basestring(value))
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return key + repr(value)
    return key + ("null" if value is None or type(value) is float else _inert(_encode(value)))


def _inert(text: str) -> str:
    if text.isascii() and "\x7f" not in text:
        return text
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _all_inert(texts: list[str]) -> list[str]:
    return texts if _inert(joined := "".join(texts)) == joined else list(map(_inert, texts))
