"""The options that all commands which read a corpus, or run rules, share."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import attrs
import click

from corpora_adapters import FORMATS, Corpus, read
from cuegrammar.cli.console import note
from cuegrammar.model.ruleset import STRATEGIES

Command = Callable[..., Any]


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


def option_group(keyword: str, holder: type, *options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """A decorator that adds these options to a command, which gets them as one attrs object under `keyword`."""

    def decorate(function: Command) -> Command:
        @functools.wraps(function)
        def command(**arguments: Any) -> Any:
            held = holder(**{name: arguments.pop(name) for name in attrs.fields_dict(holder)})
            return function(**arguments, **{keyword: held})

        decorated: Command = command
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


@attrs.frozen
class Reading:
    """How to read a corpus."""

    format: str | None
    encoding: str | None
    columns: dict[str, str]
    missing: tuple[str, ...]
    labels: dict[str, str]
    roles: dict[str, str]
    given: tuple[str, ...]
    sentences: bool

    def corpus(self, sources: Sequence[str], *, need_labels: bool) -> Corpus:
        return read(*sources, **attrs.asdict(self, recurse=False), need_labels=need_labels, on_note=note)


def pair_option(flag: str, name: str, metavar: str, help_text: str) -> Callable[[Command], Command]:
    return click.option(flag, name, metavar=metavar, multiple=True, callback=_pairs, help=help_text)


role_option = pair_option("--role", "roles", "NAME=ROLE", "A speaker's role; * stands for everyone else.")

corpus_options = option_group(
    "reading",
    Reading,
    click.option("--format", type=click.Choice(FORMATS), metavar="NAME", help=f"One of {', '.join(FORMATS)}."),
    click.option("--encoding", metavar="NAME", help="Of text with no byte-order mark; UTF-8 if not given."),
    pair_option("--column", "columns", "FIELD=NAME", "The column for text, speaker, dialogue or act (act=A,B too)."),
    click.option("--missing", metavar="TEXT", multiple=True, help="A label that means none."),
    pair_option("--label", "labels", "OLD=NEW", "Read one label as another."),
    role_option,
    click.option("--given", metavar="ROLE", multiple=True, help="This role's acts are known: context, not scored."),
    click.option("--sentences", is_flag=True, help="Cut long turns into sentences."),
)

strategy_option = click.option("--strategy", type=click.Choice(STRATEGIES), help="Instead of the file's own.")
min_confidence_option = click.option(
    "--min-confidence", type=Fraction(), default=0.0, help="Give no act below this confidence."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@attrs.frozen
class Running:
    """How to run rules over a corpus."""

    strategy: str | None
    min_confidence: float
    independent: bool
    ignore_roles: bool


running_options = option_group(
    "running",
    Running,
    strategy_option,
    min_confidence_option,
    click.option("--independent", is_flag=True, help="The rows are no conversation: tag each without context."),
    click.option("--ignore-roles", is_flag=True, help="Go on even if no speaker has a role that the rules name."),
)
