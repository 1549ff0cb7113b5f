"""One utterance a line: plain text, and fastText's training format, with `__label__NAME` among the words."""

import re
from collections.abc import Iterator

from corpora_adapters.advice import option
from corpora_adapters.errors import fault, listed
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.utterance import Batch, Utterance

_LABEL = re.compile(r"(?<!\S)__label__(\S+)\s*")


def read(file: InputFile, options: Options) -> Iterator[Batch]:
    """A blank line is an empty utterance, so that results line up."""
    first = 1
    for lines in file.line_batches():
        yield Batch.of_texts([line.rstrip("\r\n") for line in lines], file.name, range(first, first + len(lines)))
        first += len(lines)


def is_fasttext(lines: list[str]) -> bool:
    return any(map(_LABEL.search, lines))


def read_fasttext(file: InputFile, options: Options) -> Iterator[Utterance]:
    for line, text in enumerate(file.lines(), 1):
        if not text.strip():
            continue
        labels = list(dict.fromkeys(filter(options.is_label, _LABEL.findall(text))))
        if len(labels) > 1:
            cure = f"set the others aside with {option('missing', ['LABEL'])}"
            raise fault(file.name, line, f"an utterance takes one label, not {listed(labels)}; {cure}")
        yield Utterance(_LABEL.sub("", text).strip(), labels[0] if labels else None, None, None, file.name, line)
