import click

from cuegrammar import load
from cuegrammar.cli.changes import accuracy_text, change_json, examples_json, show_examples, tally_text
from cuegrammar.cli.console import progress, say, show, show_json
from cuegrammar.cli.options import (
    Arguments,
    corpora_argument,
    corpus_options,
    json_option,
    read_corpus,
    rules_argument,
    running_options,
)
from cuegrammar.notation import act_line, rule_line


@click.command("suggest")
@rules_argument
@corpora_argument
@click.option("-n", "--most", type=click.IntRange(1), default=5, show_default=True, help="How many edits at most.")
@json_option
@running_options
@corpus_options
def command(
    rules_file: str, corpora: tuple[str, ...], most: int, as_json: bool, running: Arguments, reading: Arguments
) -> None:
    """Propose the edits that would fix most errors, as lines to paste.

    Each is measured on top of those above it. The file is not changed.

    \b
    Example:
      cuegrammar suggest acts.cues corrections.csv -n 3
    """
    with progress() as step:
        step("trying edits")
        found = load(rules_file).suggest(read_corpus(corpora, reading), most, **running)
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
