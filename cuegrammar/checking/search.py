"""Tries a phrase on a corpus, with or without labels, before or after it becomes a rule."""

import attrs

from cuegrammar.compile.tables import compile_tagger, runnable
from cuegrammar.editing.lookup import find, read_line
from cuegrammar.evaluation.evidence import Evidence, evidence_for
from cuegrammar.evaluation.fitting import FittedCorpus
from cuegrammar.evaluation.running import Run, TaggedUtterance, tag_corpus
from cuegrammar.model.rule import Rule
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import phrase_text, string_field


@attrs.frozen
class Search:
    """What `edit find --corpus` shows."""

    phrase: Rule | None
    """The phrase as a rule would hold it, after aliases; None if none was given. Its act means nothing."""
    matched: tuple[TaggedUtterance, ...] = attrs.field(repr=False)
    """The utterances that it matches, each with the result that the file gives it now."""
    rules: tuple[Evidence, ...]
    """Each rule whose pattern holds its words, `off` lines too, with what that matches."""


def search(document: Document, phrase: str, act: str | None, corpus: FittedCorpus, run: Run) -> Search:
    ruleset, wanted = runnable(document, run.strategy), _as_rule(document, str(phrase))
    rules = find(document, phrase_text(wanted.pattern.tokens) if wanted else "", act)
    if wanted and not wanted.pattern.tokens:  # which every pattern holds
        rules = [rule for rule in rules if rule.pattern == wanted.pattern]
    rows = tag_corpus(compile_tagger(ruleset, run.strategy, run.min_confidence), corpus, run.independent)
    found = evidence_for([*rules, wanted] if wanted else rules, ruleset, rows)
    return Search(wanted, found[-1].matched if wanted else (), tuple(found[: len(rules)]))


def _as_rule(document: Document, phrase: str) -> Rule | None:
    """Plain words, or a rule as it is written, with anchors and conditions."""
    if not (phrase := phrase.strip()):
        return None
    is_written = phrase.startswith(('"', '^"')) or (phrase.startswith("any ") and "=" in phrase)
    return read_line(document, "_", phrase if is_written else string_field(phrase), "rule").ruleset.rules[0]
