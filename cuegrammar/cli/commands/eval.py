from contextlib import nullcontext

import click

from cuegrammar import Scores, load, open_output
from cuegrammar.cli.console import counted, percent, say, show, show_json, show_table
from cuegrammar.cli.options import (
    Arguments,
    corpora_argument,
    corpus_options,
    json_option,
    read_corpus,
    rules_argument,
    running_options,
)

_MOST_ROLES = 12


@click.command("eval")
@rules_argument
@corpora_argument
@json_option
@click.option("--html", metavar="FILE", help="Also write a page of scores, misread utterances and edits to try.")
@running_options
@corpus_options
def command(
    rules_file: str, corpora: tuple[str, ...], as_json: bool, html: str | None, running: Arguments, reading: Arguments
) -> None:
    """Score rules against a labelled corpus.

    Preceding acts are the tagger's own, and an abstention counts as wrong.

    \b
    Example:
      cuegrammar eval acts.cues test.csv
      cuegrammar eval acts.cues test.csv --html report.html
    """
    rules, corpus = load(rules_file), read_corpus(corpora, reading)
    with open_output(html, [rules_file, corpus]) if html else nullcontext() as page:
        scores = rules.evaluate(corpus, html=bool(html), **running)
        if page and scores.html:
            page.write(scores.html.encode())
    if html:
        say(f"wrote {html}")
    if as_json:
        show_json(scores.as_json())
    else:
        _show_headline(scores)
        _show_tables(scores)


def _show_headline(scores: Scores) -> None:
    spread = f"{counted(scores.dialogues, 'dialogue')}: too few to tell how far it may be off"
    if interval := scores.accuracy_interval:
        spread = f"95% interval {percent(interval[0])} to {percent(interval[1])}"
    among_tagged = f"  ({percent(scores.tagged_accuracy or 0)} of those are right)" * (0 < scores.coverage < 1)
    show(f"utterances       {scores.utterances:,}")
    show(f"accuracy         {percent(scores.accuracy)}  ({spread}; majority baseline {percent(scores.majority)})")
    show(f"Cohen's kappa    {_kappa(scores)}")
    show(f"coverage         {percent(scores.coverage)}{among_tagged}")
    show(f"macro-precision  {percent(scores.macro_precision)}")
    show(f"macro-recall     {percent(scores.macro_recall)}")
    show(f"macro-F          {percent(scores.macro_f1)}")


def _show_tables(scores: Scores) -> None:
    show()
    show_table(
        ["act", ">utterances", ">precision", ">recall", ">F"],
        (
            [act, f"{each.support:,}", *map(percent, (each.precision, each.recall, each.f1))]
            for act, each in scores.acts.items()
        ),
    )
    if len(scores.roles) > 1:
        show()
        show_table(
            ["role", ">utterances", ">accuracy", ">baseline", ">macro-F", ">kappa"],
            (
                [
                    role or "(unnamed)",
                    f"{each.utterances:,}",
                    *map(percent, (each.accuracy, each.majority, each.macro_f1)),
                    _kappa(each),
                ]
                for role, each in list(scores.roles.items())[:_MOST_ROLES]
            ),
        )
        if len(scores.roles) > _MOST_ROLES:
            show(f"and {len(scores.roles) - _MOST_ROLES:,} more; --json lists all")
    if scores.confusions:
        show()
        rows = ([label, tag or "(abstained)", f"{count:,}"] for label, tag, count in scores.confusions)
        show_table(["labelled", "tagged", ">utterances"], rows)


def _kappa(scores: Scores) -> str:
    return "-" if scores.kappa is None else f"{scores.kappa:.3f}"
