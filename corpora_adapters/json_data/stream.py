"""JSON Lines for a caller that parses each line itself, and so can answer a bad one and go on."""

import json
import re
from collections.abc import Iterator
from typing import Any

from corpora_adapters.errors import CorpusError
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.json_data import chat
from corpora_adapters.json_data.documents import is_record
from corpora_adapters.naming import Names
from corpora_adapters.options import Options
from corpora_adapters.tables.columns import named_fields
from corpora_adapters.tables.records import Records
from corpora_adapters.utterance import Utterance, one_by_one

_BROKEN_RECORD = re.compile(r'\{\s*"[^\[{]*[^\[{,:\s]')  # nothing nested, and not left open for the next line


def fits(file: InputFile, options: Options) -> bool:
    """Whether the first line is one record, as opposed to a document or the start of one."""
    line = file.first_line()
    try:
        value = json.loads(line)
    except ValueError, RecursionError:
        return _BROKEN_RECORD.fullmatch(line) is not None
    return isinstance(value, dict) and is_record(value, file, options)


class RecordStream:
    """The lines of a stream, and the utterance that a record stands for."""

    def __init__(self, file: InputFile, options: Options) -> None:
        self.lines: Iterator[str] = file.lenient_lines()
        """As they arrive. Bytes that cannot be decoded are surrogate escapes."""
        self._file, self._options = file, options
        self._records, self._names = Records(file.name, options), Names(options)
        self._waiting: list[Utterance] = []
        self._settled = one_by_one(self._names.settle(iter(self._waiting.pop, None), None))

    def utterance(self, record: dict[str, Any]) -> Utterance:
        """As a row of a file would be read. A record with an `act` needs no text. An error concerns this one alone."""
        if "act" in record and "text" not in record and "text" not in named_fields(list(record), self._options):
            record = {**record, self._options.columns.get("text", "text"): None}
        try:
            if chat.is_message(record):
                self._waiting += chat.read([record], self._file.stem, None, self._records)
            else:
                self._waiting.append(self._records.utterance(record, None))
        except CorpusError as error:
            raise CorpusError(error.problem) from None
        if not self._waiting:
            raise CorpusError("this is a notice, not something that was said")
        return next(self._settled)

    def finish(self) -> None:
        """Make the notes that only the whole input can show."""
        self._names.report_unused()
