"""Whatever a file holds, a reader gives utterances or a `CorpusError`."""

import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpora_adapters import FORMATS, CorpusError, read

PIECES = [
    *"\n\r\t ,;|:\"'{}[]()<>\0\ufeff。",
    *["text", "act", "speaker", "1", "A: ", "Hi. ", "__label__", "__eou__", "WEBVTT\n", "<v A>", "&#99999999;"],
    *["\n00:01.000 --> 00:02.000\n", "text,act_tag,caller,conversation_no\n", "PK\x03\x04", "[00:01]", "**"],
]
KEYS = ["text", "act", "messages", "segments", "role", "content", "start", "end", "meta", "tag", "columns", "data"]
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["", "Hi. Ho.", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
)
CONTENTS = st.binary() | (st.lists(st.sampled_from(PIECES)).map("".join) | VALUES.map(json.dumps)).map(str.encode)


@settings(max_examples=150, suppress_health_check=list(HealthCheck), deadline=None, database=None)
@given(CONTENTS, st.booleans())
def test_only_corpus_errors_escape(save, content, sentences):
    path = save("input", content)
    for format in (None, *FORMATS):
        try:
            utterances = list(read(path, format=format, sentences=sentences, on_note=lambda note: None))
        except CorpusError as error:
            assert str(path) in str(error)
        else:
            assert all(isinstance(utterance.text, str) for utterance in utterances)
