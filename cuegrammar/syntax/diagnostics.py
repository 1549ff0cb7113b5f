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
    """A problem with a rule file, and its place.

    Lines and columns count from 1, in characters; `end_column` is the first column past the fault. The place is
    empty only while a single field is being read, apart from its file.
    """

    code: str
    message: str
    hint: str = ""
    file: str = ""
    line: int = 0
    column: int = 0
    end_column: int = 0
    text: str = ""  # the line as written
    severity: Literal["error", "warning"] = "error"

    def at(self, file: str, line: int, text: str, start: int, end: int) -> Diagnostic:
        """The same problem at `text[start:end]`."""
        return Diagnostic(self.code, self.message, self.hint, file, line, start + 1, end + 1, text, self.severity)

    def __str__(self) -> str:
        if not self.line:
            return self.message + f"\n    hint: {self.hint}" * bool(self.hint)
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


def invalid(code: str, message: str, hint: str = "") -> RuleFileError:
    """The error for a field that the format forbids. Whoever reads the file gives it its place."""
    return RuleFileError([Diagnostic(code, message, hint)])


def brief(text: str) -> str:
    """Users' text, cut to fit a message."""
    return text if len(text) <= 60 else text[:57] + "..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the closest known word, or nothing."""
    by_folded = {each.casefold(): each for each in known}
    close = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.7)
    return f"did you mean {by_folded[close[0]]}?" if close else ""
