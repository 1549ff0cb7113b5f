"""The `cuegrammar` command group, and the turning of users' mistakes into messages and exit codes."""

import gc
import io
import sys
import warnings
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from corpora_adapters import CorpusError, advising_options
from cuegrammar import CuegrammarError, is_compiled
from cuegrammar.cli.console import flush, say, warn

FAULT_FOUND, UNUSABLE_INPUT = 1, 2
_USERS_MISTAKES = (CuegrammarError, CorpusError, OSError)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"cuegrammar.cli.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with advising_options(), warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: warn(str(message))
                try:
                    return super().invoke(ctx)
                finally:
                    flush()
        except BrokenPipeError:  # whoever reads the rows has all they want
            ctx.exit(0)
        except _USERS_MISTAKES as error:
            _explain(error)
            ctx.exit(UNUSABLE_INPUT)


def _explain(error: Exception) -> None:
    say(f"{error.filename or 'error'}: {error.strerror or error}" if isinstance(error, OSError) else str(error))


def worst_exit_code(paths: Iterable[str], is_sound: Callable[[str], bool]) -> int:
    """Go through all the files, past any that is unusable."""
    code = 0
    for path in paths:
        try:
            code = max(code, 0 if is_sound(path) else FAULT_FOUND)
        except CuegrammarError as error:
            _explain(error)
            code = UNUSABLE_INPUT
    return code


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(
    package_name="cuegrammar", message=f"%(prog)s, version %(version)s, {'' if is_compiled() else 'not '}compiled"
)
def cuegrammar() -> None:
    """Tag utterances with dialogue acts, from a rule file that you can read and edit.

    \b
    Example:
      cuegrammar tag builtin:en meeting.vtt
      cuegrammar learn labelled.csv -o acts.cues
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(1_000_000)  # commands make many objects and few cycles
    try:
        cuegrammar(prog_name="cuegrammar")
    finally:
        gc.freeze()  # so that Python does not search a large model for cycles on its way out
