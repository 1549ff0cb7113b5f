"""From a corpus to the text of a rule file."""

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs
import numpy as np

from corpora_adapters.advice import option
from cuegrammar.evaluation.fingerprint import Fingerprint
from cuegrammar.learning.matrix.arrays import Floats, Mask
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.opening_comment import KEEPS_EVERYTHING, opening_comment
from cuegrammar.learning.outcome import HeldOut
from cuegrammar.learning.preparation import prepare
from cuegrammar.learning.published.learner import PresetLearner
from cuegrammar.learning.selective.learner import SelectiveLearner
from cuegrammar.learning.settings import RECORDED_KEYS, Settings
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.limits import MAX_FILE_BYTES, MAX_LINES
from cuegrammar.syntax.printer import print_ruleset


@attrs.frozen(eq=False)
class Learned:
    """What `learn` found."""

    text: str = attrs.field(repr=False)  # the rule file as it was learned
    ruleset: RuleSet = attrs.field(repr=False)  # what that text means
    act_counts: Mapping[str, int]  # labelled training utterances, commonest act first
    held_out: HeldOut | None  # None if there is a single utterance
    surface: Floats | None = attrs.field(repr=False)  # from `tune`: accuracy by count and predictivity threshold
    notes: tuple[str, ...]  # choices that were made for you
    warnings: tuple[str, ...]  # signs that the corpus is not what you meant to learn from

    @property
    def rule_counts(self) -> Mapping[str, int]:
        """Learned rules, for each act of `act_counts`."""
        counts = Counter(rule.act for rule in self.ruleset.rules)
        return {act: counts[act] for act in self.act_counts}


def learn_file(
    corpus: Iterable[Utterance],
    settings: Settings,
    dev: Iterable[Utterance] | None = None,
    meta: Mapping[str, str] | None = None,
) -> Learned:
    """`meta` adds lines of the caller's own, such as a credit."""
    data, use_roles, _, notes, warnings = prepare(corpus, settings, dev)
    training = ~data.is_dev
    _require_printable(data, use_roles, meta or {})
    if settings.method:
        outcome = PresetLearner(data, settings, use_roles).learn(training)
    else:
        outcome = SelectiveLearner(data, training, settings, use_roles).learn()
    used = attrs.evolve(settings, preset=settings.method, speakers=use_roles, context=data.in_order and None)
    lines = {"corpus": describe_corpus(data, training), **Fingerprint(data.utterances[: int(training.sum())]).as_meta()}
    lines |= {**(meta or {}), **used.as_meta(), **outcome.ruleset.meta}
    if outcome.ruleset.values_asked("after"):
        lines["after"] = "counted on the tagger's own preceding acts"
    ruleset = attrs.evolve(outcome.ruleset, meta=lines, aliases=data.aliases, ignored=data.ignored)
    text = print_ruleset(ruleset, opening_comment(ruleset) + [KEEPS_EVERYTHING] * settings.keeps_everything)
    if text.count("\n") > MAX_LINES or len(text.encode()) > MAX_FILE_BYTES:
        cure = f"raise {option('min_count')}"
        raise CuegrammarError(f"{len(ruleset.rules):,} rules are more than a rule file may hold; {cure}")
    counts = dict(zip(data.acts, data.act_counts(training).tolist(), strict=True))
    act_counts = {act: counts[act] for act in data.acts_by_frequency(training)}
    return Learned(text, ruleset, act_counts, outcome.held_out, outcome.surface, notes, warnings)


def describe_corpus(data: Dataset, training: Mask) -> str:
    """By content alone, so that the same dialogues give the same bytes whatever their file is called."""
    numbers = data.dialogue[training]
    opening = np.flatnonzero(np.diff(numbers, prepend=-1)).tolist()
    dialogues = sum(data.utterances[row].dialogue is not None for row in opening)
    return f"{(training & data.scored).sum():,} labelled utterances" + f" in {dialogues:,} dialogues" * (dialogues > 1)


def _require_printable(data: Dataset, use_roles: bool, meta: Mapping[str, str]) -> None:
    """Fail before the learning if the file would not open, or would misstate its settings."""
    if taken := sorted(meta.keys() & RECORDED_KEYS - {"corpus"}):
        raise CuegrammarError(f"meta {taken[0]} is where learn records a setting; choose another key")
    defaults = dict.fromkeys([None, *data.roles * use_roles], data.acts[0])
    header = RuleSet(
        defaults=defaults, meta=meta, declared=tuple(data.acts), aliases=data.aliases, ignored=data.ignored
    )
    Document.parse(print_ruleset(header), "the learned file")
