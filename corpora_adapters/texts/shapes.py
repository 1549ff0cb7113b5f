"""Tell a text's format by its first lines. Lines that mostly share a stamp or mark-up are never plain lines."""

import re
from collections import Counter

from corpora_adapters.advice import option
from corpora_adapters.errors import fault
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.tables import delimited
from corpora_adapters.texts import pipe
from corpora_adapters.texts.lines import is_fasttext
from corpora_adapters.texts.stamps import BRACKETED_STAMP, DATE, DATE_AND_TIME, is_marked, match_marked

_JSON_START = re.compile(r'\s*(\{\s*("|\}|\Z)|\[\s*([{"\]]|\[\s*["{\[]|\Z))')
_UNKNOWN_MARKS = (
    r"\W{0,2}(?:\d+:\d\d:\d\d|\d+:\d\d\s?[|\t]|\d+\.\d+s?\W{1,5}\d+\.\d|\d{10,13}(?:\.\d+)?\W{0,2}\s)"  # times first
    rf"|\W{{0,2}}(?=\d){DATE}\W{{1,3}}(?![a-z])\w|.{{0,40}}?[\[(|\t]\s?{DATE_AND_TIME}"
    r"|[^:]{0,40}\d:\d\d[^:]{0,30}(?::\d\d[^:]{0,30})?\s[-–|]\s[^:]{1,40}:\s"  # a time, then a name
    rf"|.{{1,300}}\s{BRACKETED_STAMP}$"
    r"|</?\w[^<>]{0,200}>.{0,300}?(?:</\w+>|/>)|<\w+\s\w+=|\{\d+\}\{\d+\}"  # tags, or frames of film
    r"|.{0,40}\x1b\[[0-9;]*m"  # colours
)


def format_of(file: InputFile, options: Options) -> str:
    lines = [line for line in file.head() if line.strip()]
    if not lines:
        return "lines"
    if lines[0].startswith("WEBVTT"):
        return "vtt"
    if _JSON_START.match(lines[0]):
        return "json"
    if "__eou__" in lines[0]:
        return "dailydialog"
    if is_fasttext(lines):
        return "fasttext"
    if delimited.fits(lines, options):
        return "csv"
    if options.columns.get("text"):
        return "pipe" if pipe.fits(lines) else "csv"
    may_be_transcript = False
    if any(":" in line or "：" in line or is_marked(line.strip()) for line in lines):
        from corpora_adapters.texts.caption_blocks import is_timing
        from corpora_adapters.texts.layouts import Layout

        layout = Layout(file.head())
        if not layout.name_beside_stamp and any(map(is_timing, lines[:2])):
            return "vtt"
        if layout.is_sure:
            return "transcript"
        may_be_transcript = layout.fits
    plain = f"or pass {option('format', 'lines')}"
    table = f"give its columns by number, as in {option('columns', {'text': '2'})}, {plain}"
    if _is_comma_table(lines) or (
        len(lines) > 1 and all("\t" in line.strip() for line in lines) and not may_be_transcript
    ):
        raise fault(file.name, 1, f"this looks like a table, but no column has a usual name for text; {table}")
    if len(lines) > 1 and 2 * sum(bool(match_marked(_UNKNOWN_MARKS, line.strip()[:400])) for line in lines) > len(
        lines
    ):
        cure = f"rewrite them as Name: text or as a table with a header, {plain}"
        raise fault(file.name, None, f"most lines have a stamp or mark-up, in a layout that is not known; {cure}")
    if pipe.fits(lines):
        return "pipe"
    return "transcript" if may_be_transcript else "lines"


def _is_comma_table(lines: list[str]) -> bool:
    """Whether all lines have equally many cells, with no space after the separator and a column of names or labels."""
    for mark in ",;":
        rows = [delimited.cells_of(re.sub(r"(?<=\d),(?=\d{3}\b(?!,))", "", line), mark) for line in lines]
        width, count = Counter(map(len, rows)).most_common(1)[0]
        if width < 2 or count < max(2, 0.9 * len(rows)) or any(cell.startswith(" ") for row in rows for cell in row):
            continue
        columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
        codes = [cells for cells in columns if all(re.fullmatch(r"[!-~]{1,30}", cell) for cell in cells)]
        if codes and (width > 2 or any(len(set(cells)) < len(cells) for cells in codes)):
            return True
    return False
