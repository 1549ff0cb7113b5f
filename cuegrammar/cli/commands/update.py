from collections import Counter
from pathlib import Path

import click

from cuegrammar.cli.changes import accuracy_text, change_text, note_new_acts
from cuegrammar.cli.console import note, progress, say, show
from cuegrammar.cli.learning_rows import rows_to_learn_from
from cuegrammar.cli.options import Reading, Running, corpus_options, running_options
from cuegrammar.cli.output import refuse_to_replace_input
from cuegrammar.cli.rule_files import RuleFile
from cuegrammar.comparing.impact import compare
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.runtime.errors import CuegrammarError


@click.command("update")
@click.argument("rules_file", metavar="RULES")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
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
    running: Running,
    reading: Reading,
) -> None:
    """Learn more rules on top of an edited file.

    It uses the settings in the file's `meta` lines, and only adds lines, none of which breaks a passing
    `test` line. Each change is listed.

    \b
    Example:
      cuegrammar update acts.cues train.csv more.csv
      cuegrammar update acts.cues train.csv more.csv --refit -o refitted.cues
    """
    from cuegrammar.refining.update import update

    file = RuleFile(rules_file)
    _check_output(file, output, refit, force)
    refuse_to_replace_input(output, corpora)
    document = file.parsed()
    corpus = rows_to_learn_from(corpora, document.ruleset, reading, running)
    with progress() as step:
        step("learning")
        done = update(document, corpus, refit=refit, strategy=running.strategy)
    taggers = [
        compile_tagger(each.ruleset, running.strategy, running.min_confidence) for each in (document, done.document)
    ]
    impact = compare(*(tag_corpus(tagger, corpus, running.independent) for tagger in taggers))
    file.save(done.document.text, output)
    for change in done.changes:
        show(change_text(change))
    for change, example in done.held_back.items():
        note(f"held back, as it would break the test on line {example.line}: {change_text(change)}")
    note_new_acts(document.ruleset, done.document.ruleset)
    kinds = Counter(change.kind for change in done.changes)
    summary = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items()) or "nothing to add"
    accuracy = accuracy_text(impact.accuracy_before, impact.accuracy_after, impact.utterances)
    say(f"{output or rules_file}: {summary}; training {accuracy}")


def _check_output(file: RuleFile, output: str | None, refit: bool, force: bool) -> None:
    if output is None and refit:
        raise CuegrammarError(
            "--refit needs -o FILE: a weight or phrase that you changed by hand, on a line that kept its count, "
            "cannot be told from a learned one. Compare the two files with `cuegrammar diff`"
        )
    if output is None:
        file.require_writable()
    elif Path(output).is_file() and Path(output).stat().st_size and not (force or file.is_at(output)):
        raise CuegrammarError(f"{output}: this file exists, and its edits would be lost; pass --force to replace it")
