"""The public ways to compare and to merge versions of a rule file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from cuegrammar.evaluation.fitting import CorpusSource
from cuegrammar.evaluation.running import Run, Running
from cuegrammar.rules import Rules
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.diagnostics import brief

if TYPE_CHECKING:
    from cuegrammar.comparing.comparison import Comparison
    from cuegrammar.comparing.merge import Merged


def diff(old: Rules, new: Rules, corpus: CorpusSource | None = None, **running: Unpack[Running]) -> Comparison:
    """What differs between two files; with a corpus, labelled or not, also which tags change, and why."""
    from cuegrammar.comparing.comparison import compare_files

    return compare_files(old.document, new.document, corpus, Run(**running))


def merge(base: Rules | str, ours: Rules | str, theirs: Rules | str, *, marker_size: int = 7) -> Merged:
    """Merge rule by rule. A version may be given as its text, valid or not; `base` is "" if there is none."""
    from cuegrammar.comparing.merge import merge

    return merge(_text_of(base), _text_of(ours), _text_of(theirs), marker_size=marker_size)


def _text_of(version: Rules | str) -> str:
    if isinstance(version, Rules):
        return version.dumps()
    if not isinstance(version, str) or (version and len(version.splitlines()) < 2):
        raise CuegrammarError(f"merge takes Rules or their texts, not {brief(repr(version))}; merge_files takes paths")
    return version
