from collections import Counter
from collections.abc import Sequence

import attrs
import click

from cuegrammar.checking.corpus import corpus_findings
from cuegrammar.checking.finding import Finding
from cuegrammar.checking.lint import findings
from cuegrammar.cli.changes import counted
from cuegrammar.cli.console import say, show, show_json
from cuegrammar.cli.options import Reading, Running, corpus_options, json_option, running_options
from cuegrammar.cli.rule_files import RuleFile, files_argument, worst_exit_code
from cuegrammar.cli.suitability import SuitedCorpus
from cuegrammar.cli.utterance_options import corpus_option
from cuegrammar.compile.tables import runnable
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError

_MOST_OF_A_CODE = 20


@click.command("check")
@files_argument
@click.option("--strict", is_flag=True, help="Exit 1 on a warning too.")
@corpus_option("Also find stale counts, and rules that never fire, on this corpus.")
@json_option
@running_options
@corpus_options
def command(
    files: tuple[str, ...], strict: bool, corpora: tuple[str, ...], as_json: bool, running: Running, reading: Reading
) -> None:
    """Find errors in rule files, and rules that cannot work.

    Exits 1 if a file has an error.

    \b
    Example:
      cuegrammar check acts.cues --strict --corpus train.csv
    """
    reported: list[Diagnostic] = []

    def is_sound(path: str) -> bool:
        errors: Sequence[Diagnostic] = ()
        found: list[Finding] = []
        try:
            document = RuleFile(path).recovered()
            found = findings(document, running.strategy)
            ruleset = runnable(document.valid(), running.strategy)
        except RuleFileError as refusal:
            errors = refusal.diagnostics
        if corpora and not errors:
            corpus = SuitedCorpus(corpora, ruleset, reading, running, need_labels=False)
            found += corpus_findings(Tracer(ruleset, running.strategy), corpus, running.independent)
        shown = _first_of_each(found, document.ruleset) if found and not as_json else found
        listed = [*errors, *(finding.placed(document) for finding in shown)]
        listed.sort(key=lambda each: (each.line, each.column))
        reported.extend(listed)
        if not as_json:
            _show(path, listed, len(errors), found)
        return not (errors or (strict and found))

    code = worst_exit_code(files, is_sound)
    if as_json:
        show_json([attrs.asdict(each) for each in reported])
    raise click.exceptions.Exit(code)


def _first_of_each(found: Sequence[Finding], ruleset: RuleSet) -> list[Finding]:
    """The first findings with each code; those on the user's own lines before those on learned ones."""
    learned = {rule.line for rule in ruleset.rules if rule.learned}
    seen: Counter[str] = Counter()
    first = []
    for finding in sorted(found, key=lambda finding: (finding.line in learned, finding.line)):
        seen[finding.code] += 1
        if seen[finding.code] <= _MOST_OF_A_CODE:
            first.append(finding)
    return first


def _show(path: str, listed: Sequence[Diagnostic], errors: int, found: Sequence[Finding]) -> None:
    for diagnostic in listed:
        show(str(diagnostic))
    for code, number in Counter(finding.code for finding in found).items():
        if number > _MOST_OF_A_CODE:
            show(f"{path}: and {number - _MOST_OF_A_CODE:,} more [{code}]; --json lists all")
    say(f"{path}: {counted(errors, 'error')}, {counted(len(found), 'warning')}")
