"""Decide which column holds the text, the label, the speaker and the dialogue."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpora_adapters.advice import option
from corpora_adapters.errors import CorpusError, fault, listed, quoted
from corpora_adapters.options import Options
from corpora_adapters.roles import folded

RENAMED_PREFIX = "tagged_"
"""Put before the name of an added column when the input already has one of that name."""

# For each field, the usual names; then looser ones, which count only when none before them is there.
_NAMES = {
    "text": (
        "text utterance utt sentence utterancetext",
        "message content transcript transcription messagetext cleantext body value utterances sentences",
    ),
    "act": (
        "act da dialogueact dialogact speechact acttag actlabel datag dalabel dialogueactlabel dialogactlabel"
        " label tag intent move gold goldlabel",
        "class category code annotation acts labels dialogueacts dialogacts",
    ),
    "speaker": (
        "speaker role speakerrole",
        "speakerid speakername speakerlabel caller participant interlocutor author sender who from spk",
        "user",
    ),
    "dialogue": (
        "dialogue dialog conversation dialogueid dialogid conversationid convid dialid"
        " dialogueno dialogno conversationno dialoguenumber conversationnumber",
        "session sessionid chatid callid meeting meetingid threadid transcriptid interview interviewid conv"
        " file filename fileid srcfileid",
    ),
    "start": ("start starttime",),
    "end": ("end endtime",),
}
_USUAL = {
    name: (field, rank) for field, ranks in _NAMES.items() for rank, names in enumerate(ranks) for name in names.split()
}
_TAGGED_RECORD = ("dialogue", "speaker", "text", "act", "confidence", "source")
_SEPARATORS = re.compile(r"[\W_]+")


class Layout(NamedTuple):
    """The position of each field's column. The label is the first filled cell of `acts`, which a record may lack."""

    text: int
    acts: tuple[int | None, ...]
    speaker: int | None
    dialogue: int | None
    start: int | None
    end: int | None


def name_key(name: str) -> str:
    """The form in which column names are compared: `Dialogue_Act` and `dialogue act` are one."""
    return _SEPARATORS.sub("", folded(name)) or name


def named_fields(names: Sequence[str], options: Options) -> set[str]:
    """The fields for which these would be column names."""
    keys = {name_key(name) for name in names if len(name) < 1000}
    usual = {_USUAL[key][0] for key in keys if key in _USUAL}
    # A number is a name only in a header that counts from 0, as a data frame's does. Elsewhere it is data.
    counting = len(names) > 1 and all(name == str(position) for position, name in enumerate(names))
    wanted = options.remembered_columns | options.columns
    chosen = {field: name for field, name in wanted.items() if counting or not name.isdigit()}
    return usual | {field for field, name in chosen.items() if name and name_key(name) in keys}


def is_tagger_header(names: Sequence[str]) -> bool:
    """Whether these include the columns that a tagger adds, of which `line` or `rule` may have been deleted."""
    keys = {name_key(name.removeprefix(RENAMED_PREFIX)) for name in names if len(name) < 1000}
    return keys >= {"act", "confidence", "source"} and not keys.isdisjoint(("line", "rule"))


def column_number(name: str) -> int | None:
    """The position that a `--column` value such as `3` stands for."""
    return int(name) - 1 if re.fullmatch("[1-9][0-9]{0,4}", name.strip()) else None


def choosing(field: str, name: object = "NAME") -> str:
    """The option that chooses a field's column."""
    return option("columns", {field: str(name)})


class Header:
    """The column names of a table, or the keys of a record."""

    def __init__(self, names: Sequence[str], file: str, line: int | None, options: Options) -> None:
        self._names = names
        self._keys = [name_key(name) for name in names]
        self._file, self._line, self._options = file, line, options
        self._predictions = self._find_predictions()
        self._chosen = self._remembered() | options.columns

    def layout(self, *, is_record: bool = False) -> Layout:
        """Find every field. A record may lack a field that other records have; a table may not."""
        text = self._one("text", required=True)
        if text is None:
            headless = "" if is_record else f", or {choosing('text', 'NUMBER')} if there is no header"
            raise self._fault(f"no column has a usual name for text; {self._cure('text')}{headless}")
        speaker, dialogue = (self._one(field, required=not is_record) for field in ("speaker", "dialogue"))
        start, end = (next(iter(self._candidates(field)), None) for field in ("start", "end"))
        acts = self._acts(required=not is_record)
        if not acts and self._options.need_labels and not is_record:
            raise self._fault(f"no column has a usual name for labels; {self._cure('act')}")
        return Layout(text, acts, speaker, dialogue, start, end)

    def _find_predictions(self) -> list[int]:
        """The acts that taggers wrote, the latest last. Where only that column was renamed, `act` is from the input."""
        if not is_tagger_header(self._names):
            return []

        def versions(name: str) -> list[int]:
            found = [at for at, key in enumerate(self._keys) if re.fullmatch(f"(?:tagged)*{name}", key)]
            return [at for at in found if self._names[at].islower()] or found

        return versions("act")[-min(len(versions("confidence")), len(versions("source"))) :]

    def _remembered(self) -> dict[str, str]:
        """The remembered choices that fit this header. A tagger's column never does: that must be asked for."""
        barred = {name_key(name) for names in self._options.columns.values() for name in names.split(",")}
        barred |= {self._keys[at] for at in self._predictions}
        fitting = {}
        for field, wanted in self._options.remembered_columns.items():
            names = wanted.split(",") if field == "act" and wanted not in self._names else [wanted]
            found = [name for name in names if name_key(name) not in barred and self._has(field, name)]
            if found or not wanted:
                fitting[field] = ",".join(found)
        return fitting

    def _has(self, field: str, name: str) -> bool:
        """Whether a remembered column is here. A number may be another layout's, so any usual name overrules it."""
        if self._keys.count(name_key(name)) == 1:
            return True
        number = column_number(name)
        if (
            number is None
            or number >= len(self._keys)
            or self._keys[number] in _USUAL
            or field in self._options.columns
        ):
            return False
        if any(_USUAL[key][0] == field for key in self._keys if key in _USUAL):
            return False
        self._options.note(
            f"{self._file}: the {field} is read from column {name}, {quoted(self._names[number])}, as remembered"
        )
        return True

    def _cure(self, field: str) -> str:
        return f"choose one of {listed(self._names)} with {choosing(field)}"

    def _one(self, field: str, *, required: bool) -> int | None:
        if field in self._chosen:
            return self._named(field, self._chosen[field], required=required)
        candidates = self._candidates(field)
        if len(candidates) > 1:
            raise self._fault(self._ambiguity(field, candidates))
        return candidates[0] if candidates else None

    def _acts(self, *, required: bool) -> tuple[int | None, ...]:
        if (wanted := self._chosen.get("act")) is not None:
            names = [wanted] if wanted in self._names else wanted.split(",")
            found = tuple(self._named("act", name, required=required) for name in names)
            return () if found.count(None) == len(found) else found
        candidates = self._candidates("act")
        if self._predictions:
            gold = [at for at in candidates if self._keys[at] == "gold"]
            candidates = gold if gold or (self._is_tagged_record() and not required) else candidates
            name = self._names[self._predictions[-1]]
            cure = f"if you have corrected it, pass {choosing('act', name)}"
            remark = f"{quoted(name)} holds a tagger's output, which is not read as labels; {cure}"
            # A record without `gold` is merely unlabelled: others in its file may have it.
            if not candidates and required and self._options.need_labels:
                raise self._fault(remark)
            self._options.note(f"{self._file}: {remark}")
        if len(candidates) < 2:
            return tuple(candidates)
        if self._options.need_labels:
            raise self._fault(self._ambiguity("act", candidates))
        self._options.note(f"{self._file}: read without labels, as {self._ambiguity('act', candidates)}")
        return ()

    def _is_tagged_record(self) -> bool:
        """Whether a tagger's keys come first, as in its JSON Lines, so that all others are the input's own."""
        return tuple(self._names[: len(_TAGGED_RECORD)]) == _TAGGED_RECORD

    def _candidates(self, field: str) -> list[int]:
        taken = {name_key(name) for names in self._chosen.values() for name in names.split(",")}
        if self._predictions and field in ("dialogue", "speaker", "text"):
            # A tagger adds these only where the input's own columns do not say the same.
            added = [RENAMED_PREFIX + field, *([field] if field == "dialogue" or self._is_tagged_record() else [])]
            for name in added:
                if name in self._names and name_key(name) not in taken:
                    return [self._names.index(name)]
        for rank in range(len(_NAMES[field])):
            usual = (field, rank)
            found = [at for at, key in enumerate(self._keys) if _USUAL.get(key) == usual and key not in taken]
            if found := [at for at in found if at not in self._predictions]:
                return found
        return []

    def _named(self, field: str, name: str, *, required: bool) -> int | None:
        if not name.strip():
            return None
        found = [at for at, own in enumerate(self._names) if own == name]
        found = found or [at for at, key in enumerate(self._keys) if key == name_key(name)]
        if len(found) > 1:
            numbers = " or ".join(choosing(field, at + 1) for at in found[:5])
            raise self._fault(f"several columns are named {quoted(name)}; choose by number, with {numbers}")
        if found:
            return found[0]
        if (number := column_number(name)) is not None and number < len(self._names):
            return number
        if required:
            raise self._fault(f"there is no column {quoted(name)}; {self._cure(field)}")
        return None

    def _ambiguity(self, field: str, candidates: list[int]) -> str:
        names = listed(self._names[at] for at in candidates)
        return f"the {field} could be in any of the columns {names}; choose with {choosing(field)}"

    def _fault(self, problem: str) -> CorpusError:
        return fault(self._file, self._line, problem)
