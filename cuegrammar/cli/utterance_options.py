"""Options that give a command something to try rules on: one utterance's context, or a corpus."""

from collections.abc import Callable

import click

from cuegrammar.cli.options import Command
from cuegrammar.runtime.context import TURNS


def context_options(command: Command) -> Command:
    turn_help = "Whether it opens the dialogue, or the speaker is new or not."
    command = click.option("--turn", type=click.Choice(TURNS), help=turn_help)(command)
    command = click.option("--after", metavar="ACT", help="The preceding utterance's act.")(command)
    return click.option("--speaker", metavar="ROLE", help="Who says it.")(command)


def corpus_option(help_text: str) -> Callable[[Command], Command]:
    return click.option("--corpus", "corpora", metavar="CORPUS", multiple=True, help=help_text)
