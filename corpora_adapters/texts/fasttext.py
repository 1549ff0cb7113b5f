"""fastText's training format: `__label__NAME` among the words of each line."""

import re
from collections.abc import Iterator

from corpora_adapters.advice import option
from corpora_adapters.errors import fault, listed
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.utterance import Utterance

_LABEL = re.compile(r"(?<!\S)__label__(\S+)\s*")


def fits(lines: list[str]) -> bool:
    return any(map(_LABEL.search, lines))


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    for line, text in file.numbered_lines():
        if not text.strip():
            continue
        labels = list(dict.fromkeys(filter(options.is_label, _LABEL.findall(text))))
        if len(labels) > 1:
            cure = f"set the others aside with {option('missing', ['LABEL'])}"
            raise fault(file.name, line, f"an utterance takes one label, not {listed(labels)}; {cure}")
        yield Utterance(_LABEL.sub("", text).strip(), labels[0] if labels else None, None, None, file.name, line)
