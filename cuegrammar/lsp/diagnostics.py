"""Errors, warnings and failing `test` lines."""

from lsprotocol import types

from corpora_adapters import printable
from cuegrammar.checking.examples import run_examples
from cuegrammar.checking.lint import check
from cuegrammar.lsp.buffer import Buffer

_MOST_SHOWN = 1_000
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def diagnostics(buffer: Buffer) -> list[types.Diagnostic]:
    document = buffer.document
    failed = [each for each in run_examples(document) if each.line - 1 in buffer.meanings]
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
