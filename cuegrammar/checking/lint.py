"""Warnings about a valid file that probably does not do what its author meant. docs/editing.md lists the codes."""

from collections.abc import Iterable

from cuegrammar.checking.corpus import corpus_findings
from cuegrammar.checking.finding import Finding
from cuegrammar.checking.rivals import rivalries
from cuegrammar.checking.single_lines import flaws
from cuegrammar.compile.tables import checked_strategy, runnable
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.utterance import Utterance
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.document import Document


def findings(document: Document, strategy: str | None = None) -> list[Finding]:
    """The warnings, not yet placed at their columns."""
    strategy = strategy or document.ruleset.strategy
    return [*flaws(document, strategy), *rivalries(document.ruleset, strategy)]


def check(
    document: Document,
    strategy: str | None = None,
    corpus: Iterable[Utterance] | None = None,
    independent: bool = False,
) -> list[Diagnostic]:
    """The errors of a document from `Document.recover`, and the warnings about its valid lines, in the file's order.

    If there is no error, a corpus adds the counts that it does not bear out and the rules that it never uses.
    """
    strategy = checked_strategy(strategy or document.ruleset.strategy)
    found = findings(document, strategy)
    try:
        ruleset = runnable(document.valid(), strategy)
    except RuleFileError as refusal:
        errors = refusal.diagnostics
    else:
        errors = ()
        if corpus is not None:
            found += corpus_findings(Tracer(ruleset, strategy), corpus, independent)
    warnings = [finding.placed(document) for finding in found]
    return sorted([*errors, *warnings], key=lambda each: (each.line, each.column))
