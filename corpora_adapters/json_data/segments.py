"""What speech recognisers write: timed segments, which break wherever the speaker paused."""

from collections.abc import Iterator
from typing import Any

from corpora_adapters.clock import seconds
from corpora_adapters.options import Options, language_code
from corpora_adapters.tables.records import Records
from corpora_adapters.texts.rejoining import has_broken_sentence, is_finished, joined, rejoin
from corpora_adapters.utterance import Utterance

Segment = dict[str, Any]

_RECOGNISERS_KEYS = frozenset({"seek", "tokens", "words", "avg_logprob", "no_speech_prob"})
_SEGMENT_KEYS = _RECOGNISERS_KEYS | {
    "id",
    "start",
    "end",
    "text",
    "speaker",
    "temperature",
    "compression_ratio",
    "chars",
}


def find(result: dict[str, Any]) -> list[Segment] | None:
    """The segments of a recogniser's result, each with `text`, `start`, `end` and perhaps `speaker`; or None."""
    if (segments := _dicts(result, "segments")) is not None:  # Whisper, WhisperX
        return segments if any("text" in segment for segment in segments) or not result.get("text") else None
    if (segments := _dicts(result, "transcription")) and all("timestamps" in segment for segment in segments):
        return [  # whisper.cpp
            _segment(
                each.get("text"), _at(each, "timestamps", "from"), _at(each, "timestamps", "to"), each.get("speaker")
            )
            for each in segments
        ]
    if (segments := _dicts(result, "chunks")) and all(type(each.get("timestamp")) is list for each in segments):
        times = ([*each["timestamp"], None, None] for each in segments)  # Whisper in Hugging Face's pipeline
        return [
            _segment(each.get("text"), at[0], at[1], each.get("speaker"))
            for each, at in zip(segments, times, strict=True)
        ]
    if _dicts(result.get("results"), "transcripts") is not None:
        return _aws_segments(result["results"])
    return None


def is_bare_list(rows: list[Any]) -> bool:
    """Whether these are a recogniser's segments, and not a table whose rows have times and must stay as they are."""
    if not all(
        isinstance(row, dict) and {"start", "end", "text"} <= row.keys() and type(row["text"]) is str for row in rows
    ):
        return False
    keys = {key for row in rows for key in row}
    if {"seek", "avg_logprob"} & keys:
        return True
    spaced = any(row["text"].startswith(" ") for row in rows)
    texts = [row["text"].strip() for row in rows]
    return keys <= _SEGMENT_KEYS and (spaced or bool(keys & _RECOGNISERS_KEYS) or has_broken_sentence(texts))


def read(
    result: dict[str, Any], segments: list[Segment], dialogue: str, line: int | None, records: Records, options: Options
) -> list[Utterance]:
    """The segments as sentences; or as they stand, if someone has labelled them."""
    fragments = _as_fragments([records.utterance(segment, line, dialogue) for segment in segments])
    declared = result.get("language") or _at(result, "result", "language") or _at(result, "results", "language_code")
    is_labelled = any(fragment.act for fragment in fragments)
    return fragments if is_labelled else rejoin(fragments, options.language or language_code(declared))


def of_table(rows: list[Utterance], dialogue: str, options: Options) -> Iterator[Utterance]:
    """The rows of a table of start, end and text: as sentences, if a recogniser wrote them."""
    in_milliseconds = any(row.end and row.end not in map(seconds, (row.columns or {}).values()) for row in rows)
    if not in_milliseconds and not has_broken_sentence([row.text.strip() for row in rows]):
        return iter(rows)
    for row in rows:
        row.dialogue = dialogue
    return iter(rejoin(_as_fragments(rows), options.language))


def _as_fragments(rows: list[Utterance]) -> list[Utterance]:
    for row in rows:
        row.text, row.columns = row.text.strip(), None
    return rows


def _aws_segments(results: dict[str, Any]) -> list[Segment]:
    """Amazon Transcribe's. Older results have only words, and give their speakers in a list of their own."""
    if segments := _dicts(results, "audio_segments"):
        return [_aws_segment(each.get("transcript"), each, {}) for each in segments]
    speakers = {
        seconds(word.get("start_time")): word.get("speaker_label")
        for turn in _dicts(results.get("speaker_labels"), "segments") or ()
        for word in _dicts(turn, "items") or ()
    }
    segments = []
    for item in _dicts(results, "items") or ():
        content = str((_dicts(item, "alternatives") or [{}])[0].get("content", ""))
        word = _aws_segment([content], item, speakers)
        if segments and item.get("type") == "punctuation":
            segments[-1]["text"][-1] += content
        elif segments and segments[-1]["speaker"] == word["speaker"] and not is_finished(segments[-1]["text"][-1]):
            segments[-1]["text"].append(content)
            segments[-1]["end"] = word["end"]
        else:
            segments.append(word)
    whole = [{"text": each.get("transcript")} for each in results["transcripts"]]
    return [segment | {"text": joined(segment["text"])} for segment in segments] or whole


def _aws_segment(text: object, item: dict[str, Any], speakers: dict[float | None, Any]) -> Segment:
    speaker = item.get("speaker_label") or speakers.get(seconds(item.get("start_time"))) or item.get("channel_label")
    return _segment(text, item.get("start_time"), item.get("end_time"), speaker)


def _segment(text: object, start: object, end: object, speaker: object) -> Segment:
    return {"text": text, "start": start, "end": end, "speaker": speaker}


def _at(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _dicts(holder: object, key: str) -> list[dict[str, Any]] | None:
    found = _at(holder, key)
    return found if type(found) is list and all(isinstance(item, dict) for item in found) else None
