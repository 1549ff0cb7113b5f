import click

from cuegrammar import load
from cuegrammar.cli.console import say
from cuegrammar.cli.options import rules_argument


@click.command("copy")
@rules_argument
@click.argument("file")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def command(rules_file: str, file: str, force: bool) -> None:
    """Copy ready rules to a file of your own, to edit and keep.

    \b
    Example:
      cuegrammar copy builtin:en my.cues
    """
    load(rules_file).save(file, overwrite=force)
    say(f"wrote {file}")
