import json
from collections.abc import Mapping
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import click

from corpora_adapters import Utterance, write
from cuegrammar import Summary, Tally, load, open_output
from cuegrammar.cli.console import counted, percent, say, show, show_table
from cuegrammar.cli.options import Arguments, corpus_options, json_option, read_corpus, rules_argument, running_options
from cuegrammar.cli.output import output_format, output_stream

_FILE_FORMATS = ("csv", "xlsx", "json")
_MOST_ROWS, _MOST_ACTS = 15, 4


@click.command("summary")
@rules_argument
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@json_option
@click.option("--to", type=click.Choice(["table", *_FILE_FORMATS]), help="Else as -o's name says, or table.")
@click.option("-o", "--output", metavar="FILE", help="Instead of standard output.")
@click.option("--html", metavar="FILE", help="Also write a page of charts, with the transcript coloured by act.")
@running_options
@corpus_options
def command(
    rules_file: str,
    inputs: tuple[str, ...],
    as_json: bool,
    to: str | None,
    output: str | None,
    html: str | None,
    running: Arguments,
    reading: Arguments,
) -> None:
    """Count the acts of some talk: by speaker, by dialogue, and what follows what.

    It needs no labels.

    \b
    Example:
      cuegrammar summary builtin:ami meeting.vtt --html meeting.html
      cuegrammar summary acts.cues calls/ -o counts.csv
    """
    to = _format(to, as_json, output)
    if html and output and Path(html).resolve() == Path(output).resolve():
        raise click.UsageError("--html and -o name the same file")
    rules, corpus = load(rules_file), read_corpus(inputs, reading)
    with (
        output_stream(output, rules_file, corpus) as stream,
        open_output(html, [rules_file, corpus]) if html else nullcontext() as page,
    ):
        summary = rules.summary(corpus, html=bool(html), **running)
        if page and summary.html:
            page.write(summary.html.encode())
        if output:
            _write(summary, to, stream)
    for path in filter(None, (html, output)):
        say(f"wrote {path}")
    if to == "table":
        _show_summary(summary)
    elif not output:  # only now, so that a reader who leaves early does not cost the page
        _write(summary, to, stream)


def _format(to: str | None, as_json: bool, output: str | None) -> str:
    if as_json and to not in (None, "json"):
        raise click.UsageError("give either --json or --to")
    chosen = "json" if as_json else to or (Path(output).suffix.lower()[1:] if output else "table")
    if output and chosen not in _FILE_FORMATS:
        raise click.UsageError("-o writes .csv, .xlsx or .json; name such a file, or use --html for a page")
    return output_format(chosen, output, on_terminal="table")


def _write(summary: Summary, to: str, stream: BinaryIO) -> None:
    if to == "json":
        stream.write(json.dumps(summary.as_json(), indent=2).encode() + b"\n")
    else:
        nothing = Utterance("")
        write(((nothing, row) for row in summary.as_rows()), to, stream)


def _show_summary(summary: Summary) -> None:
    show(f"utterances  {summary.utterances:,} in {counted(len(summary.dialogues), 'dialogue')}")
    show(f"words       {summary.words:,}")
    if summary.seconds is not None:
        minutes, seconds = divmod(round(summary.seconds), 60)
        show(f"time        {minutes // 60}:{minutes % 60:02}:{seconds:02}")
    show(f"by default  {percent(summary.default_share)}  (no rule decided {summary.default:,})")
    _show_tallies("act", summary.acts, "(abstained)", most=len(summary.acts))
    if any(summary.speakers):
        _show_tallies("speaker", summary.speakers, "(unnamed)")
    if summary.roles.keys() != summary.speakers.keys():
        _show_tallies("role", summary.roles, "(unnamed)")
    if len(summary.dialogues) > 1:
        _show_tallies("dialogue", summary.dialogues, "(unnamed)")
    if summary.after:
        show()
        rows = ([act or "(abstained)", f"{each.utterances:,}", _commonest(each)] for act, each in summary.after.items())
        show_table(["after", ">utterances", "what follows"], islice(rows, _MOST_ROWS))
        _show_rest(len(summary.after) - _MOST_ROWS)


def _show_tallies(heading: str, tallies: Mapping[str, Tally], nameless: str, most: int = _MOST_ROWS) -> None:
    def cells(name: str, tally: Tally) -> dict[str, str]:
        shares = {">share": tally.share, ">words": tally.word_share, ">time": tally.time_share}
        return {
            heading: name or nameless,
            ">utterances": f"{tally.utterances:,}",
            **{key: percent(share) for key, share in shares.items() if share is not None},
            ">by default": percent(tally.default_share),
            **({"commonest acts": _commonest(tally)} if tally.acts else {}),
        }

    rows = [cells(name, tally) for name, tally in islice(tallies.items(), most)]
    show()
    show_table(list(rows[0]), (list(row.values()) for row in rows))
    _show_rest(len(tallies) - most)


def _commonest(tally: Tally) -> str:
    acts = islice(tally.acts.items(), _MOST_ACTS)
    return ", ".join(f"{act or '(abstained)'} {part.share:.0%}" for act, part in acts)


def _show_rest(count: int) -> None:
    if count > 0:
        show(f"and {count:,} more; --json and --to csv list all")
