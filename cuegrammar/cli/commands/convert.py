import click

from corpora_adapters.writing import OUTPUT_FORMATS
from cuegrammar.cli.options import Reading, corpus_options
from cuegrammar.cli.output import output_format, refuse_to_replace_input, write_rows


@click.command("convert")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option("--to", type=click.Choice(OUTPUT_FORMATS), help="Else as -o's name says, or jsonl.")
@click.option("-o", "--output", metavar="FILE", help="Instead of standard output.")
@corpus_options
def command(corpora: tuple[str, ...], to: str | None, output: str | None, reading: Reading) -> None:
    """Rewrite any corpus as dialogue, speaker, text and act.

    With --role, the role takes the speaker's place.

    \b
    Example:
      cuegrammar convert swda.zip -o swda.csv
    """
    refuse_to_replace_input(output, corpora)
    to = output_format(to, output, on_terminal="jsonl")
    corpus = reading.corpus(corpora, need_labels=False)
    rows = ((row, {"dialogue": row.dialogue, "speaker": row.role, "text": row.text, "act": row.act}) for row in corpus)
    write_rows(rows, to, output, keep_columns=False, live=corpus.live)
