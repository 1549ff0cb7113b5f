import click

from corpora_adapters import Utterance
from corpora_adapters.writing import OUTPUT_FORMATS
from cuegrammar.cli.options import Reading, Running, corpus_options, running_options
from cuegrammar.cli.output import output_format, refuse_to_replace_input, write_rows
from cuegrammar.cli.suitability import SuitedCorpus
from cuegrammar.evaluation.running import Tagged, tag_corpus
from cuegrammar.rules import load


@click.command("tag")
@click.argument("rules_file", metavar="RULES")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--to", type=click.Choice(["table", *OUTPUT_FORMATS]), help="Else as -o's name says, or table or jsonl.")
@click.option("-o", "--output", metavar="FILE", help="Instead of standard output.")
@running_options
@corpus_options
def command(
    rules_file: str, inputs: tuple[str, ...], to: str | None, output: str | None, running: Running, reading: Reading
) -> None:
    """Give each utterance its dialogue act.

    With no INPUT it reads standard input, and answers each line at once.

    \b
    Example:
      cuegrammar tag builtin:ami meeting.vtt
      cuegrammar tag acts.cues calls.xlsx --role Agent=giver -o tagged.xlsx
    """
    refuse_to_replace_input(output, [rules_file, *inputs])
    to = output_format(to, output, on_terminal="table")
    rules = load(rules_file)
    tagger = rules.tagger(running.strategy, running.min_confidence)
    corpus = SuitedCorpus(inputs or ["-"], rules.ruleset, reading, running, need_labels=False)
    rows = map(_with_fields, tag_corpus(tagger, corpus, running.independent))
    write_rows(rows, to, output, keep_columns=True, live=corpus.live)


def _with_fields(tagged: Tagged[Utterance]) -> tuple[Utterance, dict[str, object]]:
    utterance, result = tagged.utterance, tagged.result
    fields: dict[str, object] = {
        "dialogue": utterance.dialogue,
        "speaker": utterance.speaker,
        "text": utterance.text,
        "act": result.act,
        "confidence": result.confidence,
        "source": result.source,
        "line": result.line,
    }
    if utterance.act is not None:
        fields["gold"] = utterance.act
    return utterance, fields
