import click

from cuegrammar import crossval
from cuegrammar.cli.console import percent, progress, say, show, show_json, show_table
from cuegrammar.cli.options import (
    Arguments,
    corpora_argument,
    corpus_options,
    dev_option,
    json_option,
    learning_options,
    read_corpus,
)

_MEASURES = ("accuracy", "macro_precision", "macro_f1")


@click.command("crossval")
@corpora_argument
@click.option("--folds", type=click.IntRange(1, 1000), default=10, metavar="N", help="10 if not given.")
@click.option(
    "--test-size", type=click.IntRange(min=1), metavar="N", help="Draw about N utterances anew for each fold."
)
@json_option
@dev_option
@learning_options
@corpus_options
def command(
    corpora: tuple[str, ...],
    folds: int,
    test_size: int | None,
    as_json: bool,
    dev: tuple[str, ...],
    settings: Arguments,
    reading: Arguments,
) -> None:
    """Learn and score on several splits by whole dialogues.

    \b
    Example:
      cuegrammar crossval labelled.csv --folds 5
      cuegrammar crossval swda.zip --preset webb --folds 10 --test-size 4000
    """
    with progress() as step:
        done = crossval(
            read_corpus(corpora, reading),
            folds,
            test_size=test_size,
            dev=read_corpus(dev, reading) if dev else None,
            on_fold=lambda number: step(f"{number} of {folds} folds done"),
            **settings,
        )
    say(f"read {done.utterances:,} utterances and {done.acts:,} acts")
    if as_json:
        show_json(done.as_json())
        return
    rows = [
        [
            number,
            f"{fold.scores.utterances:,}",
            *(percent(getattr(fold.scores, measure)) for measure in _MEASURES),
            ", ".join(f"{key} {value}" for key, value in fold.chosen.items()),
        ]
        for number, fold in enumerate(done.folds, 1)
    ]
    mean = ["mean", "", *(percent(getattr(done, measure)) for measure in _MEASURES), ""]
    show_table(["fold", ">utterances", ">accuracy", ">macro-precision", ">macro-F", "settings"], [*rows, mean])
    show(f"\nbest fold {percent(done.best)}")
