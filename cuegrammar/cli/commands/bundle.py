import click

from cuegrammar.cli.console import say
from cuegrammar.cli.options import min_confidence_option, role_option, strategy_option
from cuegrammar.cli.output import refuse_to_replace_input
from cuegrammar.compile.bundle import bundle_source
from cuegrammar.compile.tables import compile_tables, runnable
from cuegrammar.rules import load
from cuegrammar.syntax.files import write_text


@click.command("bundle")
@click.argument("rules_file", metavar="RULES")
@click.option("-o", "--output", metavar="FILE.py", required=True, help="The module to write.")
@strategy_option
@min_confidence_option
@role_option
def command(rules_file: str, output: str, strategy: str | None, min_confidence: float, roles: dict[str, str]) -> None:
    """Write the rules and the engine as one Python module.

    It needs only the standard library of Python 3.9 or later, and offers tag, tag_dialogue and session.

    \b
    Example:
      cuegrammar bundle acts.cues -o tagger.py
      echo 'have you got a mill' | python -I -S tagger.py
    """
    refuse_to_replace_input(output, [rules_file])
    ruleset = runnable(load(rules_file).document, strategy)
    tables, rules = compile_tables(ruleset, strategy)
    write_text(output, bundle_source(tables, ruleset.meta, min_confidence, roles))
    say(f"wrote {output}: {len(rules):,} rules, {tables.strategy}")
