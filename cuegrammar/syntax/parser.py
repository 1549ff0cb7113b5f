"""Cuts lines into statements and fields with Lark. `grammars/cues.lark` is the only definition of the syntax."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from cuegrammar.syntax.limits import MAX_ERRORS, MAX_LINE_CHARACTERS
from cuegrammar.syntax.resources import grammar_file


class Statement(NamedTuple):
    """A parsed line. It does not depend on the line's place, so an edit reuses those of untouched lines."""

    kind: str  # the grammar's name for it, or "blank" (a comment alone too), or "broken"
    types: tuple[str, ...] = ()  # each field's terminal
    fields: tuple[str, ...] = ()  # as written
    comment: str | None = None  # with its `#`


KEYWORDS = (
    "cues",
    "strategy",
    "smoothing",
    "default",
    "alias",
    "ignore",
    "order",
    "meta",
    "act",
    "test",
    "not",
    "off",
    "any",
)
BLANK, BROKEN = Statement("blank"), Statement("broken")


def _statement_of(kind: str) -> Callable[[Any, list[Token]], Statement]:
    shared_types: dict[tuple[str, ...], tuple[str, ...]] = {}

    def build(_: Any, tokens: list[Token]) -> Statement:
        types = tuple([token.type for token in tokens])
        if len(types) < 8:
            types = shared_types.setdefault(types, types)
        return Statement(kind, types, tuple([token.value for token in tokens]))

    return build


class _Statements(Transformer[Token, list[Statement]]):
    version, strategy, smoothing, default, alias, ignore, order, meta, act, rule, test = map(
        _statement_of,
        ("version", "strategy", "smoothing", "default", "alias", "ignore", "order", "meta", "act", "rule", "test"),
    )

    def start(self, lines: list[Statement]) -> list[Statement]:
        return lines

    def line(self, parts: list[Any]) -> Statement:
        statement: Statement = parts[0] if parts and isinstance(parts[0], Statement) else BLANK
        return statement._replace(comment=parts[-1].value) if parts and isinstance(parts[-1], Token) else statement


def grammar_text() -> str:
    return grammar_file("cues.lark").read_text(encoding="utf-8")


@cache
def _lark() -> Lark:
    # No two terminals collide, as a test shows, so their priorities mean nothing. With equal ones, Lark would look for
    # collisions at every start wherever interegular is installed, which takes six times as long as all the rest.
    priorities = count()
    return Lark(
        grammar_text(),
        parser="lalr",
        transformer=_Statements(),
        maybe_placeholders=False,
        edit_terminals=lambda terminal: setattr(terminal, "priority", next(priorities)),
    )


def split_lines(text: str) -> list[str]:
    """The lines with their line ends. Unlike `str.splitlines`, only LF, CRLF and CR end one."""
    return re.findall(r"[^\r\n]+(?:\r\n?|\n|\Z)|\r\n?|\n", text)


def content_of(line: str) -> str:
    """A line without its line end."""
    return line.rstrip("\r\n")


def parse_lines(lines: Sequence[str]) -> list[Statement]:
    """One statement a line. A line that does not parse is BROKEN and spoils no other.

    Once there are more broken lines than are ever reported, the rest are taken for broken too.
    """
    statements: list[Statement] = []
    broken = 0
    for first in range(0, len(lines), 500):
        batch = lines[first : first + 500]
        try:
            statements += _parse("\n".join(map(content_of, batch)))
        except UnexpectedInput:
            statements += map(parse_line, batch)
            broken += statements[first:].count(BROKEN)
            if broken > MAX_ERRORS:
                break
    return statements + [BROKEN] * (len(lines) - len(statements))


def parse_line(line: str) -> Statement:
    try:
        return _parse(content_of(line))[0]
    except UnexpectedInput:
        return BROKEN


def _parse(text: str) -> list[Statement]:
    return _lark().parse(text)  # type: ignore[return-value]


def typed_parts(line: str, statement: Statement) -> list[tuple[str, str]]:
    """The terminal and text of each field, then of any comment; of a broken line, those before the fault."""
    if statement.kind == "broken":
        return [(token.type, token.value) for token in lex_line(line[:MAX_LINE_CHARACTERS]).tokens]
    comment = [("COMMENT", statement.comment)] if statement.comment else []
    return [*zip(statement.types, statement.fields, strict=True), *comment]


def spans_of(line: str, parts: Iterable[str]) -> list[tuple[int, int]]:
    """Where each of a line's parts starts and ends. Only blanks and commas may lie between them."""
    spans, end = [], 0
    for part in parts:
        start = line.index(part, end)
        end = start + len(part)
        spans.append((start, end))
    return spans


class Lexed(NamedTuple):
    tokens: list[Token]  # the fields and the comment, with their positions, as far as the line is valid
    expected: frozenset[str]  # the terminals that could follow them


def lex_line(line: str) -> Lexed:
    """Read a line that may be broken or unfinished, as far as it goes."""
    parser: Any = _lark().parse_interactive(content_of(line))
    tokens: list[Token] = []
    with suppress(UnexpectedInput):
        for token in parser.iter_parse():  # which gives each token before the parser takes it
            if token.type not in parser.choices():
                break
            tokens.append(token)
    return Lexed(tokens, frozenset(name for name in parser.choices() if name.isupper()))


def split_list(text: str) -> list[str]:
    """The items of a parsed comma-separated list of names or phrases, as written."""
    return re.findall(r'"(?:[^"\\]|\\.)*+"|[^,]+', text) if '"' in text else text.split(",")
