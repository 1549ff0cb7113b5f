"""The Switchboard Dialog Act Corpus in Potts's CSV files, with its tags clustered into the usual 42 acts."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from corpora_adapters.advice import option
from corpora_adapters.errors import fault, listed
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.native.layouts import main_files
from corpora_adapters.options import Options
from corpora_adapters.tables.delimited import strict_rows
from corpora_adapters.utterance import Utterance

_COLUMNS = ("text", "act_tag", "caller", "conversation_no")
_CONTINUATION = "+"
_WHOLE_TAGS = {"qy^d": "qy^d", "qw^d": "qw^d", "b^m": "b^m", "nn^e": "ng", "ny^e": "na"}
_MERGED_TAGS = {"qr": "qy", "fe": "ba", "fx": "sv"} | {
    tag: act for act in ("oo_co_cc", "aap_am", "arp_nd", 'fo_o_fw_"_by_bc') for tag in act.split("_")
}

_MARKUP = re.compile(
    r"""
      \*.*                          # an annotator's comment, which runs to the end
    | <<?[^<>]*>>?                  # a noise, or a transcriber's remark
    | \{[a-z][a-z ]*\}              # the same, in braces
    | \{[A-Z]?                      # the start of a filler, conjunction, aside or the like
    | \(\(? | \)\)?                 # uncertain words
    | -(?<!\w-)-* | --+             # a turn that is resumed or abandoned; a hyphen stays with its word
    | [}\[\]+/\#]                   # repairs, the end of a unit, overlap
    """,
    re.VERBOSE | re.DOTALL,
)
_MARK_RUN = re.compile(r"[,.?!][,.?!]+")


def read(files: list[InputFile], options: Options) -> Iterator[Utterance]:
    for file in main_files("swda", files):
        with file:
            yield from tidy(_slash_units(file))


def tidy(units: Iterable[Utterance]) -> list[Utterance]:
    """Cluster the tags, join each `+` to that speaker's last utterance, and strip the mark-up."""
    utterances = []
    latest: dict[tuple[str | None, str | None], Utterance] = {}
    for unit in units:
        unit.act, unit.text = _cluster(unit.act or ""), _MARKUP.sub(" ", unit.text)
        voice = unit.dialogue, unit.speaker
        if unit.act == _CONTINUATION and voice in latest:
            latest[voice].text += " " + unit.text
            continue
        unit.act = None if unit.act == _CONTINUATION else unit.act
        latest[voice] = unit
        utterances.append(unit)
    for utterance in utterances:
        utterance.text = _close_up(utterance.text)
    return utterances


def _close_up(text: str) -> str:
    """Mend the gaps, and the doubled marks, that removing mark-up has left."""
    text = " ".join(text.split())
    for mark in ",.?!":
        text = text.replace(" " + mark, mark)
    return _MARK_RUN.sub(lambda run: min(run[0], key="?!.,".index), text).lstrip(",.?! ")


def _slash_units(file: InputFile) -> Iterator[Utterance]:
    rows = (row for block in strict_rows(file, ",") for row in zip(*block, strict=True) if row[1])
    _, names, _ = next(rows, (0, [], []))
    if absent := [name for name in _COLUMNS if name not in names]:
        raise fault(file.name, 1, f"Switchboard's columns {listed(absent)} are missing; try {option('format', 'csv')}")
    text_at, tag_at, caller_at, conversation_at = positions = [names.index(name) for name in _COLUMNS]
    last_needed = max(positions)
    for line, cells, _ in rows:
        if len(cells) <= last_needed:
            raise fault(file.name, line, "this row is cut off; download the file again")
        if cells != names:  # files that were joined repeat their header
            yield Utterance(cells[text_at], cells[tag_at], cells[caller_at], cells[conversation_at], file.name, line)


@lru_cache(maxsize=1024)
def _cluster(tags: str) -> str:
    tag = re.split("[,;]", tags)[0].strip()
    if tag in _WHOLE_TAGS:
        return _WHOLE_TAGS[tag]
    tag = re.sub(r"(?<=.)\^.*|[()@*]", "", tag)
    return _MERGED_TAGS.get(tag, tag)
