"""A rule file as its exact lines, with what each says and what they mean together."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial

import attrs

from cuegrammar.model.ruleset import RuleSet
from cuegrammar.syntax.conditions import conditions_in
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.fields import lone_surrogate
from cuegrammar.syntax.hints import explain_misparse, seeming_keyword
from cuegrammar.syntax.limits import MAX_ERRORS, MAX_FILE_BYTES, MAX_LINE_CHARACTERS, MAX_LINES
from cuegrammar.syntax.parser import (
    BLANK,
    BROKEN,
    Statement,
    content_of,
    parse_line,
    parse_lines,
    spans_of,
    split_lines,
    typed_parts,
)
from cuegrammar.syntax.reader import Reader
from cuegrammar.syntax.versions import format_needed, with_format

BYTE_ORDER_MARK = "\ufeff"
UNNAMED = "<rules>"


@attrs.frozen(eq=False, repr=False)
class Document:
    """Line N of the file is `lines[N - 1]`, with its line end, and says `statements[N - 1]`."""

    name: str
    lines: tuple[str, ...]
    statements: tuple[Statement, ...]
    ruleset: RuleSet  # without the faulty lines
    errors: tuple[Diagnostic, ...]
    has_byte_order_mark: bool = False

    @classmethod
    def parse(cls, text: str, name: str = UNNAMED) -> Document:
        """Read a valid file, or raise `RuleFileError` with all its errors."""
        return cls.recover(text, name).valid()

    @classmethod
    def recover(cls, text: str, name: str = UNNAMED, earlier: Document | None = None) -> Document:
        """Read as much as is valid; the rest is in `errors`. Only a file past the limits on size raises.

        Lines that an `earlier` version has are not parsed again.
        """
        if len(text) > MAX_FILE_BYTES or max(text.count("\n"), text.count("\r")) > MAX_LINES:
            raise too_large(name)
        lines = split_lines(text.removeprefix(BYTE_ORDER_MARK))
        parsed = zip(earlier.lines, earlier.statements, strict=True) if earlier else ()
        known = {line: statement for line, statement in parsed if statement is not BROKEN}
        return _read(name, lines, _statements(name, lines, known), text.startswith(BYTE_ORDER_MARK))

    def valid(self) -> Document:
        if self.errors:
            raise RuleFileError(self.errors)
        return self

    def with_lines(self, lines: Iterable[str]) -> Document:
        """The valid document that has these lines instead. Only new lines are parsed.

        The `cues` line is raised if they need format 2, and lowered if the last need for it has gone.
        """
        new_lines = split_lines("".join(lines))
        statements = _statements(self.name, new_lines, dict(zip(self.lines, self.statements, strict=True)))
        needed = format_needed(statements)
        at = next((at for at, statement in enumerate(statements) if statement.kind == "version"), None)
        stated = None if at is None else statements[at].fields[1].lstrip("0")
        must_rise, may_fall = (stated, needed) == ("1", 2), (stated, needed) == ("2", 1)
        if at is not None and (must_rise or (may_fall and format_needed(self.statements) == 2)):
            new_lines[at] = with_format(new_lines[at], statements[at], needed)
            statements[at] = parse_line(new_lines[at])
        return _read(self.name, new_lines, statements, self.has_byte_order_mark).valid()

    @property
    def text(self) -> str:
        return BYTE_ORDER_MARK * self.has_byte_order_mark + "".join(self.lines)

    @property
    def line_end(self) -> str:
        """What new lines should end with: the same as the first line."""
        return self.lines[0][len(content_of(self.lines[0])) :] or "\n" if self.lines else "\n"

    def diagnose(self, line: int, problem: Diagnostic, field: int = 0) -> Diagnostic:
        """Place a problem at a field of a line."""
        return _at_field(self.name, self.lines, self.statements, line, problem, field)

    def warning(self, line: int | None, code: str, message: str, hint: str, at: str | int = 0) -> Diagnostic:
        """A warning about a valid line. `at` is a field's number, its terminal, or a condition's key."""
        line = line or 1
        statement, text = self.statements[line - 1], content_of(self.lines[line - 1])
        if at in statement.types:
            at = statement.types.index(at)
        elif isinstance(at, str):
            at = next((field for field, written in conditions_in(statement) if written.key == at), 0)
        start, end = spans_of(text, statement.fields[: at + 1])[-1]
        return Diagnostic(code, message, hint, self.name, line, start + 1, end + 1, text, "warning")


def too_large(name: str) -> RuleFileError:
    hint = f"the limits are {MAX_FILE_BYTES >> 20} MiB and {MAX_LINES:,} lines"
    return RuleFileError([Diagnostic("limit", "the file is too large", hint, name, 1, 1, 1, "")])


def _statements(name: str, lines: list[str], known: Mapping[str, Statement]) -> list[Statement]:
    if len(lines) > MAX_LINES:
        raise too_large(name)
    new = [line for line in dict.fromkeys(lines) if line not in known and not _unreadable(line)]
    parsed = {**known, **dict(zip(new, parse_lines(new), strict=True))}
    return [parsed.get(line, BROKEN) for line in lines]


def _read(name: str, lines: list[str], statements: list[Statement], has_byte_order_mark: bool) -> Document:
    reader = Reader(partial(_at_field, name, lines, statements))
    for number, statement in enumerate(statements, 1):
        if statement is BROKEN:
            line = lines[number - 1]
            problem = _unreadable(line) or explain_misparse(line)
            reader.errors.append(attrs.evolve(problem, file=name, line=number))
            reader.skip(number, seeming_keyword(line))
        elif statement.kind != BLANK.kind:
            reader.read(number, statement)
        if len(reader.errors) > MAX_ERRORS:
            break
    ruleset = reader.finish()
    return Document(
        name, tuple(lines), tuple(statements), ruleset, _worth_reporting(reader.errors), has_byte_order_mark
    )


def _worth_reporting(errors: list[Diagnostic]) -> tuple[Diagnostic, ...]:
    if newer := [error for error in errors if error.code == "newer-version"]:
        return tuple(newer)  # its other lines may be right
    errors.sort(key=lambda error: (error.line, error.column))
    if len(errors) > MAX_ERRORS:
        message = f"reading stopped here, after {MAX_ERRORS:,} errors"
        errors[MAX_ERRORS:] = [attrs.evolve(errors[MAX_ERRORS], code="limit", message=message, hint="")]
    return tuple(errors)


def _unreadable(line: str) -> Diagnostic | None:
    """Why a line is not even given to the parser, and in which columns."""
    if len(line) > MAX_LINE_CHARACTERS and len(content_of(line)) > MAX_LINE_CHARACTERS:
        too_long = Diagnostic("limit", "the line is too long", f"the limit is {MAX_LINE_CHARACTERS:,} characters")
        return too_long.at("", 0, content_of(line), 0, 1)
    if not line.isascii() and (surrogate := re.search("[\ud800-\udfff]", line)):
        return lone_surrogate().at("", 0, content_of(line), *surrogate.span())
    return None


def _at_field(
    name: str, lines: Sequence[str], statements: Sequence[Statement], number: int, problem: Diagnostic, field: int
) -> Diagnostic:
    line, statement = (lines[number - 1], statements[number - 1]) if lines else ("", BLANK)
    spans = _field_spans(line, statement)
    start, end = spans[field] if field < len(spans) else (0, 0)
    return problem.at(name, number, content_of(line), start, end)


@lru_cache(maxsize=1)  # one long line may have many faults
def _field_spans(line: str, statement: Statement) -> list[tuple[int, int]]:
    return [] if _unreadable(line) else spans_of(line, (text for _, text in typed_parts(line, statement)))
