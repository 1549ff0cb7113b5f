import click

from cuegrammar import load
from cuegrammar.cli.explanation import show_evidence, show_trace
from cuegrammar.cli.options import (
    Arguments,
    context_options,
    corpus_option,
    corpus_options,
    read_corpus,
    running_options,
)
from cuegrammar.compile.tables import runnable
from cuegrammar.evaluation.evidence import evidence_for
from cuegrammar.evaluation.fitting import FittedCorpus
from cuegrammar.evaluation.running import Run, tag_corpus
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.runtime.context import Roles


@click.command("explain")
@click.argument("rules_file", metavar="RULES")
@click.argument("text")
@context_options
@corpus_option("Also show this labelled corpus's utterances for and against the winning rule.")
@running_options
@corpus_options
def command(
    rules_file: str,
    text: str,
    context: Arguments,
    corpora: tuple[str, ...],
    running: Arguments,
    reading: Arguments,
) -> None:
    """Show why an utterance gets its act.

    \b
    Example:
      cuegrammar explain acts.cues "Yeah." --speaker follower --after query_yn --turn new
      cuegrammar explain acts.cues "the mill?" --corpus train.csv
    """
    ruleset = runnable(load(rules_file).document, running["strategy"])
    tracer = Tracer(ruleset, running["strategy"], running["min_confidence"])
    trace = tracer.trace(text, Roles(reading["roles"]).of(context["speaker"]), context["after"], context["turn"])
    show_trace(trace, tracer, rules_file)
    if corpora:
        rows = tag_corpus(
            tracer.tagger,
            FittedCorpus(read_corpus(corpora, reading), ruleset, Run(**running), "scoring"),
            running["independent"],
        )
        show_evidence(evidence_for(trace, ruleset, rows), trace)
