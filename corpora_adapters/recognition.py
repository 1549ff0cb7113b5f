"""Tell one file's format from its name, or else from its first lines."""

import re

from corpora_adapters.advice import option
from corpora_adapters.errors import CorpusError, fault
from corpora_adapters.formats import SUFFIXES
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.native import layouts
from corpora_adapters.options import Options
from corpora_adapters.tables import delimited
from corpora_adapters.tables.columns import is_tagger_header
from corpora_adapters.texts import fasttext, pipe, transcript

_OTHER_DOCUMENTS = (".xls", ".doc", ".pdf", ".parquet", ".gz", ".tgz", ".tar", ".7z", ".rar")
_JSON_START = re.compile(r'\s*(\{\s*("|\}|\Z)|\[\s*([{"\]]|\[\s*["{\[]|\Z))')
_JSON_KEY = re.compile(r'[{,] ?"(\w+)":')
_CUE_TIMING = re.compile(r"\s*[0-9]+:[0-9:.,]+\s*-->")
_MARKUP_START = re.compile(r"\s*(<\?xml|<!doctype|<html|\{\\rtf|%pdf)", re.IGNORECASE)


def unreadable_document(file: InputFile) -> CorpusError:
    return fault(file.name, None, "this kind of file cannot be read; unpack it, or save it as .xlsx, CSV or plain text")


def is_tagged(file: InputFile) -> bool:
    """Whether a file in a folder is a tagger's output, as written or as a spreadsheet has saved it since."""
    with file.afresh() as copy:
        try:
            if copy.is_zip():
                from corpora_adapters.tables import xlsx

                return copy.suffix != ".zip" and any(map(is_tagger_header, xlsx.first_rows(copy)))
            first = "".join(copy.head()[:1])
        except CorpusError:  # to be reported when it is read
            return False
    names = _JSON_KEY.findall(first) if first.startswith("{") else re.split("[,;\t]", first)
    return "confidence" in first and is_tagger_header(names)


def recognise(file: InputFile, options: Options) -> str:
    """The name of the file's format."""
    if native := layouts.find([file]):
        return native[0]
    if file.suffix in _OTHER_DOCUMENTS:
        raise unreadable_document(file)
    if file.suffix == ".csv" and "".join(file.head()[:1]).startswith("swda_filename,"):
        return "swda"
    if file.suffix in SUFFIXES:
        return SUFFIXES[file.suffix]
    lines = [line for line in file.head() if line.strip()]
    if not lines:
        return "lines"
    if _MARKUP_START.match(lines[0]):
        raise unreadable_document(file)
    if lines[0].startswith("WEBVTT") or any(map(_CUE_TIMING.match, lines[:2])):
        return "vtt"
    if _JSON_START.match(lines[0]):
        return "json"
    if "__eou__" in lines[0]:
        return "dailydialog"
    if fasttext.fits(lines):
        return "fasttext"
    if delimited.fits(lines, options):
        return "csv"
    if pipe.fits(lines):
        return "pipe"
    if options.columns.get("text"):
        return "csv"
    if transcript.fits(lines):
        return "transcript"
    if len(lines) > 1 and all("\t" in line.strip() for line in lines):
        cure = (
            f"give its columns by number, as in {option('columns', {'text': '2'})}, or pass {option('format', 'lines')}"
        )
        raise fault(file.name, 1, f"this looks like a table, but no column has a usual name for text; {cure}")
    return "lines"
