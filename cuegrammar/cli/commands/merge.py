import click

from cuegrammar.cli.app import FAULT_FOUND
from cuegrammar.cli.console import note, say
from cuegrammar.comparing.merge import merge
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.files import read_text, write_text


@click.command("merge")
@click.argument("base")
@click.argument("ours")
@click.argument("theirs")
def command(base: str, ours: str, theirs: str) -> None:
    """Merge two versions of a rule file, rule by rule, into OURS.

    Different hand changes to one rule or setting are left between git's conflict markers, with exit code 1.

    \b
    Example:
      git config merge.cues.driver 'cuegrammar merge %O %A %B'
      echo '*.cues merge=cues' >> .gitattributes
    """
    try:
        merged = merge(*(Document.recover(read_text(path).text, path) for path in (base, ours, theirs)))
    except CuegrammarError as error:
        raise CuegrammarError(f"{error}\nnothing is merged: our file has none of their changes") from None
    write_text(ours, merged.text, read_text(ours).encoding)
    for text in merged.notes:
        note(text)
    for conflict in merged.conflicts:
        say(f"conflict: {conflict}")
    if merged.conflicts:
        raise click.exceptions.Exit(FAULT_FOUND)
