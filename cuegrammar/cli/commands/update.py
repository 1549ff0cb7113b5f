from collections import Counter
from pathlib import Path

import click

from cuegrammar import CuegrammarError, check_output, load
from cuegrammar.cli.changes import change_text, note_new_acts
from cuegrammar.cli.console import note, progress, say, show
from cuegrammar.cli.options import (
    Arguments,
    corpora_argument,
    corpus_options,
    read_corpus,
    rules_argument,
    running_options,
)


@click.command("update")
@rules_argument
@corpora_argument
@click.option("-o", "--output", metavar="FILE", help="Write here, and leave RULES as it is.")
@click.option("--refit", is_flag=True, help="Also renew learned lines, and drop those that no longer help. Needs -o.")
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@running_options
@corpus_options
def command(
    rules_file: str,
    corpora: tuple[str, ...],
    output: str | None,
    refit: bool,
    force: bool,
    running: Arguments,
    reading: Arguments,
) -> None:
    """Learn more rules on top of an edited file.

    It uses the settings in the file's `meta` lines, and only adds lines, none of which breaks a passing
    `test` line. Each change is listed.

    \b
    Example:
      cuegrammar update acts.cues train.csv more.csv
      cuegrammar update acts.cues train.csv more.csv --refit -o refitted.cues
    """
    if refit and output is None:
        raise click.UsageError(
            "--refit needs -o FILE: a weight or phrase that you changed by hand, on a line that kept its count, "
            "cannot be told from a learned one. Compare the two files with `cuegrammar diff`"
        )
    rules, corpus, target = load(rules_file), read_corpus(corpora, reading), output or rules_file
    check_output(target, [corpus])
    only_adds_in_place = not refit and Path(target).resolve() == Path(rules_file).resolve()
    if Path(target).is_file() and Path(target).stat().st_size and not (force or only_adds_in_place):
        raise CuegrammarError(f"{target}: this file exists, and its edits would be lost; pass --force to replace it")
    before = rules.ruleset
    with progress() as step:
        step("learning")
        done = rules.update(corpus, refit=refit, **running)
    rules.save(target, overwrite=force)
    for change in done.changes:
        show(change_text(change))
    for change, example in done.held_back.items():
        note(f"held back, as it would break the test on line {example.line}: {change_text(change)}")
    note_new_acts(before, rules.ruleset)
    kinds = Counter(change.kind for change in done.changes)
    summary = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items()) or "nothing to add"
    say(f"{target}: {summary}")
