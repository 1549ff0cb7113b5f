import click

from cuegrammar.cli.explanation import show_evidence, show_trace
from cuegrammar.cli.options import Reading, Running, corpus_options, running_options
from cuegrammar.cli.suitability import SuitedCorpus
from cuegrammar.cli.utterance_options import context_options, corpus_option
from cuegrammar.compile.tables import runnable
from cuegrammar.evaluation.evidence import evidence_for
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.rules import load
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
    speaker: str | None,
    after: str | None,
    turn: str | None,
    corpora: tuple[str, ...],
    running: Running,
    reading: Reading,
) -> None:
    """Show why an utterance gets its act.

    \b
    Example:
      cuegrammar explain acts.cues "Yeah." --speaker follower --after query_yn --turn new
      cuegrammar explain acts.cues "the mill?" --corpus train.csv
    """
    ruleset = runnable(load(rules_file).document, running.strategy)
    tracer = Tracer(ruleset, running.strategy, running.min_confidence)
    trace = tracer.trace(text, Roles(reading.roles).of(speaker), after, turn)
    show_trace(trace, tracer, rules_file)
    if corpora:
        rows = tag_corpus(tracer.tagger, SuitedCorpus(corpora, ruleset, reading, running), running.independent)
        show_evidence(evidence_for(trace, ruleset, rows), trace)
