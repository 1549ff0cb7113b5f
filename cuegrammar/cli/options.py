"""The arguments and options that several commands share. A group arrives as one dict of the library's arguments."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import click

from corpora_adapters import FORMATS, Corpus, read
from cuegrammar import PRESETS, STRATEGIES, TURNS
from cuegrammar.cli.console import note

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
Arguments = dict[str, Any]


class Fraction(click.FloatRange):
    """A number from 0 to 1."""

    name = "fraction"

    def __init__(self) -> None:
        super().__init__(0, 1)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return number if number == number else self.fail("nan is not a number from 0 to 1", param, ctx)


def _pairs(_: click.Context, parameter: click.Parameter, values: Sequence[str]) -> dict[str, str]:
    if wrong := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"{wrong[0]!r} is not of the form {parameter.metavar}")
    return dict(value.split("=", 1) for value in values)


def pair_option(flag: str, name: str, metavar: str, help_text: str) -> Decorator:
    return click.option(flag, name, metavar=metavar, multiple=True, callback=_pairs, help=help_text)


def corpus_option(help_text: str) -> Decorator:
    return click.option("--corpus", "corpora", metavar="CORPUS", multiple=True, help=help_text)


def _group(keyword: str, **options: Decorator) -> Decorator:
    """Adds these options to a command, which gets their values as one dict under `keyword`."""

    def decorate(function: Command) -> Command:
        @functools.wraps(function)
        def command(*positional: Any, **arguments: Any) -> Any:
            grouped = {name: arguments.pop(name) for name in options}
            return function(*positional, **arguments, **{keyword: grouped})

        decorated: Command = command
        for option in reversed(options.values()):
            decorated = option(decorated)
        return decorated

    return decorate


def read_corpus(sources: Sequence[str], reading: Arguments) -> Corpus:
    """The corpus that these paths and `corpus_options` stand for."""
    return read(*sources, **reading, on_note=note)


rules_argument = click.argument("rules_file", metavar="RULES")
files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)
corpora_argument = click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
dev_option = click.option("--dev", metavar="CORPUS", multiple=True, help="Judge the rules here, not on held-out data.")
role_option = pair_option("--role", "roles", "NAME=ROLE", "A speaker's role. NAME may be a pattern such as T*, or *.")
strategy_option = click.option("--strategy", type=click.Choice(STRATEGIES), help="Instead of the file's own.")
min_confidence_option = click.option(
    "--min-confidence", type=Fraction(), default=0.0, help="Give no act below this confidence."
)
_independent_option = click.option("--independent", is_flag=True, help="The rows are no conversation: use no context.")

corpus_options = _group(
    "reading",
    format=click.option("--format", type=click.Choice(FORMATS), metavar="NAME", help=f"One of {', '.join(FORMATS)}."),
    encoding=click.option("--encoding", metavar="NAME", help="Of text with no byte-order mark; UTF-8 if not given."),
    columns=pair_option(
        "--column", "columns", "FIELD=NAME", "The column for text, speaker, dialogue or act (A,B too)."
    ),
    missing=click.option("--missing", metavar="TEXT", multiple=True, help="A label that means none."),
    labels=pair_option("--label", "labels", "OLD=NEW", "Read one label as another."),
    roles=role_option,
    given=click.option("--given", metavar="ROLE", multiple=True, help="This role's acts are known: context only."),
    sentences=click.option("--sentences", is_flag=True, help="Cut long turns into sentences."),
    language=click.option("--language", metavar="CODE", help="Whose sentences to expect, such as de; en if not given."),
)

running_options = _group(
    "running",
    strategy=strategy_option,
    min_confidence=min_confidence_option,
    independent=_independent_option,
    ignore_roles=click.option("--ignore-roles", is_flag=True, help="Go on if no speaker has a role of the rules."),
)

context_options = _group(
    "context",
    speaker=click.option("--speaker", metavar="ROLE", help="Who says it."),
    after=click.option("--after", metavar="ACT", help="The preceding utterance's act."),
    turn=click.option("--turn", type=click.Choice(TURNS), help="It opens the dialogue, or the speaker is new or not."),
    previous=click.option("--previous", metavar="TEXT", help="The preceding utterance, for echo=."),
)

_COUNT: Any = {"type": click.IntRange(min=1), "metavar": "N"}

learning_options = _group(
    "settings",
    strategy=click.option("--strategy", type=click.Choice(STRATEGIES), help="By default max-predictivity."),
    preset=click.option("--preset", type=click.Choice(list(PRESETS)), help="A published method; it keeps every cue."),
    max_rules=click.option("--max-rules", **_COUNT, help="Keep at most the N rules that help most."),
    min_count=click.option("--min-count", **_COUNT, help="No rule rests on fewer utterances of its act."),
    min_predictivity=click.option("--min-predictivity", type=Fraction(), help="No rule is less predictive."),
    balance=click.option("--balance", is_flag=True, help="Choose rules for macro-F, so that rare acts count too."),
    ignore=click.option("--ignore", metavar="FILLER", multiple=True, help="A filler to pass over, such as u+m+."),
    keep_private=click.option("--keep-private", is_flag=True, help="Also learn names, numbers and what few say."),
    tune=click.option("--tune", is_flag=True, help="Choose a preset's thresholds on held-out data; alone, webb's."),
    punctuation=click.option("--punctuation/--no-punctuation", default=True, help="Use end=; not for recognisers."),
    bare_weight=click.option("--bare-weight", type=Fraction(), help="How much text without punctuation matters."),
    speakers=click.option("--speakers/--no-speakers", default=None, help="Use speaker=; by default only for roles."),
    independent=_independent_option,
    seed=click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N", help="For held-out dialogues."),
)
