import click

from cuegrammar.checking.examples import run_examples
from cuegrammar.cli.changes import counted
from cuegrammar.cli.console import show
from cuegrammar.cli.options import min_confidence_option, strategy_option
from cuegrammar.cli.rule_files import files_argument, worst_exit_code
from cuegrammar.rules import load


@click.command("test")
@files_argument
@strategy_option
@min_confidence_option
def command(files: tuple[str, ...], strategy: str | None, min_confidence: float) -> None:
    """Run the `test` lines of rule files.

    A failure shows the rule that won. A file with no `test` line fails.

    \b
    Example:
      cuegrammar test acts.cues
    """

    def is_sound(path: str) -> bool:
        document = load(path).document
        tests = len(document.ruleset.tests)
        if not tests:
            show(f'{path}: no test lines; under an act, add one such as: test "an utterance with that act"')
            return False
        failures = run_examples(document, strategy, min_confidence)
        for failure in failures:
            show(str(failure))
        show(
            f"{path}: {counted(tests - len(failures), 'test')} passed" + f", {len(failures):,} failed" * bool(failures)
        )
        return not failures

    raise click.exceptions.Exit(worst_exit_code(files, is_sound))
