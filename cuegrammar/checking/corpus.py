"""Warnings that take a corpus: counts that it does not bear out, and rules that it never uses."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cuegrammar.checking.finding import Finding
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.utterance import Utterance, is_given


def corpus_findings(tracer: Tracer, corpus: Iterable[Utterance], independent: bool = False) -> Iterator[Finding]:
    matched: Counter[int | None] = Counter()
    labelled: Counter[int | None] = Counter()
    agreed: Counter[int | None] = Counter()
    decided: set[int | None] = set()
    has_labels = False
    for row in tag_corpus(tracer.tagger, corpus, independent):
        if is_given(row.utterance):
            continue
        trace, act = tracer.retrace(row), row.utterance.act
        lines = [match.rule.line for match in trace.matches]
        matched.update(lines)
        decided.add(trace.result.line)
        if act is not None:
            has_labels = True
            labelled.update(lines)
            agreed.update(match.rule.line for match in trace.matches if match.rule.act == act)
    for rule in tracer.ruleset.live_rules:
        line, hint = rule.line, "if this corpus is typical, the line can go"
        if not matched[line]:
            yield Finding(line, "never-fires", "this rule matches no utterance of the corpus", hint)
            continue
        if line not in decided and (rule.pinned or tracer.strategy != "vote"):
            message = f"this rule matches {matched[line]:,} of the corpus's utterances, and decides none"
            yield Finding(line, "never-fires", message, hint)
        counted = agreed[line], labelled[line]
        if has_labels and rule.total and not rule.condition("after") and counted != (rule.count, rule.total):
            hint = "update --refit renews the numbers of learned lines" if rule.learned else "correct or remove it"
            yield Finding(line, "stale-count", "the corpus gives {}/{}".format(*counted), hint, "COUNT")
