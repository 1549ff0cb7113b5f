from collections.abc import Iterable, Iterator
from functools import cache

import click

from corpora_adapters import OUTPUT_FORMATS, Utterance
from cuegrammar import Rules, TaggedUtterance, load
from cuegrammar.cli.options import Arguments, corpus_options, read_corpus, rules_argument, running_options
from cuegrammar.cli.output import output_format, output_stream, write_rows
from cuegrammar.notation import written


@click.command("tag")
@rules_argument
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--to", type=click.Choice(["table", *OUTPUT_FORMATS]), help="Else as -o's name says, or table or jsonl.")
@click.option("-o", "--output", metavar="FILE", help="Instead of standard output.")
@running_options
@corpus_options
def command(
    rules_file: str, inputs: tuple[str, ...], to: str | None, output: str | None, running: Arguments, reading: Arguments
) -> None:
    """Give each utterance its dialogue act.

    With no INPUT it reads standard input, and answers each line at once.

    \b
    Example:
      cuegrammar tag builtin:ami meeting.vtt
      cuegrammar tag acts.cues calls.xlsx --role Agent=giver -o tagged.xlsx
    """
    to = output_format(to, output, on_terminal="table")
    rules, corpus = load(rules_file), read_corpus(inputs or ["-"], reading)
    with output_stream(output, rules_file, corpus) as stream:
        rows = _with_fields(rules.tag(corpus, **running), rules, is_sheet=to in ("csv", "xlsx"))
        write_rows(rows, to, stream, keep_columns=True, live=corpus.live)


def _with_fields(
    rows: Iterable[TaggedUtterance], rules: Rules, is_sheet: bool
) -> Iterator[tuple[Utterance, dict[str, object]]]:
    """A sheet is kept and corrected, and its line numbers go stale, so it also gets the text of each rule."""
    rule_on = {rule.line: rule for rule in rules.ruleset.rules}
    text_on = cache(lambda line: line and written(rule_on[line]))
    for utterance, result in rows:
        fields: dict[str, object] = {
            "dialogue": utterance.dialogue,
            "speaker": utterance.speaker,
            "text": utterance.text,
            "act": result.act,
            "confidence": result.confidence,
            "source": result.source,
            "line": result.line,
        }
        if is_sheet:
            fields["rule"] = text_on(result.line)
        if utterance.act is not None:
            fields["gold"] = utterance.act
        yield utterance, fields
