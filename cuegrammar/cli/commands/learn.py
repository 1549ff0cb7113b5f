from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cuegrammar.cli.console import percent, progress, say, show_table, warn
from cuegrammar.cli.learning_options import dev_option, learning_options
from cuegrammar.cli.options import Reading, corpus_options, pair_option
from cuegrammar.cli.output import refuse_to_replace_input
from cuegrammar.learning.settings import Settings
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.files import write_text

if TYPE_CHECKING:
    from cuegrammar.learning.learn import Learned

_MOST_ACTS_SHOWN = 50


@click.command("learn")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", required=True, help="The rule file to write.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@dev_option
@learning_options
@click.option("--plot", metavar="FILE", help="With --tune: draw accuracy over both thresholds (.png, .svg or .pdf).")
@pair_option("--meta", "meta", "KEY=VALUE", "One more meta line, such as a credit.")
@corpus_options
def command(
    corpora: tuple[str, ...],
    output: str,
    force: bool,
    dev: tuple[str, ...],
    settings: Settings,
    plot: str | None,
    meta: dict[str, str],
    reading: Reading,
) -> None:
    """Learn a rule file from labelled dialogues.

    \b
    Example:
      cuegrammar learn labelled.csv -o acts.cues
      cuegrammar learn train.csv --dev dev.csv --strategy vote -o acts.cues
    """
    from cuegrammar.learning.learn import learn_file

    for target in filter(None, (output, plot)):
        refuse_to_replace_input(target, [*corpora, *dev])
        if not Path(target).resolve().parent.is_dir():
            raise CuegrammarError(f"{target}: there is no folder {Path(target).parent}")
    if Path(output).is_file() and not force:
        raise CuegrammarError(
            f"{output} exists; `cuegrammar update` adds to it, and --force replaces it, edits and all"
        )
    if plot and not settings.tune:
        raise CuegrammarError("--plot draws what --tune tries; give both")
    if plot:
        from cuegrammar.report.surface import check_plot_name, plot_surface

        check_plot_name(plot)
    with progress() as step:
        step("learning")
        held_out = reading.corpus(dev, need_labels=True) if dev else None
        learned = learn_file(reading.corpus(corpora, need_labels=True), settings, held_out, meta)
    write_text(output, learned.text)
    if plot and learned.outcome.surface is not None:
        plot_surface(learned.outcome.surface, plot)
    _summarise(learned, output, on_dev=bool(dev))


def _summarise(learned: "Learned", output: str, on_dev: bool) -> None:
    ruleset, held_out = learned.outcome.ruleset, learned.outcome.held_out
    rules = Counter(rule.act for rule in ruleset.rules)
    total = sum(learned.act_counts.values())
    rows = [[act, f"{count:,}", percent(count / total), f"{rules[act]:,}"] for act, count in learned.act_counts.items()]
    show_table(["act", ">utterances", ">share", ">rules"], rows[:_MOST_ACTS_SHOWN], as_remark=True)
    if len(rows) > _MOST_ACTS_SHOWN:
        say(f"and {len(rows) - _MOST_ACTS_SHOWN:,} rarer acts")
    say(f"\nwrote {output}: {len(ruleset.rules):,} rules for {len(rows):,} acts, from {total:,} utterances")
    if learned.outcome.surface is not None:
        say(f"tuning chose count {ruleset.meta['min-count']} and predictivity {ruleset.meta['min-predictivity']}")
    if held_out:
        where = "dev" if on_dev else "held-out"
        say(
            f"{where} accuracy {percent(held_out.accuracy)} on {held_out.utterances:,} utterances "
            f"(majority baseline {percent(held_out.majority)})"
        )
        if held_out.without_punctuation is not None:
            say(f"the same typed without punctuation: {percent(held_out.without_punctuation)}")
            if held_out.without_punctuation < held_out.majority < held_out.accuracy:
                warn(
                    "a missing final mark signals an act here; for typed text use --bare-weight 0.3 or --no-punctuation"
                )
    for warning in learned.warnings:
        warn(warning)
