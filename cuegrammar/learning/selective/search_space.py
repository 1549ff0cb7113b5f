"""What the selective learners may build rules from, and which combinations are worth trying.

All combinations would be far too many. A longer phrase or one more condition is tried only where it makes some act
clearly likelier than the simpler feature does.
"""

from collections.abc import Sequence

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, entries_at, keep_columns
from cuegrammar.learning.matrix.conditions import conditions_to_try, where_holds
from cuegrammar.learning.matrix.counting import act_counts, dialogue_counts, tally
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.learning.matrix.phrases import find_phrases
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features, joined
from cuegrammar.learning.selective.menu import KEYS_BUT_AFTER, Menu
from cuegrammar.learning.selective.sample import OPEN, Sample
from cuegrammar.learning.selective.topics import topic_words
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Condition, Rule
from cuegrammar.model.ruleset import STRATEGIES, RuleSet
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import is_unspaced

MAX_ACTS = 1_000


@attrs.frozen
class Screen:
    """What a feature must show for some act in order to be tried."""

    min_share: float  # of its rows
    min_lift: float  # in that share, over the simpler feature's
    min_evidence: float  # the log-likelihood ratio of the two shares
    most: int  # features from one step

    def passing(self, feature: Integers, count: Integers, total: Integers, expected: Floats) -> Integers:
        """Of these entries, each a feature and an act, the best one of each feature that passes."""
        share, expected = count / total, np.clip(expected, 1e-4, 1 - 1e-4)
        at = np.flatnonzero((share >= self.min_share) & (share > expected + self.min_lift))
        rest = np.maximum(1 - share[at], 1e-9)
        evidence = total[at] * (share[at] * np.log(share[at] / expected[at]) + rest * np.log(rest / (1 - expected[at])))
        strongest = at[np.argsort(-evidence, kind="stable")[: np.count_nonzero(evidence >= self.min_evidence)]]
        first = np.unique(feature[strongest], return_index=True)[1]
        return np.sort(strongest[np.sort(first)[: self.most]])


class SearchSpace:
    def __init__(
        self, data: Dataset, training: Mask, settings: Settings, use_roles: bool, smoothing: int = tuning.SMOOTHING
    ) -> None:
        if len(data.acts) > MAX_ACTS:
            raise CuegrammarError(
                f"the corpus has {len(data.acts):,} different labels, and the limit is {MAX_ACTS:,}; "
                "if they come from the wrong column, choose it with --column act=NAME"
            )
        self.settings, self.smoothing, self.strategy = settings, smoothing, settings.strategy or STRATEGIES[0]
        scored = training & data.scored
        self.size = int(scored.sum())
        self.has_dialogues = bool(data.follows[training].any())
        self.min_count = settings.min_count or max(
            tuning.LOW_COUNT, round((self.size / tuning.MIN_COUNT_ROWS) ** (1 / 3))
        )
        self._fewest_saying, self._fewest_supporting = _fewest_dialogues(data, scored, settings)

        use_endings = settings.punctuation and bool((data.end[scored] != OPEN).any())
        self.menu = Menu(conditions_to_try(data, scored, use_roles, use_endings))
        speakers = self.menu.choices(["speaker"])
        self._roles = [condition.values[0] for condition in speakers]
        # For each act, the code of the `speaker=` that its rules need; 0 if they need none.
        self._owner = np.zeros(len(data.acts), int)
        for condition, code in speakers.items():
            self._owner[_own_acts(data, scored, condition)] = code

        bare_weight = (settings.bare_weight or tuning.BARE_WEIGHTS[0]) * use_endings
        with_lone, with_guesses = self.has_dialogues or use_roles, self.strategy != "vote"
        self.sample = Sample.draw(data, training, bare_weight, with_lone, with_guesses, self._owner > 0)
        tokens = _most_tokens(data, self.strategy)
        self.phrases = find_phrases(
            self.sample.data,
            most_tokens=tokens,
            most_parts=tokens + 2,
            min_count=self.min_count,
            counted=self.sample.counted,
            barred=data.private | topic_words(data, scored),
        )

    def model(self, rules: Sequence[Rule], sample: Sample) -> RuleSet:
        """These rules under the header that they were chosen for."""
        data = sample.data
        *by_role, general = (data.acts[act] for act in self.defaults(sample))
        defaults = {role: act for role, act in zip(data.roles, by_role, strict=True) if act != general}
        return RuleSet(
            strategy=self.strategy,
            defaults={None: general, **defaults},
            smoothing=self.smoothing,
            aliases=data.aliases,
            ignored=data.ignored,
            declared=tuple(
                data.acts[act] for act in np.unique(data.act[sample.counted | data.given]) if act != UNKNOWN
            ),
            rules=tuple(rules),
        )

    def defaults(self, sample: Sample) -> Integers:
        """Each role's commonest act and, last, the commonest of those that anyone may get."""
        data = sample.data
        counts = data.act_counts(sample.counted)
        shared = counts * (self._owner == 0)
        defaults = np.full(len(data.roles) + 1, (shared if shared.any() else counts).argmax())
        for role in map(data.roles.index, self._roles):
            if (own := data.act_counts(sample.counted & (data.role == role))).any():
                defaults[role] = own.argmax()
        return defaults

    def fits_speaker(self, conditions: Integers, act: Integers) -> Mask:
        """Whether rules with these conditions may give these acts. One role's own act is given to no other."""
        return (self._owner[act] == 0) | (self._owner[act] == self.menu.only(conditions, "speaker"))  # type: ignore[no-any-return]

    def permitted(self, features: Features, sample: Sample) -> tuple[Integers, Integers, Integers, Integers]:
        """The feature, act, count and total of each rule that may be learned."""
        counts, totals, dialogues = dialogue_counts(features.matrix, sample.data, sample.counted)
        entries = counts.tocoo()
        feature, act, count = entries.row, entries.col, entries.data
        found = features.candidates(sample.data.acts, feature, act, count, totals[feature])
        kept = found.reaching(self.settings.min_count or 1, self.settings.min_predictivity or 0)
        kept &= self.fits_speaker(features.conditions[feature], act)
        if self.strategy != "vote" or tuning.VOTE_SUPPORT:
            kept &= dialogues >= self._fewest_supporting
        return feature[kept], act[kept], count[kept], found.total[kept]

    def telling_phrases(self, sample: Sample, screen: Screen) -> Features:
        """`any`, the common words, and the phrases that tell more than the shorter ones in them.

        A role's own acts are judged on its rows alone, and their phrases come with its `speaker=`.
        """
        data, speakers = sample.data, {code: each for each, code in self.menu.choices(["speaker"]).items()}
        parts = []
        for code in np.unique(self._owner).tolist():
            rows = where_holds(data, speakers[code]) if code else np.ones(len(data), bool)
            numbers = self._telling_numbers(data, sample.counted & rows, self._owner == code, screen)
            numbers = numbers[self._may_be_written(numbers, sample)]
            matrix = keep_columns(self.phrases.matrix[numbers], rows) if code else self.phrases.matrix[numbers]
            parts.append(
                Features(self.phrases, self.menu, self.smoothing, numbers, np.full(len(numbers), code), matrix)
            )
        return joined(parts)

    def _telling_numbers(self, data: Dataset, counted: Mask, acts: Mask, screen: Screen) -> Integers:
        phrases = self.phrases
        counts, totals = act_counts(phrases.matrix, data, counted)
        entries = counts.tocoo()
        often = (entries.data >= self.min_count) & acts[entries.col]
        phrase, act, count = entries.row[often], entries.col[often], entries.data[often]
        shorter = (phrases.head[phrase], phrases.tail[phrase])
        expected = np.maximum(*(entries_at(counts, each, act) / totals[each] for each in shorter))
        telling = phrase[screen.passing(phrase, count, totals[phrase], expected)]
        common = phrase[(phrases.tokens[phrase] <= 1) & (totals[phrase] >= totals[0] * tuning.COMMON_WORD_SHARE)]
        return np.unique(np.concatenate([[0], telling, common]))

    def _may_be_written(self, numbers: Integers, sample: Sample) -> Mask:
        """Which phrases enough dialogues say, and the file's aliases would read back as they are."""
        data = sample.data
        as_one_act = attrs.evolve(data, act=np.zeros_like(data.act))
        counts, _, dialogues = dialogue_counts(self.phrases.matrix[numbers], as_one_act, sample.counted)
        fit = numbers == 0
        fit[counts.tocoo().row[dialogues >= self._fewest_saying]] = True
        if data.aliases or data.ignored:
            read = Aliases(data.aliases, data.ignored).apply
            fit &= [read(list(each.tokens)) == list(each.tokens) for each in self.phrases.patterns(numbers)]
        return fit

    def narrowed(
        self, features: Features, keys: Sequence[str], sample: Sample, screen: Screen, after: Integers | None = None
    ) -> Features:
        """The features that one more condition, with one of these keys, makes of them, where it tells more."""
        data, counted, choices = sample.data, sample.counted, self.menu.choices(keys)
        parts = [features.where(np.zeros(0, int))]
        if not choices or not len(features):
            return parts[0]
        holds = [where_holds(data, condition, after) for condition in choices]
        found = tally(features.matrix, [*holds, counted], data, counted, max(tuning.COND_COUNT, self.min_count))
        overall = found.where(found.group == len(holds))
        before = np.zeros((len(features), len(data.acts)), np.float32)
        before[overall.cue, overall.act] = overall.count / overall.total

        has_key = {key: features.have(key) for key in keys}
        is_closed = np.array([*(has_key[condition.key] for condition in choices), np.ones(len(features), bool)])
        found = found.where(~is_closed[found.group, found.cue])
        codes = features.conditions[found.cue] + np.array(list(choices.values()))[found.group]
        # A phrase must also add to what the condition says alone.
        alone = np.array([data.act_counts(rows & counted) / max(1, (rows & counted).sum()) for rows in holds])
        phrase = features.phrase[found.cue]
        expected = np.maximum(before[found.cue, found.act], alone[found.group, found.act] * (phrase > 0))
        expected[~self.fits_speaker(codes, found.act)] = 1
        at = screen.passing(phrase * self.menu.code_count + codes, found.count, found.total, expected)
        for group in np.unique(found.group[at]).tolist():
            children = at[found.group[at] == group]
            matrix = keep_columns(features.matrix[found.cue[children]], holds[group])
            parts.append(attrs.evolve(features, phrase=phrase[children], conditions=codes[children], matrix=matrix))
        return joined(parts)

    def additive(self, sample: Sample) -> Features:
        """The features for a regression, `after=` aside: phrases, and phrases or `any` with one condition."""
        screen = Screen(
            min_share=0.05,
            min_lift=0,
            min_evidence=min(tuning.ADD_EVIDENCE, max(tuning.LOW_ADD, self.size / 3000)),
            most=20_000,
        )
        plain = self.telling_phrases(sample, screen)
        return joined([plain, *self._additive_steps(plain, KEYS_BUT_AFTER, sample, None)]).distinct()

    def additive_after(self, base: Features, sample: Sample, after: Integers) -> Features:
        """The features with `after=` that go with those of `additive`."""
        plain = base.where(np.isin(base.conditions, [0, *self._owner]))
        once = joined(self._additive_steps(plain, ["after"], sample, after))
        return joined([once, *self._additive_steps(once, ["speaker", "turn"], sample, None)]).distinct()

    def _additive_steps(
        self, features: Features, keys: Sequence[str], sample: Sample, after: Integers | None
    ) -> list[Features]:
        """`any` is narrowed freely. A phrase only on strong evidence, since adding up already combines the two."""
        is_any = features.phrase == 0
        freely = Screen(min_share=0, min_lift=0, min_evidence=0.5, most=1000)
        strictly = Screen(0.2, tuning.PAIR_LIFT, tuning.PAIR_EVIDENCE, tuning.MOST_PAIRS)
        return [
            self.narrowed(features.where(is_any), keys, sample, freely, after),
            self.narrowed(features.where(~is_any), keys, sample, strictly, after),
        ]


def penalties(features: Features) -> Floats:
    return (
        penalty_of(features.phrases.tokens[features.phrase], features.menu.sizes(features.conditions))
        * np.where(
            features.phrase == 0,
            tuning.ANY_PENALTY,
            np.where(features.phrases.anchors[features.phrase] == 0, tuning.UNANCHORED, 1),
        )[:, None]
    )


def penalty_of(tokens: Integers, conditions: Integers) -> Floats:
    """As a column: how much more than a single word's the weights of such features are held back."""
    for_conditions = 1 + tuning.PAIR_PENALTY * conditions * (tokens > 0)
    return (for_conditions * (1 + tuning.LENGTH_PENALTY * np.maximum(tokens - 1, 0)))[:, None]  # type: ignore[no-any-return]


def frequent_acts(sample: Sample, most_rules: int | None = None) -> Integers:
    """The acts that must not go without rules, unless they would take over half of `most_rules`."""
    counts = sample.data.act_counts(sample.counted)
    acts = np.flatnonzero(counts >= tuning.FREQUENT_ACT_SHARE * counts.sum())
    return acts if most_rules is None or 2 * len(acts) <= most_rules else acts[:0]


def _fewest_dialogues(data: Dataset, scored: Mask, settings: Settings) -> tuple[int, int]:
    """How many dialogues must say a rule's phrase, and in how many the rule must be right."""
    sizes = np.bincount(data.dialogue[scored])
    dialogues = np.count_nonzero(sizes > 1) + np.count_nonzero(sizes == 1) // tuning.LONE_ROWS_A_DIALOGUE
    if settings.keeps_everything or dialogues < tuning.MANY_DIALOGUES:
        return 1, 1
    return (
        tuning.FEWEST_DIALOGUES,
        tuning.FEWEST_DIALOGUES if scored.sum() >= tuning.SUPPORT_FROM_ROWS else tuning.SUPPORT_LOW,
    )


def _own_acts(data: Dataset, scored: Mask, speaker: Condition) -> Mask:
    """The acts that this role has and no other."""
    own = where_holds(data, speaker)
    by_others = data.act_counts(scored & ~own & (data.role != UNKNOWN))
    return (by_others == 0) & (data.act_counts(scored & own) > data.act_counts(scored & ~own))  # type: ignore[no-any-return]


def _most_tokens(data: Dataset, strategy: str) -> int:
    """Where a token is one letter, a phrase needs more of them. The cascade puts the longest first, so it has few."""
    unspaced = np.array([not token.isascii() and is_unspaced(token[0]) for token in data.vocabulary])
    needs_more = strategy != "cascade" and 2 * unspaced[data.tokens].sum() > data.length.sum()
    return tuning.MOST_UNSPACED_TOKENS if needs_more else tuning.MOST_TOKENS
