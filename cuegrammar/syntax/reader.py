"""Builds the model from a file's statements, and finds the errors that the grammar cannot."""

from cuegrammar.model.ruleset import RuleSet
from cuegrammar.syntax.blocks import Blocks
from cuegrammar.syntax.cursor import Cursor, Diagnose
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.header import Header
from cuegrammar.syntax.parser import Statement
from cuegrammar.syntax.versions import addition_in


class Reader:
    """Takes statements in the file's order. A faulty statement is reported and left out of the model."""

    def __init__(self, diagnose: Diagnose) -> None:
        self._cursor = cursor = Cursor(diagnose)
        self._header = header = Header(cursor)
        self._blocks = blocks = Blocks(cursor, header)
        self.errors = cursor.errors
        self._settings = {
            "strategy": header.read_strategy,
            "smoothing": header.read_smoothing,
            "ignore": header.read_ignore,
            "default": header.read_default,
            "alias": header.read_alias,
            "order": header.read_order,
            "meta": header.read_meta,
        }
        self._entries = {"rule": blocks.read_rule, "test": blocks.read_test}
        self._readers = {"version": header.read_version, "act": blocks.read_act, **self._settings, **self._entries}

    def read(self, line: int, statement: Statement) -> None:
        cursor, kind = self._cursor, statement.kind
        is_first = not cursor.line
        cursor.line, cursor.statement = line, statement
        if is_first and kind != "version":
            cursor.report("missing-version", "a rule file starts with its format", "put `cues 1` above this")
        if self._blocks.act and kind in self._settings:
            cursor.report("late-setting", f"{kind} belongs in the header", "move it above the first act")
        try:
            if not self._blocks.act and kind in self._entries:
                raise cursor.refusal("outside-act", f"this {kind} is under no act", "put an `act NAME` line above it")
            self._readers[kind](statement.fields)
        except RuleFileError as refusal:
            cursor.errors += refusal.diagnostics
        if self._header.version == 1 and (addition := addition_in(statement)):
            hint = f"change line {self._header.version_line} to `cues 2`"
            cursor.report("needs-version", f"{addition.name} needs format 2", hint, addition.field)

    def skip(self, line: int, keyword: str) -> None:
        """Pass over a line that did not parse, so that its absence is not reported too."""
        self._cursor.line = line
        if keyword == "act":
            self._blocks.open(None)
        elif keyword == "default":
            self._header.defaults.setdefault(None, "")

    def finish(self) -> RuleSet:
        header, blocks, diagnose = self._header, self._blocks, self._cursor.diagnose
        if not self._cursor.line:
            empty = Diagnostic("missing-version", "the file has no statements", "start it with `cues 1`")
            self.errors.append(diagnose(1, empty, 0))
        if None not in header.defaults:
            hint = "add `default ACT` to the header: the act to give when no rule matches"
            missing = Diagnostic("missing-default", "there is no default act for all speakers", hint)
            self.errors.append(diagnose(header.version_line, missing, 0))
        return RuleSet(
            strategy=header.strategy,
            defaults={None: "", **header.defaults},
            smoothing=header.smoothing,
            aliases=tuple(header.aliases),
            ignored=tuple(header.ignored),
            orders=header.orders,
            meta=header.meta,
            declared=tuple(blocks.declared),
            rules=tuple(blocks.rules),
            tests=tuple(blocks.tests),
        )
