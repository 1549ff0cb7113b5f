"""Read dialogue corpora, tables, transcripts and captions as one stream of utterances."""

from corpora_adapters.advice import advising_options
from corpora_adapters.corpus import Corpus, read
from corpora_adapters.errors import CorpusError, printable
from corpora_adapters.formats import FORMATS
from corpora_adapters.utterance import Utterance
from corpora_adapters.writing import OUTPUT_FORMATS, write

__all__ = [
    "FORMATS",
    "OUTPUT_FORMATS",
    "Corpus",
    "CorpusError",
    "Utterance",
    "advising_options",
    "printable",
    "read",
    "write",
]
