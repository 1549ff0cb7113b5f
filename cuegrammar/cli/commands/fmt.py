import click

from cuegrammar.cli.console import say, show
from cuegrammar.cli.rule_files import RuleFile, files_argument, worst_exit_code
from cuegrammar.editing.formatting import format_document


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
        file = RuleFile(path)
        document = file.parsed()
        formatted = format_document(document)
        if formatted is document:
            return True
        if check:
            show(f"{path}: not formatted")
            return False
        file.save(formatted.text)
        say(f"formatted {path}")
        return True

    raise click.exceptions.Exit(worst_exit_code(files, is_sound))
