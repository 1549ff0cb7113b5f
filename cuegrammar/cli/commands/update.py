from collections import Counter
from pathlib import Path

import click

from cuegrammar import CuegrammarError, Example, check_output, load
from cuegrammar.cli.changes import accuracy_text, change_text, note_new_acts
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

    Give it the old corpus as well as the new. It adds only lines that help on held-out dialogues, and none
    that silences a line of yours or breaks a passing `test` line. Each change is listed.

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
    for change, line in done.held_back.items():
        harm = "break the test" if isinstance(line, Example) else "silence your rule"
        note(f"held back, as it would {harm} on line {line.line}: {change_text(change)}")
    note_new_acts(before, rules.ruleset)
    if rules.ruleset.smoothing != before.smoothing:
        note(f"the file now has `smoothing {rules.ruleset.smoothing}`, which tempers the numbers of rare phrases")
    if done.reason:
        note(done.reason)
    kinds = Counter(change.kind for change in done.changes)
    summary = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items()) or "nothing to add"
    if held := done.held_out:
        summary += f"; held-out {accuracy_text(held.before, held.after, held.utterances)}"
        summary += " (both run high, as the file had learned from some of those before)" * held.is_flattered
    say(f"{target}: {summary}")
