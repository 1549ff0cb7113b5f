"""A symbol for each `act` block."""

from collections import Counter
from itertools import pairwise

from lsprotocol.types import DocumentSymbol, Range, SymbolKind

from corpora_adapters import printable
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.pieces import pieces_of


def outline(buffer: Buffer) -> list[DocumentSymbol]:
    kinds = [statement.kind for statement in buffer.document.statements]
    headings = [row for row, kind in enumerate(kinds) if kind == "act"]
    symbols = []
    for first, stop in pairwise([*headings, len(kinds)]):
        last = next(row for row in reversed(range(first, stop)) if kinds[row] != "blank")
        name, counts = pieces_of(buffer.document, first)[1], Counter(kinds[first:stop])
        symbols.append(
            DocumentSymbol(
                name=printable(name.text),
                detail=", ".join(f"{n:,} {kind}{'s' * (n > 1)}" for kind in ("rule", "test") if (n := counts[kind])),
                kind=SymbolKind.Class,
                range=Range(buffer.range(first).start, buffer.range(last).end),
                selection_range=buffer.range(first, name.start, name.end),
            )
        )
    return symbols
