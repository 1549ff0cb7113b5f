"""Warnings about a valid file that probably does not do what its author meant. docs/editing.md lists the codes."""

from collections.abc import Iterable

from cuegrammar.checking.corpus import corpus_warnings
from cuegrammar.checking.rivals import rivalries
from cuegrammar.checking.single_lines import flaws
from cuegrammar.compile.tables import checked_strategy, runnable
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.utterance import Utterance
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.document import Document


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
    warnings = [*flaws(document, strategy), *rivalries(document, strategy)]
    try:
        ruleset = runnable(document.valid(), strategy)
    except RuleFileError as refusal:
        errors = refusal.diagnostics
    else:
        errors = ()
        if corpus is not None:
            warnings += corpus_warnings(document, Tracer(ruleset, strategy), corpus, independent)
    return sorted([*errors, *warnings], key=lambda each: (each.line, each.column))
