"""Read dialogue corpora, tables, transcripts and captions as one stream of utterances."""

from corpora_adapters.advice import advising_options
from corpora_adapters.corpus import Corpus, read
from corpora_adapters.errors import CorpusError, printable
from corpora_adapters.formats import FORMATS
from corpora_adapters.utterance import Batch, Utterance
from corpora_adapters.writing import OUTPUT_FORMATS, write, write_batches

__all__ = [
    "FORMATS",
    "OUTPUT_FORMATS",
    "Batch",
    "Corpus",
    "CorpusError",
    "Utterance",
    "advising_options",
    "printable",
    "read",
    "write",
    "write_batches",
]
