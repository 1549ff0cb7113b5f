import click

import cuegrammar
from cuegrammar.cli.app import FAULT_FOUND
from cuegrammar.cli.console import note, say


@click.command("merge")
@click.argument("base")
@click.argument("ours")
@click.argument("theirs")
@click.argument("marker_size", type=click.IntRange(min=1), default=7)
@click.argument("path", required=False)
def command(base: str, ours: str, theirs: str, marker_size: int, path: str | None) -> None:
    """Merge two versions of a rule file, rule by rule, into OURS.

    Different hand changes to one rule or setting are left between git's conflict markers, with exit code 1.
    PATH is the file's name in messages.

    \b
    Example:
      git config merge.cues.driver 'cuegrammar merge %O %A %B %L %P'
      echo '*.cues merge=cues' >> .gitattributes
    """
    merged = cuegrammar.merge_files(base, ours, theirs, name=path, marker_size=marker_size)
    for text in merged.notes:
        note(text)
    for conflict in merged.conflicts:
        say(f"conflict: {conflict}")
    if merged.conflicts:
        raise click.exceptions.Exit(FAULT_FOUND)
