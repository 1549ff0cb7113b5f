"""The options that `learn` and `crossval` share."""

from typing import Any

import click

from cuegrammar.cli.options import Fraction, option_group
from cuegrammar.learning.published.presets import PRESETS
from cuegrammar.learning.settings import Settings
from cuegrammar.model.ruleset import STRATEGIES

_POSITIVE: Any = click.IntRange(min=1)

learning_options = option_group(
    "settings",
    Settings,
    click.option("--strategy", type=click.Choice(STRATEGIES), help="max-predictivity if not given; vote scores best."),
    click.option("--preset", type=click.Choice(list(PRESETS)), help="A published method, which keeps every cue."),
    click.option("--max-rules", type=_POSITIVE, metavar="N", help="Keep at most the N rules that help most."),
    click.option("--min-count", type=_POSITIVE, metavar="N", help="No rule rests on fewer utterances of its act."),
    click.option("--min-predictivity", type=Fraction(), help="No rule is less predictive."),
    click.option("--tune", is_flag=True, help="Choose a preset's two thresholds on held-out data; alone, webb's."),
    click.option("--punctuation/--no-punctuation", default=True, help="Use end=; not for speech recognisers."),
    click.option("--bare-weight", type=Fraction(), help="How much text typed without punctuation matters."),
    click.option("--speakers/--no-speakers", default=None, help="Use speaker=; by default only if they are roles."),
    click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N", help="For held-out dialogues."),
)

dev_option = click.option("--dev", metavar="CORPUS", multiple=True, help="Choose settings here, not on held-out data.")
