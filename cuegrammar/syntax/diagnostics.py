"""Errors and warnings about a rule file, as data."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

import attrs

from cuegrammar.runtime.errors import CuegrammarError

_SHOWN_WIDTH = 120
_MOST_SHOWN = 100


@attrs.frozen
class Diagnostic:
    """Lines and columns count from 1, in characters; `end_column` is the first column past the fault."""

    code: str
    message: str
    hint: str
    file: str
    line: int
    column: int
    end_column: int
    text: str  # the line as written
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        skipped = max(0, self.column - _SHOWN_WIDTH + 40) if len(self.text) > _SHOWN_WIDTH else 0
        shown = self.text[skipped : skipped + _SHOWN_WIDTH].replace("\t", " ")
        carets = "^" * max(1, min(self.end_column - skipped, len(shown) + 1) - (self.column - skipped))
        lines = [f"{self.file}:{self.line}:{self.column}: {self.severity} [{self.code}] {self.message}"]
        if shown.strip():
            lines += [f"    {shown}", "    " + " " * (self.column - 1 - skipped) + carets]
        if self.hint:
            lines.append(f"    hint: {self.hint}")
        return "\n".join("".join(each if each.isprintable() else "\ufffd" for each in line) for line in lines)


class RuleFileError(CuegrammarError):
    """Every error of a rule file, in `diagnostics`."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        codes = [each.code for each in self.diagnostics]
        if len(codes) > 10 and {"unknown-statement", "missing-default"} <= set(codes[:2]):
            return (
                f"{self.diagnostics[0]}\n... and {len(codes) - 1:,} more. Is this a rule file? One starts with `cues 1`"
            )
        shown, rest = self.diagnostics[:_MOST_SHOWN], len(self.diagnostics) - _MOST_SHOWN
        return "\n".join(map(str, shown)) + (f"\n... and {rest:,} more" if rest > 0 else "")


@attrs.define
class Fault(Exception):
    """What is wrong with a statement, before the document gives it a place."""

    code: str
    message: str
    hint: str = ""
    field: int = 0  # which of the statement's fields is at fault


def brief(text: str) -> str:
    """Users' text, cut to fit a message."""
    return text if len(text) <= 60 else text[:57] + "..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the closest known word, or nothing."""
    by_folded = {each.casefold(): each for each in known}
    close = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.7)
    return f"did you mean {by_folded[close[0]]}?" if close else ""
