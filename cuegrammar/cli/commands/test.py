import click

from cuegrammar import load
from cuegrammar.cli.app import worst_exit_code
from cuegrammar.cli.console import counted, show
from cuegrammar.cli.options import files_argument, min_confidence_option, strategy_option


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
        report = load(path).test(strategy, min_confidence)
        for failure in report.failures:
            show(str(failure))
        if report.failures:
            show(f"{path}: {counted(report.passed, 'test')} passed, {len(report.failures):,} failed")
        elif report.passed:
            show(f"{path}: {counted(report.passed, 'test')} passed")
        else:
            show(f'{path}: no test lines; under an act, add one such as: test "an utterance with that act"')
        return report.ok

    raise click.exceptions.Exit(worst_exit_code(files, is_sound))
