"""What a bundle does when it is run: tags standard input and answers each line at once, in JSONL."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from cuegrammar.runtime.result import RESULT_FIELDS
from cuegrammar.runtime.tagger import Session, Tagger

_USAGE = """Tags standard input, one utterance a line, and writes JSONL. For example:
    echo 'have you got a mill' | python tagger.py
If the first line starts with {, each line is a JSON object with text and, if known, speaker and dialogue."""


def run_script(tagger: Tagger) -> int:
    if sys.argv[1:]:
        print(_USAGE, file=sys.stderr)
        return 0 if sys.argv[1] in ("-h", "--help") else 2
    sessions: dict[str | None, Session] = {}
    number = 0

    def lines() -> Iterator[str]:
        nonlocal number
        for number, line in enumerate(io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape"), 1):  # noqa: B007
            yield line.rstrip("\n").encode(errors="surrogateescape").decode()  # so that an error names its line

    try:
        for record in _records(lines()):
            session = sessions.get(record["dialogue"]) or sessions.setdefault(record["dialogue"], tagger.session())
            record.update(zip(RESULT_FIELDS, session.tag(record["text"], record["speaker"])))
            print(json.dumps(record), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, RecursionError) as error:
        print(f"standard input, line {number}: {error}", file=sys.stderr)
        return 2
    return 0


def _records(lines: Iterable[str]) -> Iterator[dict[str, Any]]:
    is_jsonl = None
    for line in lines:
        if is_jsonl is None and line.strip():
            is_jsonl = line.lstrip().startswith("{")
        if not is_jsonl:
            yield {"dialogue": None, "speaker": None, "text": line}
        elif line.strip():
            record = json.loads(line)
            if not isinstance(record, dict) or not isinstance(record.get("text"), str):
                raise ValueError('expected a JSON object with a string under "text"')
            names = {key: None if record.get(key) is None else str(record[key]) for key in ("dialogue", "speaker")}
            yield {**names, "text": record["text"]}
