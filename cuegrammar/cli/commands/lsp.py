import gc
from importlib.util import find_spec

import click

from cuegrammar import CuegrammarError


@click.command("lsp")
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it.")
def command() -> None:
    """Serve an editor over standard input and output.

    The editor starts this command and speaks the Language Server Protocol to it.

    \b
    Example:
      cuegrammar lsp
    """
    if find_spec("pygls") is None:
        raise CuegrammarError('the language server needs pygls; in a clone, run: pip install ".[lsp]"')
    from cuegrammar.lsp.server import serve

    gc.set_threshold(100_000)  # it runs for hours and compiles at each edit, so it collects sooner than other commands
    serve()
