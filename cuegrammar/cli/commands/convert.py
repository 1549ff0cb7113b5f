import click

from corpora_adapters import OUTPUT_FORMATS
from cuegrammar.cli.options import Arguments, corpora_argument, corpus_options, read_corpus
from cuegrammar.cli.output import output_format, output_stream, write_rows


@click.command("convert")
@corpora_argument
@click.option("--to", type=click.Choice(OUTPUT_FORMATS), help="Else as -o's name says, or jsonl.")
@click.option("-o", "--output", metavar="FILE", help="Instead of standard output.")
@corpus_options
def command(corpora: tuple[str, ...], to: str | None, output: str | None, reading: Arguments) -> None:
    """Rewrite any corpus as dialogue, speaker, text and act.

    With --role, the role takes the speaker's place.

    \b
    Example:
      cuegrammar convert swda.zip -o swda.csv
    """
    to = output_format(to, output, on_terminal="jsonl")
    corpus = read_corpus(corpora, reading)
    rows = (
        (batch, {"dialogue": batch.dialogue, "speaker": batch.role, "text": batch.text, "act": batch.act})
        for batch in corpus.batches()
    )
    with output_stream(output, corpus) as stream:
        write_rows(rows, to, stream, keep_columns=False, live=corpus.live)
