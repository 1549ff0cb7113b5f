"""What the selective learners may build rules from, and which rules they may write."""

from collections.abc import Sequence

import numpy as np

from corpora_adapters.advice import option
from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.conditions import conditions_to_try, where_all_hold, where_holds
from cuegrammar.learning.matrix.counting import act_counts, in_enough_dialogues
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.learning.matrix.phrases import find_phrases
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features
from cuegrammar.learning.selective.menu import Menu
from cuegrammar.learning.selective.sample import OPEN, Sample
from cuegrammar.learning.selective.topics import topic_words
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Condition, Rule
from cuegrammar.model.ruleset import STRATEGIES, RuleSet
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import is_unspaced

MAX_ACTS = 1_000


class SearchSpace:
    """`file` is one that is being extended. The rules are then chosen for its defaults."""

    def __init__(
        self, data: Dataset, training: Mask, settings: Settings, use_roles: bool, file: RuleSet | None = None
    ) -> None:
        if len(data.acts) > MAX_ACTS:
            raise CuegrammarError(
                f"the corpus has {len(data.acts):,} different labels, and the limit is {MAX_ACTS:,}; "
                f"if they come from the wrong column, choose it with {option('columns', {'act': 'NAME'})}"
            )
        self.settings, self.strategy, self._file = settings, settings.strategy or STRATEGIES[0], file
        scored = training & data.scored
        self.size = int(scored.sum())
        self.has_dialogues = bool(data.follows[training].any())
        self.min_count = settings.min_count or tuning.min_count(self.size)
        has_many = _has_many_dialogues(data, scored)
        self._fewest_dialogues = tuning.FEWEST_DIALOGUES if has_many and not settings.keeps_everything else 1

        use_endings = settings.punctuation and bool((data.end[scored] != OPEN).any())
        self.menu = Menu(conditions_to_try(data, scored, use_roles, use_endings))
        speakers = self.menu.choices(["speaker"])
        self.roles = [condition.values[0] for condition in speakers]
        # For each act, the code of the `speaker=` that its rules need; 0 if they need none.
        self.owner = np.zeros(len(data.acts), int)
        for condition, code in speakers.items():
            self.owner[_own_acts(data, scored, condition)] = code

        bare_share = (settings.bare_weight or tuning.BARE_WEIGHTS[0]) * use_endings
        if use_endings and _missing_mark_is_cue(data, scored):
            bare_share = 1
        with_lone, with_guesses = self.has_dialogues or use_roles, self.strategy != "vote"
        self.sample = Sample.draw(data, training, bare_share, with_lone, with_guesses, self.owner > 0)
        tokens = _most_tokens(data, self.strategy)
        # Under vote a rare word or a number only nudges the tag; as a ranked rule it would decide it.
        decides = self.strategy != "vote"
        barred = None if settings.keeps_everything else data.private | topic_words(data, scored, strict=decides)
        self.phrases = find_phrases(
            self.sample.data,
            most_tokens=tokens,
            most_parts=tokens + 2,
            min_count=self.min_count,
            counted=self.sample.counted,
            barred=barred,
        )

    def model(self, rules: Sequence[Rule], sample: Sample) -> RuleSet:
        """These rules under the header that they were chosen for."""
        data = sample.data
        *by_role, general = (data.acts[act] for act in self.defaults(sample))
        defaults: dict[str | None, str] = {None: general}
        defaults |= {role: act for role, act in zip(data.roles, by_role, strict=True) if act != general}
        known = np.unique(data.act[sample.counted | data.given])
        return RuleSet(
            strategy=self.strategy,
            defaults=defaults,
            smoothing=tuning.SMOOTHING,
            aliases=data.aliases,
            ignored=data.ignored,
            declared=tuple(data.acts[act] for act in known if act != UNKNOWN),
            rules=tuple(rules),
        )

    def defaults(self, sample: Sample) -> Integers:
        """Each role's commonest act and, last, the commonest of those that anyone may get."""
        data = sample.data
        if self._file:
            return np.array([data.acts.index(self._file.default_for(role)) for role in (*data.roles, None)])
        counts = data.act_counts(sample.counted)
        shared = counts * (self.owner == 0)
        defaults = np.full(len(data.roles) + 1, (shared if shared.any() else counts).argmax())
        for role in map(data.roles.index, self.roles):
            if (own := data.act_counts(sample.counted & (data.role == role))).any():
                defaults[role] = own.argmax()
        return defaults

    def displaced_acts(self, sample: Sample) -> list[int]:
        """The acts that would be defaults, had the file's author not chosen much rarer ones."""
        data, displaced = sample.data, []
        for role, act in self._file.defaults.items() if self._file else ():
            speaker = () if role is None else (Condition.among("speaker", [role]),)
            counts = data.act_counts(sample.counted & where_all_hold(data, speaker))
            if counts[data.acts.index(act)] < tuning.LIKELY_DEFAULT * counts.max():
                displaced.append(int(counts.argmax()))
        return displaced

    def fits_speaker(self, conditions: Integers, act: Integers) -> Mask:
        """Whether rules with these conditions may give these acts. One role's own act is given to no other."""
        return (self.owner[act] == 0) | (self.owner[act] == self.menu.only(conditions, "speaker"))

    def permitted(
        self, features: Features, sample: Sample, min_share: float = 0
    ) -> tuple[Integers, Integers, Integers, Integers]:
        """The feature, act, count and total of each rule that may be learned."""
        counts, totals = act_counts(features.matrix, sample.data, sample.counted)
        entries = counts.tocoo()
        feature, act, count = entries.row, entries.col, entries.data
        found = features.candidates(sample.data.acts, feature, act, count, totals[feature])
        kept = found.reaching(self.settings.min_count or 1, self.settings.min_predictivity or 0)
        kept &= (count >= min_share * found.total) & self.fits_speaker(features.conditions[feature], act)
        at, fewest = np.flatnonzero(kept), self._fewest_dialogues
        at = at[
            in_enough_dialogues(features.matrix, feature[at], act[at], count[at], sample.data, sample.counted, fewest)
        ]
        return feature[at], act[at], count[at], found.total[at]

    def writable(self, phrases: Integers) -> Integers:
        """Those of these phrases that the file's aliases and `ignore` would read back as they are."""
        data = self.sample.data
        if not data.aliases and not data.ignored:
            return phrases
        read = Aliases(data.aliases, data.ignored).apply
        return phrases[[read(list(each.tokens)) == list(each.tokens) for each in self.phrases.patterns(phrases)]]


def frequent_acts(sample: Sample, most_rules: int | None = None) -> Integers:
    """The acts that must not go without rules, unless they would take over half of `most_rules`."""
    counts = sample.data.act_counts(sample.counted)
    acts = np.flatnonzero(counts >= tuning.FREQUENT_ACT_SHARE * counts.sum())
    return acts if most_rules is None or 2 * len(acts) <= most_rules else acts[:0]


def _has_many_dialogues(data: Dataset, scored: Mask) -> bool:
    sizes = np.bincount(data.dialogue[scored])
    lone_rows, dialogues = np.count_nonzero(sizes == 1), np.count_nonzero(sizes > 1)
    return bool(dialogues + lone_rows // tuning.LONE_ROWS_A_DIALOGUE >= tuning.MANY_DIALOGUES)


def _missing_mark_is_cue(data: Dataset, scored: Mask) -> bool:
    """Whether most utterances that lack a final mark have one act, and that is not the commonest."""
    counts = data.act_counts(scored & (data.end == OPEN))
    is_other_act = counts.argmax() != data.act_counts(scored).argmax()
    return bool(is_other_act and counts.max() > tuning.MISSING_MARK_SHARE * counts.sum())


def _own_acts(data: Dataset, scored: Mask, speaker: Condition) -> Mask:
    """The acts that this role has and no other."""
    own = where_holds(data, speaker)
    by_others = data.act_counts(scored & ~own & (data.role != UNKNOWN))
    return (by_others == 0) & (data.act_counts(scored & own) > data.act_counts(scored & ~own))


def _most_tokens(data: Dataset, strategy: str) -> int:
    """Where a token is one letter, a phrase needs more of them. The cascade puts the longest first, so it has few."""
    unspaced = np.array([not token.isascii() and is_unspaced(token[0]) for token in data.vocabulary])
    needs_more = strategy != "cascade" and 2 * unspaced[data.tokens].sum() > data.length.sum()
    return tuning.MOST_UNSPACED_TOKENS if needs_more else tuning.MOST_TOKENS
