"""The public ways to learn. NumPy and SciPy load only when one is called."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from typing import TYPE_CHECKING, Any

import attrs

from corpora_adapters import Corpus, Utterance
from corpora_adapters.advice import either, option
from cuegrammar.evaluation.fitting import CorpusSource, as_corpus
from cuegrammar.evaluation.remembered import options_as_meta, remembered_options
from cuegrammar.rules import Rules
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.files import PathName

if TYPE_CHECKING:
    from cuegrammar.learning.crossval import CrossValidation


def learn(
    corpus: CorpusSource,
    *,
    strategy: str | None = None,
    preset: str | None = None,
    dev: CorpusSource | None = None,
    max_rules: int | None = None,
    min_count: int | None = None,
    min_predictivity: float | None = None,
    balance: bool = False,
    ignore: Iterable[str] = (),
    keep_private: bool = False,
    tune: bool = False,
    plot: PathName | None = None,
    punctuation: bool = True,
    bare_weight: float | None = None,
    speakers: bool | None = None,
    independent: bool = False,
    seed: int = 0,
    meta: Mapping[str, str] | None = None,
    replacing: Rules | None = None,
) -> Rules:
    """Learn a rule file from labelled utterances. Its `training` says how that went.

    Args:
        strategy: max-predictivity (the default), cascade or vote.
        preset: "webb" or "louwerse", for a published method that keeps every cue above two thresholds.
        dev: Where the rules are scored and a preset is tuned. By default, on dialogues held out of the corpus.
        max_rules: Keep at most this many, those that help most.
        min_count, min_predictivity: No rule falls below these.
        balance: Choose rules for macro-F, so that rare acts count as much as common ones.
        ignore: Fillers to pass over, spelled as on an `ignore` line.
        keep_private: Also learn names, numbers, addresses and what few dialogues say.
        tune: Choose a preset's two thresholds on held-out dialogues. With no preset, it means Webb's.
        plot: With `tune`, a .png, .svg or .pdf file in which to draw accuracy over both thresholds.
        punctuation: False learns no `end=`, for the output of speech recognisers.
        bare_weight: How much text typed without punctuation matters, against 1 for the corpus as it is.
        speakers: Whether rules may use `speaker=`. By default, only if the speakers are roles.
        independent: The rows are no conversation, so no rule uses context.
        seed: For the choice of held-out dialogues.
        meta: More `meta` lines, such as a credit.
        replacing: Earlier rules. What their user wrote is carried over, and the reading options they remember apply.
    """
    from cuegrammar.learning.learn import learn_file
    from cuegrammar.learning.settings import Settings
    from cuegrammar.report.surface import check_plot_name, plot_surface

    settings = Settings(
        strategy=strategy,
        preset=preset,
        max_rules=max_rules,
        min_count=min_count,
        min_predictivity=min_predictivity,
        balance=balance,
        ignore=ignore,
        keep_private=keep_private,
        tune=tune,
        punctuation=punctuation,
        bare_weight=bare_weight,
        speakers=speakers,
        context=False if independent else None,
        seed=seed,
    )
    if plot is not None:
        if not tune:
            raise CuegrammarError(f"{option('plot')} draws what {option('tune', True)} tries; give both")
        check_plot_name(plot)
    remembered = remembered_options(replacing.ruleset.meta) if replacing else {}
    training = as_corpus(corpus, need_labels=True, remembered=remembered)
    if remembered:
        advice = " ".join(option(name, value) for name, value in remembered.items())
        training.note(f"the earlier rules remember {advice}; to forget one, delete its meta line")
    held_out = None if dev is None else as_corpus(dev, need_labels=True, remembered=training.reading)
    if replacing is not None:  # its user's phrases are read through these, so the learned ones must be too
        earlier = replacing.ruleset
        settings = attrs.evolve(settings, aliases=earlier.aliases, ignore=(*earlier.ignored, *settings.ignore))
    learned = learn_file(_lean(training), settings, held_out, {**(meta or {}), **options_as_meta(training.reading)})
    rules = Rules(learned.text) if replacing is None else _in_place_of(replacing, learned.text, training)
    rules.training = learned
    if plot is not None and learned.surface is not None:
        plot_surface(learned.surface, plot)
    _tell(training, learned.notes, learned.warnings)
    return rules


def crossval(
    corpus: CorpusSource,
    folds: int = 10,
    *,
    test_size: int | None = None,
    dev: CorpusSource | None = None,
    independent: bool = False,
    on_fold: Callable[[int], None] | None = None,
    **settings: Any,
) -> CrossValidation:
    """Learn and score on several splits by whole dialogues. `settings` are those of `learn`.

    Args:
        test_size: Draw about this many utterances anew for each fold, instead of dividing the corpus.
        on_fold: Called with the number of folds done, after each.
    """
    from cuegrammar.learning.crossval import CrossValidation, Validation
    from cuegrammar.learning.settings import Settings

    rows = as_corpus(corpus, need_labels=True)
    held_out = None if dev is None else as_corpus(dev, need_labels=True)
    chosen = Settings(context=False if independent else None, **settings)
    validation = Validation.plan(_lean(rows), chosen, folds, test_size, held_out)
    _tell(rows, validation.prepared.notes, validation.prepared.warnings)
    done = []
    for fold in validation.run():
        done.append(fold)
        if on_fold:
            on_fold(len(done))
    return CrossValidation(tuple(done), sum(validation.act_counts), len(validation.act_counts))


def _lean(corpus: Corpus) -> Iterator[Utterance]:
    """The rows without their other columns, and with one copy of each name. They then take under half the memory."""
    names: dict[str | None, str | None] = {}
    for batch in corpus.batches():
        act, speaker, dialogue, role = (
            map(names.setdefault, column, column, strict=True)
            for column in (batch.act, batch.speaker, batch.dialogue, batch.role)
        )
        none = repeat(None)
        fields = batch.text, act, speaker, dialogue, batch.file, batch.line, none, none, none, role, batch.given
        yield from map(Utterance, *fields, strict=False)


def _in_place_of(earlier: Rules, text: str, corpus: Corpus) -> Rules:
    from cuegrammar.editing.carrying import carry_over

    carried = carry_over(earlier.document, Rules(text).document)
    counts = {
        "rule": carried.rules,
        "`off` line": carried.off,
        "test": carried.tests,
        "comment": carried.comments,
        "setting": carried.settings,
    }
    if kept := [f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]:
        corpus.note(f"carried over from the earlier rules: {', '.join(kept)}")
    if carried.weighted:
        corpus.note(f"a vote needs weights, so {carried.weighted:,} of your rules got one that fits its predictivity")
    for line in carried.replaced:
        corpus.note(f"`{line}` was learned anew; if it was yours, put it back with a comment, and it will stay")
    rules = Rules(carried.document, earlier._encoding)
    rules._last_seen = dict(earlier._last_seen)  # so that saving refuses a file that was changed meanwhile
    if earlier.test().passed > rules.test().passed:
        corpus.note(f"some tests that passed now fail; {either('test()', '`cuegrammar test`')} shows which")
    return rules


def _tell(corpus: Corpus, notes: Iterable[str], doubts: Iterable[str]) -> None:
    for note in notes:
        corpus.note(note)
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=3)
