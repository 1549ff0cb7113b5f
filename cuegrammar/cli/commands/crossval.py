from statistics import fmean
from typing import Any

import click

from cuegrammar.cli.console import percent, progress, say, show, show_json, show_table
from cuegrammar.cli.learning_options import dev_option, learning_options
from cuegrammar.cli.options import Reading, corpus_options, json_option
from cuegrammar.learning.settings import Settings

_MEASURES = ("accuracy", "macro_precision", "macro_f1")


@click.command("crossval")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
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
    settings: Settings,
    reading: Reading,
) -> None:
    """Learn and score on several splits by whole dialogues.

    \b
    Example:
      cuegrammar crossval labelled.csv --folds 5
      cuegrammar crossval swda.zip --preset webb --folds 10 --test-size 4000
    """
    from cuegrammar.learning.crossval import Validation

    held_out = reading.corpus(dev, need_labels=True) if dev else None
    validation = Validation.plan(reading.corpus(corpora, need_labels=True), settings, folds, test_size, held_out)
    counts = validation.act_counts
    say(f"read {sum(counts):,} utterances and {len(counts):,} acts")
    results: list[dict[str, Any]] = []
    with progress() as step:
        for number, (scores, chosen) in enumerate(validation.run(), 1):
            results.append(scores.as_json() | {"settings": chosen})
            step(f"{number} of {len(validation.tests)} folds done")
    means = {measure: fmean(result[measure] for result in results) for measure in _MEASURES}
    best = max(result["accuracy"] for result in results)
    if as_json:
        show_json({**means, "best": best, "utterances": sum(counts), "acts": len(counts), "folds": results})
        return
    rows = [
        [
            number,
            f"{result['utterances']:,}",
            *(percent(result[measure]) for measure in _MEASURES),
            ", ".join(f"{key} {value}" for key, value in result["settings"].items()),
        ]
        for number, result in enumerate(results, 1)
    ]
    mean = ["mean", "", *map(percent, means.values()), ""]
    show_table(["fold", ">utterances", ">accuracy", ">macro-precision", ">macro-F", "settings"], [*rows, mean])
    show(f"\nbest fold {percent(best)}")
