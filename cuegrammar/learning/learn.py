"""From a corpus to the text of a rule file."""

from collections.abc import Iterable, Mapping

import attrs
import numpy as np

from cuegrammar.learning.doubts import CHECK_THE_COLUMN, corpus_warnings
from cuegrammar.learning.key import key_to_reading
from cuegrammar.learning.matrix.arrays import Mask
from cuegrammar.learning.matrix.dataset import Dataset, encode
from cuegrammar.learning.matrix.roles import speakers_are_roles
from cuegrammar.learning.outcome import Outcome
from cuegrammar.learning.published.learner import PresetLearner
from cuegrammar.learning.published.presets import PRESETS
from cuegrammar.learning.selective.learner import SelectiveLearner
from cuegrammar.learning.settings import RECORDED_KEYS, Settings
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.limits import MAX_DISTINCT_VALUES, MAX_FILE_BYTES, MAX_LINES
from cuegrammar.syntax.printer import print_ruleset


@attrs.frozen(eq=False)
class Learned:
    text: str
    outcome: Outcome
    act_counts: Mapping[str, int]  # training utterances, commonest first
    warnings: list[str]


def learn_file(
    corpus: Iterable[Utterance],
    settings: Settings,
    dev: Iterable[Utterance] | None = None,
    meta: Mapping[str, str] | None = None,
) -> Learned:
    """`meta` adds lines of the caller's own, such as a credit."""
    data = encode_for(corpus, settings, dev)
    training = ~data.is_dev
    use_roles = uses_roles(data, training, settings)
    _require_printable(data, use_roles, meta or {})
    if settings.method:
        outcome = PresetLearner(data, settings, use_roles).learn(training)
    else:
        outcome = SelectiveLearner(data, training, settings, use_roles).learn()
    recorded = attrs.evolve(settings, preset=settings.method, speakers=use_roles).as_meta()
    lines = {"corpus": _description(data, training), **(meta or {}), **recorded, **outcome.ruleset.meta}
    if outcome.ruleset.values_asked("after"):
        lines["after"] = "counted on the tagger's own preceding acts"
    ruleset = attrs.evolve(outcome.ruleset, meta=lines, aliases=data.aliases, ignored=data.ignored)
    text = print_ruleset(ruleset, key_to_reading(ruleset.strategy))
    if text.count("\n") > MAX_LINES or len(text.encode()) > MAX_FILE_BYTES:
        raise CuegrammarError(f"{len(ruleset.rules):,} rules are more than a rule file may hold; raise --min-count")
    counts = dict(zip(data.acts, data.act_counts(training).tolist(), strict=True))
    shares = {act: counts[act] for act in data.acts_by_frequency(training)}
    return Learned(text, attrs.evolve(outcome, ruleset=ruleset), shares, corpus_warnings(data, training))


def encode_for(corpus: Iterable[Utterance], settings: Settings, dev: Iterable[Utterance] | None = None) -> Dataset:
    aliases = settings.aliases or (PRESETS[settings.method].aliases if settings.method else ())
    data = encode(corpus, dev, aliases, ignored=settings.ignore, keep_private=settings.keeps_everything)
    if settings.speakers:  # the user vouches for them
        data = attrs.evolve(data, private_roles=np.zeros_like(data.private_roles))
    if len(data.acts) > MAX_DISTINCT_VALUES:
        raise CuegrammarError(f"the corpus has {len(data.acts):,} different labels; {CHECK_THE_COLUMN}")
    return data


def uses_roles(data: Dataset, training: Mask, settings: Settings) -> bool:
    if settings.method and not PRESETS[settings.method].by_role:
        return False
    return speakers_are_roles(data, training) if settings.speakers is None else settings.speakers


def _require_printable(data: Dataset, use_roles: bool, meta: Mapping[str, str]) -> None:
    """Fail before the learning if the file would not open, or would misstate its settings."""
    if taken := sorted(meta.keys() & RECORDED_KEYS - {"corpus"}):
        raise CuegrammarError(f"meta {taken[0]} is where learn records a setting; choose another key")
    defaults = dict.fromkeys([None, *data.roles * use_roles], data.acts[0])
    Document.parse(print_ruleset(RuleSet(defaults=defaults, meta=meta, declared=tuple(data.acts))), "the learned file")


def _description(data: Dataset, training: Mask) -> str:
    """By content alone, so that the same dialogues give the same bytes whatever their file is called."""
    dialogues = len(np.unique(data.dialogue[training & ~data.alone]))
    return f"{(training & data.scored).sum():,} labelled utterances" + (
        f" in {dialogues:,} dialogues" * (dialogues > 1)
    )
