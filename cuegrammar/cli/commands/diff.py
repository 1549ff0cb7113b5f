from typing import Any

import attrs
import click

from cuegrammar import load
from cuegrammar.cli.changes import (
    accuracy_text,
    change_json,
    change_text,
    examples_json,
    show_examples,
    tally_text,
)
from cuegrammar.cli.console import counted, show, show_json
from cuegrammar.cli.options import (
    Arguments,
    corpus_option,
    corpus_options,
    json_option,
    read_corpus,
    running_options,
)
from cuegrammar.comparing.diff import Difference, diff, is_small
from cuegrammar.comparing.impact import Cause, Impact, by_cause, impact_on
from cuegrammar.compile.tables import compile_tagger, runnable
from cuegrammar.evaluation.fitting import FittedCorpus
from cuegrammar.evaluation.running import Run
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.ruleset import Example
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import example_fields, name_field

_MOST_CAUSES = 20


@click.command("diff")
@click.argument("old_file", metavar="OLD")
@click.argument("new_file", metavar="NEW")
@corpus_option("Also show what the changes fix and break in this labelled corpus.")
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
    old, new = load(old_file).document, load(new_file).document
    difference = diff(old, new)
    data = _difference_json(difference)
    if not as_json:
        _show_difference(difference)
    if corpora:
        tracers = [
            Tracer(runnable(each, running["strategy"]), running["strategy"], running["min_confidence"])
            for each in (old, new)
        ]
        both = attrs.evolve(new.ruleset, declared=(*old.ruleset.acts, *new.ruleset.acts))
        impact = impact_on(
            FittedCorpus(read_corpus(corpora, reading), both, Run(**running), "scoring"),
            tracers[0],
            tracers[1],
            running["independent"],
        )
        causes = by_cause(impact, difference.rules, *tracers)
        data["corpus"] = _impact_json(impact, causes)
        if not as_json:
            _show_impact(impact, causes)
    if wants_witness:
        found = _witness(old, new, running["strategy"])
        data["witness"] = found and _witness_json(*found)
        if not as_json:
            show(f"\n{_witness_text(*found)}" if found else "\nno utterance was found that the two tag differently")
    if as_json:
        show_json(data)


def _show_difference(difference: Difference) -> None:
    listed = [change for change in difference.rules if not is_small(change)]
    for text in [
        *map(change_text, difference.settings),
        *map(change_text, listed),
        *map(change_text, difference.tests),
    ]:
        show(text)
    if small := len(difference.rules) - len(listed):
        show(f"small changes of numbers in {counted(small, 'learned rule')}")
    if not difference:
        show("no differences")


def _difference_json(difference: Difference) -> dict[str, Any]:
    return {
        "settings": list(map(change_json, difference.settings)),
        "rules": [change_json(change) | {"small": is_small(change)} for change in difference.rules],
        "tests": list(map(change_json, difference.tests)),
    }


def _show_impact(impact: Impact, causes: dict[Cause, Impact]) -> None:
    show(f"\n{accuracy_text(impact.accuracy_before, impact.accuracy_after, impact.utterances)}: {tally_text(impact)}")
    for cause, part in list(causes.items())[:_MOST_CAUSES]:
        show(f"\n{f'through {cause}' if isinstance(cause, str) else change_text(cause)}: {tally_text(part)}")
        show_examples(part, "  ")
    if len(causes) > _MOST_CAUSES:
        show(f"\nand {counted(len(causes) - _MOST_CAUSES, 'smaller cause')}; --json lists all")


def _impact_json(impact: Impact, causes: dict[Cause, Impact]) -> dict[str, Any]:
    return {
        "utterances": impact.utterances,
        "old_accuracy": impact.accuracy_before,
        "new_accuracy": impact.accuracy_after,
        "fixed": len(impact.fixed),
        "broken": len(impact.broken),
        "causes": [
            {"cause": cause if isinstance(cause, str) else change_json(cause), **examples_json(part)}
            for cause, part in causes.items()
        ],
    }


def _witness(old: Document, new: Document, strategy: str | None) -> tuple[Example, str] | None:
    """An utterance with its old act, and its new act."""
    from cuegrammar.testing import witness

    example = witness(runnable(old, strategy), runnable(new, strategy), strategy)
    if example is None:
        return None
    result = compile_tagger(new.ruleset, strategy).tag(example.text, example.speaker, example.after, example.turn)
    return example, result.act or ""


def _witness_text(example: Example, new_act: str) -> str:
    return f"witness  {' '.join(example_fields(example)[1:])}  {name_field(example.act)} -> {name_field(new_act)}"


def _witness_json(example: Example, new_act: str) -> dict[str, Any]:
    context = {key: getattr(example, key) for key in ("text", "speaker", "after", "turn")}
    return context | {"old": example.act, "new": new_act}
