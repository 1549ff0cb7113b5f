import click

from cuegrammar.cli.app import FAULT_FOUND
from cuegrammar.cli.console import note, say
from cuegrammar.cli.rule_files import RuleFile
from cuegrammar.comparing.merge import merge
from cuegrammar.runtime.errors import CuegrammarError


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
        target = RuleFile(ours)
        merged = merge(RuleFile(base).recovered(), target.recovered(), RuleFile(theirs).recovered())
    except CuegrammarError as error:
        raise CuegrammarError(f"{error}\nnothing is merged: our file has none of their changes") from None
    target.save(merged.text)
    for text in merged.notes:
        note(text)
    for conflict in merged.conflicts:
        say(f"conflict: {conflict}")
    if merged.conflicts:
        raise click.exceptions.Exit(FAULT_FOUND)
