"""Summarises a corpus, and makes the page if it is wanted: the summary's charts, and every utterance with its act."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import attrs

from cuegrammar.compile.tables import compile_tagger, runnable
from cuegrammar.evaluation.fitting import FittedCorpus
from cuegrammar.evaluation.running import Run, Tagged, tag_corpus
from cuegrammar.evaluation.spans import PhraseFinder
from cuegrammar.evaluation.summary import Names, Summary, Tally, summary_of
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.rule import Rule
from cuegrammar.model.utterance import role_of
from cuegrammar.report.quoting import WrittenRule, marked, written_rule
from cuegrammar.syntax.document import Document


def summarise(document: Document, corpus: FittedCorpus, run: Run, html: bool = False) -> Summary:
    ruleset = runnable(document, run.strategy)
    if not html:
        tagger = compile_tagger(ruleset, run.strategy, run.min_confidence)
        return summary_of(tag_corpus(tagger, corpus, run.independent))
    tracer = Tracer(ruleset, run.strategy, run.min_confidence)
    transcript = Transcript(document, tracer)
    summary = summary_of(transcript.watch(tag_corpus(tracer.tagger, corpus, run.independent)))
    return attrs.evolve(summary, html=transcript.page(summary, corpus.names))


class Said(NamedTuple):
    text: tuple[str, ...]  # marked
    act: str
    cues: tuple[int | None, ...] | None  # their lines; None if the act is given
    speaker: str
    role: str
    dialogue: str
    opens: bool  # whether it follows nothing
    start: int | None  # in seconds


class Transcript:
    def __init__(self, document: Document, tracer: Tracer) -> None:
        self._document, self._tracer = document, tracer
        self._rules = {rule.line: rule for rule in tracer.ruleset.live_rules}
        self._said: list[Said] = []

    def watch(self, rows: Iterable[Tagged[Any]]) -> Iterator[Tagged[Any]]:
        """Pass the rows of `tag_corpus` on, taking note of each."""
        finder, speakers, roles = PhraseFinder(self._tracer.ruleset), Names(), Names()
        for row in rows:
            said, cues = row.utterance, self._cues(row)
            self._said.append(
                Said(
                    marked(said.text, cues, finder),
                    row.result.act or "",
                    None if row.result.source == "given" else tuple([rule.line for rule in cues]),
                    speakers[said.speaker],
                    roles[role_of(said)],
                    said.dialogue or "",
                    row.after is None,
                    None if said.start is None else int(said.start),
                )
            )
            yield row

    def page(self, summary: Summary, corpus_names: Iterable[str]) -> str:
        from cuegrammar.report.page import by_column, render_page

        cited = {line for said in self._said for line in said.cues or ()}
        rules = [written_rule(rule, self._document) for line, rule in self._rules.items() if line in cited]
        has_roles = summary.roles.keys() != summary.speakers.keys()
        groups = {"speaker": summary.speakers, "role": summary.roles if has_roles else {}}
        groups |= {"dialogue": summary.dialogues, "after": summary.after}
        data = {
            "acts": [{"name": act, **tally.as_json()} for act, tally in summary.acts.items()],
            "groups": {field: by_column(_GROUP_COLUMNS, _group_rows(tallies)) for field, tallies in groups.items()},
            "rules": by_column(WrittenRule._fields, rules),
            "said": by_column(Said._fields, self._said),
        }
        return render_page(
            "summary.html",
            ("transcript.js", "summary.js"),
            data,
            tracer=self._tracer,
            rules_name=self._document.name,
            corpus_names=corpus_names,
            summary=summary,
            has_roles=has_roles,
        )

    def _cues(self, row: Tagged[Any]) -> list[Rule]:
        if self._tracer.strategy == "vote" and row.result.source != "given":
            return self._tracer.contest(self._tracer.reread(row)).cues()
        return [self._rules[line]] if (line := row.result.line) else []


_GROUP_COLUMNS = ("name", "utterances", "share", "word_share", "time_share", "default_share", "acts")


def _group_rows(tallies: Mapping[str, Tally]) -> list[tuple[Any, ...]]:
    def acts(tally: Tally) -> tuple[tuple[Any, ...], ...]:
        return tuple((act, part.utterances, part.words, part.seconds) for act, part in tally.acts.items())

    return [
        (name, each.utterances, each.share, each.word_share, each.time_share, each.default_share, acts(each))
        for name, each in tallies.items()
    ]
