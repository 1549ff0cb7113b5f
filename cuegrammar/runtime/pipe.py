"""The line protocol of a live tagger, for bundles and `cuegrammar tag`: each line in gets one record out, at once."""

from __future__ import annotations

import io
import json
import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from cuegrammar.runtime.context import turn_between
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.result import RESULT_FIELDS, Result
from cuegrammar.runtime.tagger import Session, Tagger

Record = dict[str, Any]

_USAGE = """Tags standard input, one utterance a line, and writes JSONL. For example:
    echo 'have you got a mill' | python tagger.py
If the first line starts with {, each line is a JSON object with text and, if known, speaker and dialogue.
It may give the preceding act as after, or its own as act, as for a bot's turn. Other keys come back."""

_OUR_KEYS = (*RESULT_FIELDS, "error")
_DECIDED = ("pinned", "rule", "default", "abstained")  # with such a `source`, a record's act is a tagger's guess
_decode_json = json.JSONDecoder(parse_constant=lambda _: None).decode  # NaN is how Python writes "no value"


class Pipe:
    """Answers lines of plain text or of JSON. Their dialogues may be interleaved.

    Args:
        independent: No line is context for another.
        translate: Gives a JSON record the keys of the protocol, or raises a `ValueError`.
    """

    def __init__(
        self, tagger: Tagger, independent: bool = False, translate: Callable[[Record], Record] | None = None
    ) -> None:
        self._tagger = tagger
        self._independent = independent
        self._translate = translate
        self._sessions: dict[str | None, Session] = {}
        self.bad_lines = 0

    def answers(self, lines: Iterable[str]) -> Iterator[Record]:
        """A bad line gets a record with `error`, and changes no dialogue. Blank lines of JSONL get none."""
        is_jsonl = None
        sources: Counter[str | None] = Counter()
        for number, line in enumerate(lines, 1):
            if is_jsonl is None and line.strip():
                is_jsonl = line.lstrip().startswith("{")
            if is_jsonl and not line.strip():
                continue
            record: Record = {}
            try:
                record = _record_on(line.rstrip("\n"), bool(is_jsonl))
                answer = self._answer(self._translate(record) if is_jsonl and self._translate else record)
            except ValueError as error:
                self.bad_lines += 1
                answer = _with_own_keys({"error": f"standard input, line {number}: {error}"}, record)
            sources[answer.get("source")] += 1
            yield answer
        if len(sources) == 1 and sources["given"] > 1:
            warnings.warn('no line was tagged, as each had a known "act"; put labels under "gold"', stacklevel=2)

    def _answer(self, record: Record) -> Record:
        own = dict(record)
        dialogue, speaker = _name_under("dialogue", record), _name_under("speaker", record)
        act = None if record.get("source") in _DECIDED else _name_under("act", record)
        after, text = _name_under("after", record), record.get("text")
        if not isinstance(text, str) and not (act and text is None):
            raise CuegrammarError('expected a string under "text", or a known "act"')
        session = None if self._independent else self._sessions.get(dialogue)
        session = self._tagger.session() if session is None else session
        if self._independent:
            session.observe(None)
        if act:
            session.observe(act, speaker, text)
            result = Result(act, 1.0, "given", None)
            del own["act"]
        else:
            if after and after != session.after:
                session = self._following(after, session, speaker)
            result = session.tag(text or "", speaker)
        if not self._independent:
            self._sessions[dialogue] = session
        answer = {"dialogue": dialogue, "speaker": speaker, "text": text}
        for key in answer:
            own.pop(key, None)
        return _with_own_keys({**answer, **result._asdict()}, own)

    def _following(self, act: str, session: Session, speaker: str | None) -> Session:
        """`after` is the act of the line before if that was another speaker's, and else of a turn that was not sent."""
        following = self._tagger.session()
        if turn_between(session.previous_speaker, speaker) == "new":
            following.observe(act, session.previous_speaker, session.previous_text)
        else:
            following.observe(act)
        return following


def _record_on(line: str, is_jsonl: bool) -> Record:
    try:
        line.encode()
        record = _decode_json(line) if is_jsonl else {"text": line}
    except UnicodeError:
        raise CuegrammarError("this is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise CuegrammarError(f"this is not JSON: {error.msg}: column {error.colno}") from None
    except RecursionError:
        raise CuegrammarError("this JSON is nested too deeply") from None
    if not isinstance(record, dict):
        raise CuegrammarError('expected a JSON object such as {"text": "hello"}')
    return record


def _name_under(key: str, record: Record) -> str | None:
    value = record.get(key)
    if isinstance(value, (list, dict)):
        raise CuegrammarError(f'expected a string or a number under "{key}"')
    return None if value is None else str(value)


def _with_own_keys(answer: Record, own: Record) -> Record:
    """The input's keys follow the answer's. One that an answer may need gets `input_` in front."""
    for key, value in own.items():
        name = key
        while name in _OUR_KEYS or name in answer or (name != key and name in own):
            name = f"input_{name}"
        answer[name] = value
    return answer


def run_script(tagger: Tagger) -> int:
    """What a bundle does when it is run. Returns the exit status."""
    if sys.argv[1:]:
        print(_USAGE, file=sys.stderr)
        return 0 if sys.argv[1] in ("-h", "--help") else 2
    pipe = Pipe(tagger)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(f"warning: {message}", file=sys.stderr)
        try:
            for answer in pipe.answers(io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape")):
                print(json.dumps(answer), flush=True)
                if "error" in answer:
                    print(answer["error"], file=sys.stderr)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 2 if pipe.bad_lines else 0
