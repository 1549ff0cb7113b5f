"""The public ways to compare and to merge versions of a rule file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cuegrammar.rules import Rules

if TYPE_CHECKING:
    from cuegrammar.comparing.merge import Merged


def merge(base: Rules, ours: Rules, theirs: Rules) -> Merged:
    from cuegrammar.comparing.merge import merge

    return merge(base.document, ours.document, theirs.document)
