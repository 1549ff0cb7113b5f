"""Tell one file's format from its name, or else from its first lines."""

import re
from typing import NamedTuple

from corpora_adapters.errors import CorpusError, fault
from corpora_adapters.formats import SUFFIXES
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.native import layouts
from corpora_adapters.options import Options
from corpora_adapters.tables.columns import is_tagger_header


class _Foreign(NamedTuple):
    """A format that is not read."""

    suffixes: tuple[str, ...]
    start: str
    """A pattern for its first lines."""
    advice: str


_AS_TABLE = "with a header that has speaker and text"
_FOREIGN = (
    _Foreign(
        (".cha",),
        r"@(UTF8|Begin)\b",
        f"CHAT transcripts are not read; save pylangacq's utterances as CSV, {_AS_TABLE}",
    ),
    _Foreign(
        (".textgrid",),
        r'File type = "ooTextFile',
        "Praat's TextGrid files are not read; in Praat, choose Tabulate > Down to Table and save that "
        "as tab-separated, with the column tier renamed speaker",
    ),
    _Foreign(
        (".eaf",),
        r"(?s:.{0,500})<ANNOTATION_DOCUMENT",
        f"ELAN files are not read; in ELAN, choose File > Export As > Tab-delimited Text, {_AS_TABLE}",
    ),
    _Foreign(
        (".parquet",),
        "(?!)",
        "Parquet files are not read; save pandas.read_parquet(...) as CSV, or in Python pass that frame itself",
    ),
    _Foreign((".ass", ".ssa"), r"\[Script Info\]", "SubStation subtitles are not read; save them as SRT"),
    _Foreign(
        (".xls", ".doc", ".pdf", ".gz", ".tgz", ".tar", ".7z", ".rar"),
        r"(?i:<\?xml|<!doctype|<html|\{\\rtf|%pdf)",
        "this kind of file cannot be read; unpack it, or save it as .xlsx, .docx, CSV or plain text",
    ),
)
_JSON_KEY = re.compile(r'[{,] ?"(\w+)":')


def unreadable_document(file: InputFile) -> CorpusError:
    return fault(file.name, None, _FOREIGN[-1].advice)


def refuse_by_name(file: InputFile) -> None:
    suffix = ".parquet" if file.starts_with(b"PAR1\x15") else file.suffix
    for foreign in _FOREIGN:
        if suffix in foreign.suffixes:
            raise fault(file.name, None, foreign.advice)


def is_tagged(file: InputFile) -> bool:
    """Whether a file in a folder is a tagger's output, as written or as a spreadsheet has saved it since."""
    with file.afresh() as copy:
        try:
            if copy.is_zip():
                from corpora_adapters.tables import xlsx

                return SUFFIXES.get(copy.suffix) == "xlsx" and any(map(is_tagger_header, xlsx.first_rows(copy)))
            first = "".join(copy.head()[:1])
        except CorpusError:  # to be reported when it is read
            return False
    names = _JSON_KEY.findall(first) if first.startswith("{") else re.split("[,;\t]", first)
    return "confidence" in first and is_tagger_header(names)


def recognise(file: InputFile, options: Options) -> str:
    """The name of the file's format."""
    if native := layouts.find([file]):
        return native[0]
    refuse_by_name(file)
    if file.suffix == ".csv" and "".join(file.head()[:1]).startswith("swda_filename,"):
        return "swda"
    if file.suffix in SUFFIXES:
        return SUFFIXES[file.suffix]
    start = "".join(line[:500] for line in file.head()[:10]).lstrip()
    for foreign in _FOREIGN:
        if re.match(foreign.start, start):
            raise fault(file.name, None, foreign.advice)
    from corpora_adapters.texts.shapes import format_of

    return format_of(file, options)
