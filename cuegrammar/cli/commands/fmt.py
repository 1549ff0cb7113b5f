import click

from cuegrammar import load
from cuegrammar.cli.app import worst_exit_code
from cuegrammar.cli.console import say, show
from cuegrammar.cli.options import files_argument


@click.command("fmt")
@files_argument
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a file would change.")
def command(files: tuple[str, ...], check: bool) -> None:
    """Put rule files into the canonical layout, in place.

    Meaning, comments and your spelling of phrases are kept.

    \b
    Example:
      cuegrammar fmt acts.cues
    """

    def is_sound(path: str) -> bool:
        rules = load(path)
        if not rules.format():
            return True
        if check:
            show(f"{path}: not formatted")
            return False
        rules.save(path)
        say(f"formatted {path}")
        return True

    raise click.exceptions.Exit(worst_exit_code(files, is_sound))
