import click

from cuegrammar import check_output, load
from cuegrammar.cli.console import say
from cuegrammar.cli.options import min_confidence_option, role_option, rules_argument, strategy_option


@click.command("bundle")
@rules_argument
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
    check_output(output, [rules_file])
    rules = load(rules_file)
    rules.bundle(output, strategy, min_confidence, roles)
    say(f"wrote {output}: {len(rules.ruleset.live_rules):,} rules, {strategy or rules.ruleset.strategy}")
