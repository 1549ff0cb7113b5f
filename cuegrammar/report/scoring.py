"""Scores a rule file on a corpus, and makes the page if it is wanted."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

import attrs

from corpora_adapters import Batch
from cuegrammar.compile.tables import compile_tagger, runnable
from cuegrammar.evaluation import fingerprint
from cuegrammar.evaluation.fitting import FittedCorpus
from cuegrammar.evaluation.running import Run, tag_batches, tag_corpus
from cuegrammar.evaluation.scores import Scores, score, score_batches
from cuegrammar.syntax.document import Document


def evaluate(document: Document, corpus: FittedCorpus, run: Run, html: bool = False) -> Scores:
    ruleset = runnable(document, run.strategy)
    seen = fingerprint.Fingerprint() if fingerprint.KEY in ruleset.meta else None
    batches = _adding_to(seen, corpus.batches()) if seen else corpus.batches()
    if html:
        from cuegrammar.evaluation.trace import Tracer
        from cuegrammar.report.findings import Findings

        tracer = Tracer(ruleset, run.strategy, run.min_confidence)
        findings = Findings(document, tracer)
        rows = tag_corpus(tracer.tagger, chain.from_iterable(batches), run.independent)
        scores = score(((row.utterance, row.result.act) for row in findings.watch(rows)), run.independent)
    else:
        tagger = compile_tagger(ruleset, run.strategy, run.min_confidence)
        scores = score_batches(tag_batches(tagger, batches, run.independent), run.independent)
    scores = attrs.evolve(scores, is_training_data=seen.overlaps(ruleset.meta) if seen else None)
    if warning := _training_warning(scores, ruleset.meta):
        corpus.note(warning)
    return attrs.evolve(scores, html=findings.page(scores, corpus.names, warning)) if html else scores


def _adding_to(seen: fingerprint.Fingerprint, batches: Iterable[Batch]) -> Iterator[Batch]:
    for batch in batches:
        for utterance in batch:
            seen.add(utterance)
        yield batch


def _training_warning(scores: Scores, meta: Mapping[str, str]) -> str:
    consequence = "the scores are higher than new talk would get"
    if scores.is_training_data:
        return f"this is the file's own training data, wholly or in part, so {consequence}"
    size = f"{scores.utterances:,} labelled utterances in {scores.dialogues:,} dialogues"
    if scores.is_training_data is None and meta.get("corpus") == size:  # all that a file with no fingerprint records
        return f"the file's own training data also had {size}; if these are they, {consequence}"
    return ""
