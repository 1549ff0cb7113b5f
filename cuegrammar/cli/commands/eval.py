import click

from cuegrammar import check_output, load
from cuegrammar.cli.console import percent, say, show, show_json, show_table
from cuegrammar.cli.options import (
    Arguments,
    corpus_options,
    json_option,
    read_corpus,
    running_options,
)
from cuegrammar.compile.tables import runnable
from cuegrammar.evaluation.fitting import FittedCorpus
from cuegrammar.evaluation.running import Run, tag_corpus
from cuegrammar.evaluation.scores import Scores, score
from cuegrammar.syntax.files import write_text


@click.command("eval")
@click.argument("rules_file", metavar="RULES")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@json_option
@click.option("--html", metavar="FILE", help="Also write a page of scores, confusions, misread utterances and rules.")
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
    if html:
        check_output(html, [rules_file, *corpora])
    rules = load(rules_file)
    ruleset = runnable(rules.document, running["strategy"])
    corpus = FittedCorpus(read_corpus(corpora, reading), ruleset, Run(**running), "scoring")
    if html:
        from cuegrammar.report.findings import Findings
        from cuegrammar.report.page import render_page

        findings = Findings(ruleset, corpus, running["strategy"], running["min_confidence"], running["independent"])
        write_text(html, render_page(findings, rules_file, corpora))
        say(f"wrote {html}")
        scores = findings.scores
    else:
        tagger = rules.tagger(running["strategy"], running["min_confidence"])
        scores = score(tag_corpus(tagger, corpus, running["independent"]))
    if as_json:
        show_json(scores.as_json())
    else:
        _show_scores(scores)


def _show_scores(scores: Scores) -> None:
    interval = scores.interval()
    spread = (
        f"95% interval {percent(interval[0])} to {percent(interval[1])}" if interval else "one dialogue, no interval"
    )
    show(f"utterances       {scores.utterances:,}")
    show(f"accuracy         {percent(scores.accuracy)}  ({spread}; majority baseline {percent(scores.majority)})")
    show(f"coverage         {percent(scores.coverage)}")
    for name, measure in (("precision", "precision"), ("recall", "recall"), ("F", "f1")):
        show(f"macro-{name:<11}{percent(scores.macro(measure))}")
    show()
    show_table(
        ["act", ">utterances", ">precision", ">recall", ">F"],
        (
            [act, f"{each.support:,}", *map(percent, (each.precision, each.recall, each.f1))]
            for act, each in scores.acts.items()
        ),
    )
    if confusions := scores.top_confusions():
        show()
        rows = ([label, tag or "(abstained)", f"{count:,}"] for label, tag, count in confusions)
        show_table(["labelled", "tagged", ">utterances"], rows)
