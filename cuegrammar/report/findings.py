"""Runs rules over a corpus once, and keeps all that the page shows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cuegrammar.evaluation.coverage import CoverageCurve
from cuegrammar.evaluation.running import Tagged, tag_corpus
from cuegrammar.evaluation.scores import score
from cuegrammar.evaluation.spans import written_span
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance, is_scored, place_of

Decider = int | str
"""A rule's line, or the act of a default."""

_MOST_AROUND_CUE = 400  # characters on each side


class Misread(NamedTuple):
    """A labelled utterance that got another act, or none."""

    label: str
    tag: str | None
    decider: Decider
    rival: int | None  # the line of the best matching rule for the label, if that is not the decider
    confidence: float
    excerpt: tuple[str, str, str]  # before the deciding cue, the cue, after it
    role: str | None
    after: str | None
    place: str


class Findings:
    def __init__(
        self,
        ruleset: RuleSet,
        corpus: Iterable[Utterance],
        strategy: str | None = None,
        min_confidence: float = 0.0,
        independent: bool = False,
    ) -> None:
        self._tracer = Tracer(ruleset, strategy)  # never abstains, so that the curve covers every threshold
        self.ruleset, self.strategy, self.min_confidence = ruleset, self._tracer.strategy, min_confidence
        self.wins: Counter[Decider] = Counter()
        self.misreads: list[Misread] = []
        self.curve = CoverageCurve()
        self.scores = score(self._recording(tag_corpus(self._tracer.tagger, corpus, independent)))

    def _recording(self, rows: Iterable[Tagged[Any]]) -> Iterator[Tagged[Any]]:
        """The scored rows, with the minimum confidence applied."""
        for row in rows:
            if not is_scored(row.utterance):
                continue
            label, decided = row.utterance.act, row.result
            decider = decided.line or decided.act or ""
            self.curve.add(decided.confidence, decided.act == label)
            if self.min_confidence:
                row = row._replace(result=decided.at_least(self.min_confidence))
            if row.result.act is not None:
                self.wins[decider] += 1
            if row.result.act != label:
                self.misreads.append(self._misread(row, decider))
            yield row

    def _misread(self, row: Tagged[Any], decider: Decider) -> Misread:
        trace, label, text = self._tracer.retrace(row), row.utterance.act, row.utterance.text
        rival = next((match.rule.line for match in trace.matches if match.rule.act == label), None)
        span = written_span(text, trace.winner.start, trace.winner.end) if trace.winner else (0, 0)
        return Misread(
            label,
            row.result.act,
            decider,
            None if rival == decider else rival,
            row.result.confidence,
            _excerpt(text, *span),
            trace.role,
            row.after,
            place_of(row.utterance),
        )


def _excerpt(text: str, start: int, end: int) -> tuple[str, str, str]:
    first, last = max(0, start - _MOST_AROUND_CUE), end + _MOST_AROUND_CUE
    return "…" * (first > 0) + text[first:start], text[start:end], text[end:last] + "…" * (last < len(text))
