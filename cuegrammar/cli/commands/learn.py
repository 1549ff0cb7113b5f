import warnings
from pathlib import Path

import click

import cuegrammar
from cuegrammar.cli.console import counted, percent, progress, say, show_table, warn
from cuegrammar.cli.options import (
    Arguments,
    corpora_argument,
    corpus_options,
    dev_option,
    learning_options,
    pair_option,
    read_corpus,
)

_MOST_ACTS_SHOWN = 50


@click.command("learn")
@corpora_argument
@click.option("-o", "--output", metavar="FILE", required=True, help="The rule file to write.")
@click.option("--force", is_flag=True, help="Replace the file, but carry over what you wrote in it.")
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
    settings: Arguments,
    plot: str | None,
    meta: dict[str, str],
    reading: Arguments,
) -> None:
    """Learn a rule file from labelled dialogues.

    \b
    Example:
      cuegrammar learn labelled.csv -o acts.cues
      cuegrammar learn train.csv --dev dev.csv --strategy vote -o acts.cues
    """
    corpus, held_out = read_corpus(corpora, reading), read_corpus(dev, reading) if dev else None
    for target in filter(None, (output, plot)):
        cuegrammar.check_output(target, [corpus, held_out])
    if (was_there := Path(output).is_file()) and not force:
        raise cuegrammar.CuegrammarError(f"{output} exists; `cuegrammar update` adds to it, and --force learns it anew")
    earlier = _earlier_rules(output)
    with progress() as step, warnings.catch_warnings(record=True) as doubts:
        step("learning")
        rules = cuegrammar.learn(corpus, dev=held_out, plot=plot, meta=meta, replacing=earlier, **settings)
    rules.save(output, overwrite=was_there)
    assert rules.training
    _summarise(rules.training, output, on_dev=bool(dev))
    for doubt in doubts:
        warn(str(doubt.message))


def _earlier_rules(output: str) -> cuegrammar.Rules | None:
    try:
        return cuegrammar.load(output) if cuegrammar.is_rule_file(output) else None
    except cuegrammar.RuleFileError as error:
        cure = f"{output} does not open, so what you wrote in it cannot be carried over; mend or delete it"
        raise cuegrammar.CuegrammarError(f"{error}\n{cure}") from None


def _summarise(learned: cuegrammar.Learned, output: str, on_dev: bool) -> None:
    rules, total = learned.rule_counts, sum(learned.act_counts.values())
    rows = [[act, f"{count:,}", percent(count / total), f"{rules[act]:,}"] for act, count in learned.act_counts.items()]
    show_table(["act", ">utterances", ">share", ">rules"], rows[:_MOST_ACTS_SHOWN], as_remark=True)
    if len(rows) > _MOST_ACTS_SHOWN:
        say(f"and {len(rows) - _MOST_ACTS_SHOWN:,} rarer acts")
    say(f"\nwrote {output}: {sum(rules.values()):,} rules for {len(rows):,} acts, from {total:,} utterances")
    if learned.surface is not None:
        meta = learned.ruleset.meta
        say(f"tuning chose count {meta['min-count']} and predictivity {meta['min-predictivity']}")
    if not (held_out := learned.held_out):
        return
    score = f"{percent(held_out.accuracy)} on {counted(held_out.utterances, 'utterance')}"
    baseline = f"majority baseline {percent(held_out.majority)}"
    if held_out.interval:
        low, high = map(percent, held_out.interval)
        say(f"{'dev' if on_dev else 'held-out'} accuracy {score} (95% interval {low} to {high}; {baseline})")
    elif on_dev:
        say(f"dev accuracy {score} ({baseline}), but dev has too few dialogues to tell how new ones will fare")
    else:
        say("there are too few dialogues to tell how new ones will fare; label at least three")
        say(f"on other parts of the same dialogues, which flatters the rules: {score} ({baseline})")
    if held_out.without_punctuation is not None:
        say(f"the same typed without punctuation: {percent(held_out.without_punctuation)}")
        if held_out.without_punctuation < held_out.majority < held_out.accuracy:
            warn("a missing final mark signals an act here; for typed text use --bare-weight 0.3 or --no-punctuation")
