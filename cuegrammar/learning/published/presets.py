"""The two published methods, as data for the threshold learner."""

from typing import NamedTuple

from cuegrammar.model.rule import UNBOUNDED


class AfterCase(NamedTuple):
    """Where the preceding act may overrule a cue."""

    gives: tuple[str, ...]
    instead_of: tuple[str, ...] | None = None  # None: whatever the cue says
    after: tuple[str, ...] | None = None  # None: any act


class Preset(NamedTuple):
    strategy: str
    longest: int  # n-gram, anchors counted as tokens
    min_count: int
    min_predictivity: float
    lengths: tuple[tuple[int, int], ...] = ()  # utterances of these lengths are counted apart
    by_role: bool = False  # roles are counted apart, each with its own default and order
    aliases: tuple[tuple[str, ...], ...] = ()
    after_cases: tuple[AfterCase, ...] = ()


PRESETS = {
    # Webb, Hepple and Wilks (2005). The paper does not state its classes of length.
    "webb": Preset("max-predictivity", 4, 2, 0.3, lengths=((0, 1), (2, 4), (5, UNBOUNDED))),
    # Louwerse and Crossley (2006). The cases name Map Task moves, and do nothing in a corpus that lacks them.
    "louwerse": Preset(
        "cascade",
        3,
        2,
        0.5,
        by_role=True,
        aliases=(
            ("mmhmm", "m+h+m+", "m+h+", "m+-h+m+"),
            ("uh-huh", "u+h+-h+u+h+", "u+h+u+h+"),
            ("mm", "mm+"),
            ("hmm", "h+m+"),
            ("erm", "e+r+m+"),
            ("um", "u+m+"),
        ),
        after_cases=(
            AfterCase(("reply_y", "acknowledge"), instead_of=("reply_y", "acknowledge")),
            AfterCase(("reply_w",), after=("query_w",)),
        ),
    ),
}
