import click

from cuegrammar import load
from cuegrammar.cli.explanation import show_explanation
from cuegrammar.cli.options import (
    Arguments,
    context_options,
    corpus_option,
    corpus_options,
    read_corpus,
    rules_argument,
    running_options,
)


@click.command("explain")
@rules_argument
@click.argument("text")
@context_options
@corpus_option("Also show what the deciding rule matches in this corpus, labelled or not.")
@click.option("--all", "in_full", is_flag=True, help="List every rule that matches, not only the first few.")
@running_options
@corpus_options
def command(
    rules_file: str,
    text: str,
    context: Arguments,
    corpora: tuple[str, ...],
    in_full: bool,
    running: Arguments,
    reading: Arguments,
) -> None:
    """Show why an utterance gets its act.

    \b
    Example:
      cuegrammar explain acts.cues "Yeah." --speaker follower --after query_yn --turn new
      cuegrammar explain acts.cues "the mill?" --corpus train.csv
    """
    corpus = read_corpus(corpora, reading) if corpora else None
    explanation = load(rules_file).explain(text, **context, corpus=corpus, roles=reading["roles"], **running)
    show_explanation(explanation, rules_file, in_full)
