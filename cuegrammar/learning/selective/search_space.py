"""What the selective learners may build rules from: a sample, its phrases, and the conditions that apply to it."""

from collections.abc import Sequence

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask
from cuegrammar.learning.matrix.conditions import conditions_to_try, preceding_acts_to_try
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.phrases import find_phrases
from cuegrammar.learning.selective.features import Features, Screen, joined, narrowed, telling_phrases
from cuegrammar.learning.selective.sample import OPEN, Sample
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Condition
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import is_unspaced

MAX_ACTS = 1_000
USUAL_BARE_WEIGHT = 0.12
_MOST_TOKENS, _MOST_UNSPACED_TOKENS, _MOST_CASCADE_TOKENS = 3, 5, 3
_FREQUENT_ACT_SHARE = 0.01


class SearchSpace:
    def __init__(self, data: Dataset, training: Mask, settings: Settings, use_roles: bool) -> None:
        if len(data.acts) > MAX_ACTS:
            raise CuegrammarError(
                f"the corpus has {len(data.acts):,} different labels, and the limit is {MAX_ACTS:,}; "
                "if they come from the wrong column, choose it with --column act=NAME"
            )
        self.settings = settings
        scored = training & data.scored
        self.size = int(scored.sum())
        use_endings = settings.punctuation and bool((data.end[scored] != OPEN).any())
        self.has_dialogues = bool(data.follows[training].any())
        bare_weight = (settings.bare_weight or USUAL_BARE_WEIGHT) * use_endings
        with_lone = self.has_dialogues or use_roles
        self.sample = sample = Sample.draw(data, training, bare_weight, with_lone, settings.strategy != "vote")
        self.min_count = settings.min_count or max(2, round((self.size / 3000) ** (1 / 3)))
        tokens = _most_tokens(sample.data, settings.strategy)
        self.phrases = find_phrases(sample.data, most_tokens=tokens, most_parts=tokens + 2, min_count=self.min_count)
        self.conditions = conditions_to_try(sample.data, sample.data.scored, use_roles, use_endings)

    def preceding(self, sample: Sample, after: Integers) -> list[Condition]:
        return preceding_acts_to_try(sample.data, sample.counted, after)

    def additive(self, sample: Sample) -> Features:
        """The features for a regression, `after=` aside: phrases, and phrases or `any` with one condition."""
        screen = Screen(self.min_count, min_share=0.05, min_lift=0, min_evidence=min(3, self.size / 3000), most=20_000)
        plain = telling_phrases(self.phrases, sample, screen)
        return joined([plain, *self._additive_steps(plain, self.conditions, sample, None)])

    def additive_after(self, base: Features, sample: Sample, after: Integers) -> Features:
        """The features with `after=` that go with those of `additive`."""
        plain = base.where(np.array([not each for each in base.conditions]))
        parts = self._additive_steps(plain, self.preceding(sample, after), sample, after)
        who = [each for each in self.conditions if each.key in ("speaker", "turn")]
        return joined([*parts, *self._additive_steps(joined(parts), who, sample, None)])

    def _additive_steps(
        self, features: Features, conditions: Sequence[Condition], sample: Sample, after: Integers | None
    ) -> list[Features]:
        """`any` is narrowed freely. A phrase only on strong evidence, since adding up already combines the two."""
        is_any = features.phrase == 0
        freely = Screen(self.min_count, min_share=0, min_lift=0, min_evidence=0.5, most=1000)
        strictly = Screen(self.min_count, min_share=0.2, min_lift=0.1, min_evidence=3, most=2000, broad_factor=4)
        return [
            narrowed(features.where(is_any), conditions, sample, freely, after),
            narrowed(features.where(~is_any), conditions, sample, strictly, after),
        ]


def penalties(features: Features) -> Floats:
    return penalty_of(features.phrases.tokens[features.phrase], np.array(list(map(len, features.conditions))))


def penalty_of(tokens: Integers, conditions: Integers) -> Floats:
    """As a column: how much more than a single word's the weights of such features are held back."""
    return ((1 + 2.0 * conditions * (tokens > 0)) * (1 + 0.25 * np.maximum(tokens - 1, 0)))[:, None]  # type: ignore[no-any-return]


def frequent_acts(sample: Sample, most_rules: int | None = None) -> Integers:
    """The acts that must not go without rules, unless they would take over half of `most_rules`."""
    counts = sample.data.act_counts(sample.counted)
    acts = np.flatnonzero(counts >= _FREQUENT_ACT_SHARE * counts.sum())
    return acts if most_rules is None or 2 * len(acts) <= most_rules else acts[:0]


def _most_tokens(data: Dataset, strategy: str | None) -> int:
    """Where a token is one letter, a phrase needs more of them."""
    if strategy == "cascade":
        return _MOST_CASCADE_TOKENS
    unspaced = np.array([not token.isascii() and is_unspaced(token[0]) for token in data.vocabulary])
    return _MOST_UNSPACED_TOKENS if 2 * unspaced[data.tokens].sum() > data.length.sum() else _MOST_TOKENS
