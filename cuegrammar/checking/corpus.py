"""Warnings that take a corpus: counts that it does not bear out, and rules that it never uses."""

from collections import Counter
from collections.abc import Iterable, Iterator

from corpora_adapters.advice import option
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.utterance import Utterance, is_given
from cuegrammar.syntax.diagnostics import Diagnostic
from cuegrammar.syntax.document import Document


def corpus_warnings(
    document: Document, tracer: Tracer, corpus: Iterable[Utterance], independent: bool = False
) -> Iterator[Diagnostic]:
    matched: Counter[int | None] = Counter()
    labelled: Counter[int | None] = Counter()
    agreed: Counter[int | None] = Counter()
    decided: set[int | None] = set()
    has_labels = False
    for row in tag_corpus(tracer.tagger, corpus, independent):
        if is_given(row.utterance):
            continue
        rules, act = tracer.contest(tracer.reread(row)).rules, row.utterance.act
        lines = [rule.line for rule in rules]
        matched.update(lines)
        decided.add(row.result.line)
        if act is not None:
            has_labels = True
            labelled.update(lines)
            agreed.update(rule.line for rule in rules if rule.act == act)
    for rule in tracer.ruleset.live_rules:
        line, hint = rule.line, "if this corpus is typical, the line can go"
        if not matched[line]:
            yield document.warning(line, "never-fires", "this rule matches no utterance of the corpus", hint)
            continue
        if line not in decided and (rule.pinned or tracer.strategy != "vote"):
            message = f"this rule matches {matched[line]:,} of the corpus's utterances, and decides none"
            yield document.warning(line, "never-fires", message, hint)
        counted = agreed[line], labelled[line]
        if has_labels and rule.total and not rule.condition("after") and counted != (rule.count, rule.total):
            hint = f"update with {option('refit', True)} renews it" if rule.learned else "correct or remove it"
            yield document.warning(line, "stale-count", "the corpus gives {}/{}".format(*counted), hint, "COUNT")
