from collections import Counter
from collections.abc import Sequence

import attrs
import click

from cuegrammar import Diagnostic, check
from cuegrammar.cli.app import worst_exit_code
from cuegrammar.cli.console import counted, say, show, show_json
from cuegrammar.cli.options import (
    Arguments,
    corpus_option,
    corpus_options,
    files_argument,
    json_option,
    read_corpus,
    running_options,
)

_MOST_OF_A_CODE = 20


@click.command("check")
@files_argument
@click.option("--strict", is_flag=True, help="Exit 1 on a warning too.")
@corpus_option("Also find stale counts, and rules that never fire, on this corpus.")
@json_option
@running_options
@corpus_options
def command(
    files: tuple[str, ...],
    strict: bool,
    corpora: tuple[str, ...],
    as_json: bool,
    running: Arguments,
    reading: Arguments,
) -> None:
    """Find errors in rule files, and rules that cannot work.

    Exits 1 if a file has an error.

    \b
    Example:
      cuegrammar check acts.cues --strict --corpus train.csv
    """
    reported: list[Diagnostic] = []

    def is_sound(path: str) -> bool:
        found = check(path, read_corpus(corpora, reading) if corpora else None, **running)
        reported.extend(sorted(found, key=_place))
        if not as_json:
            _show(path, found)
        return not any(strict or each.severity == "error" for each in found)

    code = worst_exit_code(files, is_sound)
    if as_json:
        show_json([attrs.asdict(each) for each in reported])
    raise click.exceptions.Exit(code)


def _place(diagnostic: Diagnostic) -> tuple[int, int]:
    return diagnostic.line, diagnostic.column


def _show(path: str, found: Sequence[Diagnostic]) -> None:
    """All errors, and the first warnings with each code."""
    shown = [each for each in found if each.severity == "error"]
    errors = len(shown)
    warnings: Counter[str] = Counter()
    for each in found:
        if each.severity == "warning":
            warnings[each.code] += 1
            if warnings[each.code] <= _MOST_OF_A_CODE:
                shown.append(each)
    for each in sorted(shown, key=_place):
        show(str(each))
    for code, number in warnings.items():
        if number > _MOST_OF_A_CODE:
            show(f"{path}: and {number - _MOST_OF_A_CODE:,} more [{code}]; --json lists all")
    say(f"{path}: {counted(errors, 'error')}, {counted(warnings.total(), 'warning')}")
