import click

from cuegrammar.cli.explanation import show_trace
from cuegrammar.cli.options import min_confidence_option, strategy_option
from cuegrammar.compile.tables import runnable
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.rules import load
from cuegrammar.runtime.context import TURNS


@click.command("explain")
@click.argument("rules_file", metavar="RULES")
@click.argument("text")
@click.option("--speaker", metavar="ROLE", help="Who says it.")
@click.option("--after", metavar="ACT", help="The preceding utterance's act.")
@click.option("--turn", type=click.Choice(TURNS), help="Whether it opens the dialogue, or the speaker is new or not.")
@strategy_option
@min_confidence_option
def command(
    rules_file: str,
    text: str,
    speaker: str | None,
    after: str | None,
    turn: str | None,
    strategy: str | None,
    min_confidence: float,
) -> None:
    """Show why an utterance gets its act.

    \b
    Example:
      cuegrammar explain acts.cues "Yeah." --speaker follower --after query_yn --turn new
    """
    tracer = Tracer(runnable(load(rules_file).document, strategy), strategy, min_confidence)
    show_trace(tracer.trace(text, speaker, after, turn), tracer, rules_file)
