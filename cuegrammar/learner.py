"""The public way to learn. NumPy and SciPy load only when it is called."""

from collections.abc import Iterable, Mapping

from cuegrammar.model.utterance import Utterance
from cuegrammar.rules import Rules


def learn(
    corpus: Iterable[Utterance],
    *,
    strategy: str | None = None,
    preset: str | None = None,
    dev: Iterable[Utterance] | None = None,
    max_rules: int | None = None,
    min_count: int | None = None,
    min_predictivity: float | None = None,
    tune: bool = False,
    punctuation: bool = True,
    bare_weight: float | None = None,
    speakers: bool | None = None,
    seed: int = 0,
    meta: Mapping[str, str] | None = None,
) -> Rules:
    """Learn a rule file from labelled utterances, such as those of `corpora_adapters.read`.

    Args:
        strategy: max-predictivity (the default), cascade or vote.
        preset: "webb" or "louwerse", for a published method that keeps every cue above two thresholds.
        dev: Where settings are chosen. By default, on dialogues held out of the corpus.
        max_rules: Keep at most this many, those that help most.
        min_count, min_predictivity: No rule falls below these.
        tune: Choose a preset's two thresholds on held-out dialogues. With no preset, it means Webb's.
        punctuation: False learns no `end=`, for the output of speech recognisers.
        bare_weight: How much text typed without punctuation matters, against 1 for the corpus as it is.
        speakers: Whether rules may use `speaker=`. By default, only if the speakers are roles.
        seed: For the choice of held-out dialogues.
        meta: More `meta` lines, such as a credit.
    """
    import warnings

    from cuegrammar.learning.learn import learn_file
    from cuegrammar.learning.settings import Settings

    settings = Settings(
        strategy=strategy,
        preset=preset,
        max_rules=max_rules,
        min_count=min_count,
        min_predictivity=min_predictivity,
        tune=tune,
        punctuation=punctuation,
        bare_weight=bare_weight,
        speakers=speakers,
        seed=seed,
    )
    learned = learn_file(corpus, settings, dev, meta)
    for warning in learned.warnings:
        warnings.warn(warning, stacklevel=2)
    return Rules(learned.text)
