import click

from cuegrammar.cli.changes import accuracy_text, change_json, examples_json, show_examples, tally_text
from cuegrammar.cli.console import progress, say, show, show_json
from cuegrammar.cli.learning_rows import rows_to_learn_from
from cuegrammar.cli.options import Reading, Running, corpus_options, json_option, running_options
from cuegrammar.compile.tables import runnable
from cuegrammar.rules import load
from cuegrammar.syntax.printer import act_line, rule_line


@click.command("suggest")
@click.argument("rules_file", metavar="RULES")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option("-n", "--most", type=click.IntRange(1), default=5, show_default=True, help="How many edits at most.")
@json_option
@running_options
@corpus_options
def command(
    rules_file: str, corpora: tuple[str, ...], most: int, as_json: bool, running: Running, reading: Reading
) -> None:
    """Propose the edits that would fix most errors, as lines to paste.

    Each is measured on top of those above it. The file is not changed.

    \b
    Example:
      cuegrammar suggest acts.cues corrections.csv -n 3
    """
    from cuegrammar.refining.suggest import suggest

    ruleset = runnable(load(rules_file).document, running.strategy)
    corpus = rows_to_learn_from(corpora, ruleset, reading, running)
    with progress() as step:
        step("trying edits")
        found = suggest(ruleset, corpus, most, running.strategy, running.min_confidence, running.independent)
    if as_json:
        show_json([change_json(change) | examples_json(impact) for change, impact in found])
        return
    for change, impact in found:
        assert change.new
        show(act_line(change.new.act))
        place = f"in place of line {change.old.line}; " if change.old else ""
        show(rule_line(change.new, f"# {place}{tally_text(impact)}"))
        show_examples(impact, "  # ")
        show()
    if found:
        first, last = found[0].impact, found[-1].impact
        say(f"with all of them: {accuracy_text(first.accuracy_before, last.accuracy_after, last.utterances)}")
    else:
        say("no edit was found that fixes more than it breaks")
