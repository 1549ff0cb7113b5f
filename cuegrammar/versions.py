"""The public ways to compare and to merge versions of a rule file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from cuegrammar.evaluation.fitting import CorpusSource
from cuegrammar.evaluation.running import Run, Running
from cuegrammar.rules import Rules

if TYPE_CHECKING:
    from cuegrammar.comparing.comparison import Comparison
    from cuegrammar.comparing.merge import Merged


def diff(old: Rules, new: Rules, corpus: CorpusSource | None = None, **running: Unpack[Running]) -> Comparison:
    """What differs between two files; with a corpus, labelled or not, also which tags change, and why."""
    from cuegrammar.comparing.comparison import compare_files

    return compare_files(old.document, new.document, corpus, Run(**running))


def merge(base: Rules, ours: Rules, theirs: Rules) -> Merged:
    from cuegrammar.comparing.merge import merge

    return merge(base.document, ours.document, theirs.document)
