from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import click

from corpora_adapters import OUTPUT_FORMATS, Batch, Utterance
from cuegrammar import Result, Rule, Rules, load
from cuegrammar.cli.app import UNUSABLE_INPUT
from cuegrammar.cli.console import say
from cuegrammar.cli.options import Arguments, corpus_options, read_corpus, rules_argument, running_options
from cuegrammar.cli.output import Fields, output_format, output_stream, write_rows
from cuegrammar.notation import written

Rows = Iterator[tuple[Batch, Fields]]

_ANSWER_KEYS = ("dialogue", "speaker", "text", *Result._fields, "gold")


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

    With no INPUT it reads standard input, and answers each line at once. There, a line of JSON may give
    the preceding act as "after", or its own as "act", and a bad one does not stop the rest.

    \b
    Example:
      cuegrammar tag builtin:en meeting.vtt
      cuegrammar tag acts.cues calls.xlsx --role Agent=giver -o tagged.xlsx
    """
    to = output_format(to, output, on_terminal="table")
    rules, corpus = load(rules_file), read_corpus(inputs or ["-"], reading)
    bad_lines: list[str] = []
    with output_stream(output, rules_file, corpus) as stream:
        answers = rules.answer(corpus, **running)
        if answers is None:
            rows = _with_fields(rules.tag_batches(corpus, **running))
        else:
            rows = _as_batches(answers, to, bad_lines)
        if to in ("csv", "xlsx"):
            rows = _with_rule_texts(rows, rules)
        write_rows(rows, to, stream, keep_columns=True, live=corpus.live)
    if bad_lines:
        raise click.exceptions.Exit(UNUSABLE_INPUT)


def _with_fields(tagged: Iterable[tuple[Batch, list[Result]]]) -> Rows:
    for batch, results in tagged:
        fields: Fields = {"dialogue": batch.dialogue, "speaker": batch.speaker, "text": batch.text}
        fields.update(zip(Result._fields, zip(*results, strict=True), strict=False))
        yield batch, fields | {"gold": batch.act}


def _as_batches(answers: Iterable[dict[str, Any]], to: str, bad_lines: list[str]) -> Rows:
    """JSONL takes each answer as it is. A table has fixed columns, so a bad line is only reported."""
    for answer in answers:
        if "error" in answer:
            bad_lines.append(answer["error"])
            say(answer["error"])
        if to == "jsonl":
            yield Batch.of([Utterance("")]), {key: [value] for key, value in answer.items()}
        elif "error" not in answer:
            fields: Fields = {key: [answer.pop(key, None)] for key in _ANSWER_KEYS}
            yield Batch.of([Utterance("", columns=answer or None)]), fields


def _with_rule_texts(rows: Rows, rules: Rules) -> Rows:
    """A sheet is kept and corrected, and its line numbers go stale, so it also gets the text of each rule."""
    rule_on: dict[object, Rule] = {rule.line: rule for rule in rules.ruleset.rules}
    text_on = cache(lambda line: line and written(rule_on[line]))
    for batch, fields in rows:
        gold = fields.pop("gold")
        yield batch, fields | {"rule": list(map(text_on, fields["line"])), "gold": gold}
