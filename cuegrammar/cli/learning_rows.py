"""Reads the corpus from which a command learns on top of a rule file."""

from collections.abc import Sequence

from corpora_adapters import Utterance
from cuegrammar.cli.options import Reading, Running
from cuegrammar.cli.suitability import SuitedCorpus
from cuegrammar.model.ruleset import RuleSet


def rows_to_learn_from(sources: Sequence[str], ruleset: RuleSet, reading: Reading, running: Running) -> list[Utterance]:
    rows = list(SuitedCorpus(sources, ruleset, reading, running, learning=True))
    if running.independent:
        for row in rows:
            row.dialogue = None  # learners give such rows no context
    return rows
