from itertools import islice
from typing import Any

import click

from cuegrammar import Change, Comparison, Example, Impact, Rules, diff, load
from cuegrammar.cli.changes import accuracy_text, change_json, change_text, examples_json, show_examples, tally_text
from cuegrammar.cli.console import counted, show, show_json
from cuegrammar.cli.options import Arguments, corpus_option, corpus_options, json_option, read_corpus, running_options
from cuegrammar.notation import name_field, written

_MOST_CAUSES, _MOST_SHIFTS = 20, 8


@click.command("diff")
@click.argument("old_file", metavar="OLD")
@click.argument("new_file", metavar="NEW")
@corpus_option("Also show which tags change in this corpus; with labels, what is fixed and broken.")
@click.option("--witness", "wants_witness", is_flag=True, help="Search for an utterance that the two tag differently.")
@json_option
@running_options
@corpus_options
def command(
    old_file: str,
    new_file: str,
    corpora: tuple[str, ...],
    wants_witness: bool,
    as_json: bool,
    running: Arguments,
    reading: Arguments,
) -> None:
    """Show how two rule files differ, rule by rule.

    Layout, comments and the order of lines do not count.

    \b
    Example:
      cuegrammar diff <(git show HEAD:acts.cues) acts.cues --corpus test.csv
    """
    old, new = load(old_file), load(new_file)
    comparison = diff(old, new, read_corpus(corpora, reading) if corpora else None, **running)
    found = _witness(old, new, running["strategy"]) if wants_witness else None
    if as_json:
        show_json(
            _comparison_json(comparison) | ({"witness": found and _witness_json(*found)} if wants_witness else {})
        )
        return
    _show_changes(comparison)
    if comparison.impact:
        _show_impact(comparison, comparison.impact)
    if wants_witness:
        show(f"\n{_witness_text(*found)}" if found else "\nno utterance was found that the two tag differently")


def _show_changes(comparison: Comparison) -> None:
    changes: list[Change[Any]] = [*comparison.settings, *comparison.rules, *comparison.tests]
    for change in changes:
        if not change.small:
            show(change_text(change))
    if small := sum(change.small for change in comparison.rules):
        show(f"small changes of numbers in {counted(small, 'learned rule')}")
    if not comparison:
        show("no differences")


def _show_impact(comparison: Comparison, impact: Impact) -> None:
    causes = list(comparison.causes)
    show()
    if impact.utterances:
        show(f"{accuracy_text(impact.accuracy_before, impact.accuracy_after, impact.utterances)}: {tally_text(impact)}")
    if impact.utterances < impact.tagged or not impact.tagged:
        show(f"another act for {len(impact.changed):,} of {counted(impact.tagged, 'utterance')}")
        for acts, count in islice(impact.shifts.items(), _MOST_SHIFTS):
            show(f"  {count:>7,}  {' -> '.join(name_field(act or '(none)') for act in acts)}")
    else:  # from one wrong act to another is no news
        causes = [cause for cause in causes if cause.impact.fixed or cause.impact.broken]
    for cause, part in causes[:_MOST_CAUSES]:
        counts = [f"changes {len(part.changed):,}"] * (impact.utterances < impact.tagged)
        counts += [tally_text(part)] * bool(impact.utterances)
        show(f"\n{f'through {cause}' if isinstance(cause, str) else change_text(cause)}: {', '.join(counts)}")
        show_examples(part, "  ")
    if len(causes) > _MOST_CAUSES:
        show(f"\nand {counted(len(causes) - _MOST_CAUSES, 'smaller cause')}; --json lists all")


def _comparison_json(comparison: Comparison) -> dict[str, Any]:
    data: dict[str, Any] = {
        "settings": list(map(change_json, comparison.settings)),
        "rules": [change_json(change) | {"small": change.small} for change in comparison.rules],
        "tests": list(map(change_json, comparison.tests)),
    }
    if impact := comparison.impact:
        data["corpus"] = {
            "tagged": impact.tagged,
            "changed": len(impact.changed),
            "shifts": [{"old": old, "new": new, "count": count} for (old, new), count in impact.shifts.items()],
            "utterances": impact.utterances,
            "old_accuracy": impact.accuracy_before,
            "new_accuracy": impact.accuracy_after,
            "fixed": len(impact.fixed),
            "broken": len(impact.broken),
            "causes": [
                {"cause": cause if isinstance(cause, str) else change_json(cause), **examples_json(part)}
                for cause, part in comparison.causes
            ],
        }
    return data


def _witness(old: Rules, new: Rules, strategy: str | None) -> tuple[Example, str] | None:
    """An utterance with its old act, and its new act."""
    from cuegrammar.testing import witness

    old.tagger(strategy)  # a file that cannot run under this strategy is named, with its lines
    tagger = new.tagger(strategy)
    if (example := witness(old, new, strategy)) is None:
        return None
    return example, tagger.tag(**_case(example)).act or ""


def _case(example: Example) -> dict[str, Any]:
    return {key: getattr(example, key) for key in ("text", "speaker", "after", "turn", "previous")}


def _witness_text(example: Example, new_act: str) -> str:
    return f"witness  {written(example).removeprefix('test ')}  {name_field(example.act)} -> {name_field(new_act)}"


def _witness_json(example: Example, new_act: str) -> dict[str, Any]:
    return _case(example) | {"old": example.act, "new": new_act}
