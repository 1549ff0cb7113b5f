"""Plain text, one utterance a line. A blank line is an empty utterance, so that results line up."""

from collections.abc import Iterator

from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.utterance import Utterance


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    return (Utterance(text, None, None, None, file.name, line) for line, text in file.numbered_lines())
