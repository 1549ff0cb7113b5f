"""Warnings about a valid file that probably does not do what its author meant. docs/editing.md lists the codes."""

from cuegrammar.checking.finding import Finding
from cuegrammar.checking.rivals import rivalries
from cuegrammar.checking.single_lines import flaws
from cuegrammar.syntax.diagnostics import Diagnostic
from cuegrammar.syntax.document import Document


def findings(document: Document, strategy: str | None = None) -> list[Finding]:
    """The warnings, not yet placed at their columns."""
    strategy = strategy or document.ruleset.strategy
    return [*flaws(document, strategy), *rivalries(document.ruleset, strategy)]


def check(document: Document, strategy: str | None = None) -> list[Diagnostic]:
    """The errors of a document from `Document.recover`, and the warnings about its valid lines, in the file's order."""
    warnings = [finding.placed(document) for finding in findings(document, strategy)]
    return sorted([*document.errors, *warnings], key=lambda each: (each.line, each.column))
