"""Scores a rule file on a corpus, and makes the page if it is wanted."""

from collections.abc import Mapping

import attrs

from cuegrammar.compile.tables import compile_tagger, runnable
from cuegrammar.evaluation import fingerprint
from cuegrammar.evaluation.fitting import FittedCorpus
from cuegrammar.evaluation.running import Run, tag_corpus
from cuegrammar.evaluation.scores import Scores, score
from cuegrammar.syntax.document import Document


def evaluate(document: Document, corpus: FittedCorpus, run: Run, html: bool = False) -> Scores:
    ruleset, seen = runnable(document, run.strategy), fingerprint.Fingerprint()
    can_tell = fingerprint.KEY in ruleset.meta
    utterances = seen.watch(corpus) if can_tell else corpus
    if html:
        from cuegrammar.evaluation.trace import Tracer
        from cuegrammar.report.findings import Findings

        tracer = Tracer(ruleset, run.strategy, run.min_confidence)
        findings = Findings(document, tracer)
        rows = findings.watch(tag_corpus(tracer.tagger, utterances, run.independent))
    else:
        rows = tag_corpus(compile_tagger(ruleset, run.strategy, run.min_confidence), utterances, run.independent)
    scores = attrs.evolve(score(rows), is_training_data=seen.overlaps(ruleset.meta) if can_tell else None)
    if warning := _training_warning(scores, ruleset.meta):
        corpus.note(warning)
    return attrs.evolve(scores, html=findings.page(scores, corpus.names, warning)) if html else scores


def _training_warning(scores: Scores, meta: Mapping[str, str]) -> str:
    consequence = "the scores are higher than new talk would get"
    if scores.is_training_data:
        return f"this is the file's own training data, wholly or in part, so {consequence}"
    size = f"{scores.utterances:,} labelled utterances in {scores.dialogues:,} dialogues"
    if scores.is_training_data is None and meta.get("corpus") == size:  # all that a file with no fingerprint records
        return f"the file's own training data also had {size}; if these are they, {consequence}"
    return ""
