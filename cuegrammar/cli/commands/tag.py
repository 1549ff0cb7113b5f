from collections.abc import Iterable, Iterator
from functools import cache

import click

from corpora_adapters import OUTPUT_FORMATS, Batch
from cuegrammar import Result, Rules, load
from cuegrammar.cli.options import Arguments, corpus_options, read_corpus, rules_argument, running_options
from cuegrammar.cli.output import Fields, output_format, output_stream, write_rows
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
        rows = _with_fields(rules.tag_batches(corpus, **running), rules, is_sheet=to in ("csv", "xlsx"))
        write_rows(rows, to, stream, keep_columns=True, live=corpus.live)


def _with_fields(
    tagged: Iterable[tuple[Batch, list[Result]]], rules: Rules, is_sheet: bool
) -> Iterator[tuple[Batch, Fields]]:
    """A sheet is kept and corrected, and its line numbers go stale, so it also gets the text of each rule."""
    rule_on = {rule.line: rule for rule in rules.ruleset.rules}
    text_on = cache(lambda line: line and written(rule_on[line]))
    for batch, results in tagged:
        fields: Fields = {"dialogue": batch.dialogue, "speaker": batch.speaker, "text": batch.text}
        fields.update(zip(Result._fields, zip(*results, strict=True), strict=False))
        if is_sheet:
            fields["rule"] = [text_on(result.line) for result in results]
        yield batch, fields | {"gold": batch.act}
