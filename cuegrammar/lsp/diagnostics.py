"""Errors, warnings and failing `test` lines, and their quick fixes: switch a rule off or on, or pin it."""

from collections.abc import Callable, Iterator

from lsprotocol import types
from lsprotocol.types import CodeAction, CodeActionKind, CodeActionParams, TextEdit, WorkspaceEdit

from corpora_adapters import printable
from cuegrammar.checking.examples import failures, run_tests
from cuegrammar.checking.lint import check
from cuegrammar.editing import edits
from cuegrammar.editing.lookup import EditError, read_line
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import content_of
from cuegrammar.syntax.printer import rule_text

Verb = Callable[[Document, Rule], Document]

_MOST_SHOWN = 1_000
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def diagnostics(buffer: Buffer) -> list[types.Diagnostic]:
    document = buffer.document
    failed = [each for each in run_tests(document).failures if each.line - 1 in buffer.meanings]
    errors_first = sorted([*check(document), *failed], key=lambda each: each.severity)
    return [
        types.Diagnostic(
            range=buffer.range(each.line - 1, each.column - 1, each.end_column - 1),
            message=printable(each.message) + (f"\nhint: {printable(each.hint)}" if each.hint else ""),
            severity=_SEVERITIES[each.severity],
            code=each.code,
            source="cuegrammar",
        )
        for each in errors_first[:_MOST_SHOWN]
    ]


def quick_fixes(buffer: Buffer, request: CodeActionParams) -> list[CodeAction]:
    row = request.range.start.line
    mended = [each for each in request.context.diagnostics if each.range.start.line == row] or None
    return [
        CodeAction(title, CodeActionKind.QuickFix, mended, edit=WorkspaceEdit({request.text_document.uri: [edit]}))
        for title, verb, target in _offers(buffer, row)
        if (edit := _edit(buffer, target, verb))
    ]


def _offers(buffer: Buffer, row: int) -> Iterator[tuple[str, Verb, int]]:
    """Each title, verb, and row to change: the cursor's, or those of the rules behind a failing test there."""
    if isinstance(test := buffer.meanings.get(row), Example):
        for _, trace in failures(buffer.tracer, [test]):
            wanted = next((match.rule for match in trace.matches if match.rule.act == test.act), None)
            if wanted and wanted.line and not test.negated:
                yield f"Pin line {wanted.line}: {rule_text(wanted)}", edits.pin, wanted.line - 1
            if trace.winner and (line := trace.winner.rule.line):
                yield f"Switch off line {line}: {rule_text(trace.winner.rule)}", edits.switch_off, line - 1
    elif buffer.line(row).split()[:1] == ["off"]:
        yield "Switch this rule on", edits.switch_on, row
    else:
        yield "Switch this rule off", edits.switch_off, row
        yield "Pin this rule", edits.pin, row


def _edit(buffer: Buffer, row: int, verb: Verb) -> TextEdit | None:
    """None if the line is no rule or would stay as it is. It is edited alone, so errors elsewhere do no harm."""
    try:
        alone = read_line(buffer.document, "_", buffer.line(row), "rule")
        changed = content_of(verb(alone, alone.ruleset.rules[0]).lines[-1])
    except EditError:
        return None
    return None if changed == buffer.line(row) else TextEdit(buffer.range(row), changed)
