"""The `cuegrammar` command group, and the turning of users' mistakes into messages and exit codes."""

import gc
import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from corpora_adapters import CorpusError, advising_options
from cuegrammar.cli.console import say
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import LimitError

FAULT_FOUND, UNUSABLE_INPUT = 1, 2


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
            with advising_options():
                result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            sys.stdout = io.StringIO()  # the reader has all it wants; nothing is left to flush at exit
            ctx.exit(0)
        except (CuegrammarError, CorpusError, LimitError) as error:
            say(str(error))
            ctx.exit(UNUSABLE_INPUT)
        except OSError as error:
            say(f"{error.filename or 'error'}: {error.strerror or error}")
            ctx.exit(UNUSABLE_INPUT)
        return result


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="cuegrammar")
def cuegrammar() -> None:
    """Tag utterances with dialogue acts, from a rule file that you can read and edit.

    \b
    Example:
      cuegrammar learn labelled.csv -o acts.cues
      cuegrammar tag acts.cues meeting.vtt
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(100_000)  # commands make many objects and few cycles
    try:
        cuegrammar(prog_name="cuegrammar")
    finally:
        gc.freeze()  # so that Python does not search a large model for cycles on its way out
