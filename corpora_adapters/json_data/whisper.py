"""Whisper-style results: `segments` with `text`, `start`, `end` and, after diarisation, `speaker`."""

from typing import Any

from corpora_adapters.tables.records import Records
from corpora_adapters.texts.rejoining import rejoin
from corpora_adapters.utterance import Utterance


def fits(result: dict[str, Any]) -> bool:
    segments = result.get("segments")
    if type(segments) is not list or not all(isinstance(segment, dict) for segment in segments):
        return False
    return any("text" in segment for segment in segments) or not result.get("text")


def read(result: dict[str, Any], dialogue: str, line: int | None, records: Records) -> list[Utterance]:
    """The segments as sentences; or as they stand, if someone has labelled them."""
    segments = [records.utterance(segment, line, dialogue) for segment in result["segments"]]
    for segment in segments:
        segment.text, segment.columns = segment.text.strip(), None
    return segments if any(segment.act for segment in segments) else rejoin(segments)
