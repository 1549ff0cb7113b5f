"""Compares two rule files, and what they make of a corpus."""

from itertools import tee

import attrs

from cuegrammar.comparing.diff import Difference, diff
from cuegrammar.comparing.impact import Cause, Impact, causes_of, compare
from cuegrammar.compile.tables import runnable
from cuegrammar.evaluation.fitting import CorpusSource, FittedCorpus
from cuegrammar.evaluation.running import Run, tag_corpus
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.syntax.document import Document


@attrs.frozen
class Comparison(Difference):
    """What differs between two files, and what that does to a corpus."""

    impact: Impact | None = None
    """With a corpus: the utterances that the two tag differently."""
    causes: tuple[Cause, ...] = attrs.field(default=(), repr=False)
    """The impact, split by the change behind each part."""


def compare_files(old: Document, new: Document, source: CorpusSource | None, run: Run) -> Comparison:
    difference = diff(old, new)
    comparison = Comparison(difference.settings, difference.rules, difference.tests)
    if source is None:
        return comparison
    before, after = (Tracer(runnable(each, run.strategy), run.strategy, run.min_confidence) for each in (old, new))
    with_all_acts = attrs.evolve(new.ruleset, declared=(*old.ruleset.acts, *new.ruleset.acts))
    first, second = tee(FittedCorpus(source, with_all_acts, run, "comparing"))
    impact = compare(
        tag_corpus(before.tagger, first, run.independent), tag_corpus(after.tagger, second, run.independent)
    )
    return attrs.evolve(comparison, impact=impact, causes=tuple(causes_of(impact, difference.rules, before, after)))
