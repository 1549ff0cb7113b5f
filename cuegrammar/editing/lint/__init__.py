"""Warnings about a valid file that probably does not do what its author meant. docs/editing.md lists the codes."""

from cuegrammar.editing.lint.finding import Finding
from cuegrammar.editing.lint.rivals import rivalries
from cuegrammar.editing.lint.single_lines import flaws
from cuegrammar.model.pauses import no_garbage_collection
from cuegrammar.syntax.diagnostics import Diagnostic
from cuegrammar.syntax.document import Document


def findings(document: Document, strategy: str | None = None) -> list[Finding]:
    """The warnings, not yet placed at their columns."""
    strategy = strategy or document.ruleset.strategy
    with no_garbage_collection():
        return [*flaws(document, strategy), *rivalries(document.ruleset, strategy)]


def check(document: Document, strategy: str | None = None) -> list[Diagnostic]:
    """The errors of a document from `Document.recover`, and the warnings about its valid lines, in the file's order."""
    with no_garbage_collection():
        warnings = [finding.placed(document) for finding in findings(document, strategy)]
    return sorted([*document.errors, *warnings], key=lambda each: (each.line, each.column))
