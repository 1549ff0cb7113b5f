"""Plain text, one utterance a line. A blank line is an empty utterance, so that results line up."""

from collections.abc import Iterator

from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.utterance import Batch


def read(file: InputFile, options: Options) -> Iterator[Batch]:
    first = 1
    for lines in file.line_batches():
        yield Batch.of_texts([line.rstrip("\r\n") for line in lines], file.name, range(first, first + len(lines)))
        first += len(lines)
