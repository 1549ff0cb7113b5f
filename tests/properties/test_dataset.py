"""A dataset holds what the runtime reads, one utterance at a time."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora_adapters import Utterance
from cuegrammar.learning.matrix import dataset
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.context import ECHOES, echo_between
from cuegrammar.runtime.tokens import tokenise

texts = st.lists(st.sampled_from(["uh", "huh", "umm", "Seven", "it", "is", "?", "はい"]), max_size=5).map(" ".join)
rows = st.builds(Utterance, text=texts, act=st.just("a"), dialogue=st.sampled_from(["1", "2", None]))


@given(
    corpus=st.lists(rows, min_size=1, max_size=12),
    aliases=st.sampled_from([(), (("uh-huh", "uh huh"),)]),
    ignored=st.sampled_from([(), ("u+m+", "it is")]),
    batch=st.integers(1, 5),
)
def test_tokens_and_echoes_are_those_of_the_runtime(corpus, aliases, ignored, batch):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataset, "_ECHO_BATCH", batch)
        data = dataset.encode(corpus, aliases=aliases, ignored=ignored)
    read = [Aliases(aliases, ignored).apply(tokenise(row.text)) for row in data.utterances]
    encoded = np.split(data.tokens, np.cumsum(data.length + 2)[:-1])
    assert [[data.vocabulary[token] for token in row[1:-1]] for row in encoded] == read
    expected = [echo_between(read[at - 1] if data.follows[at] else None, read[at]) for at in range(len(read))]
    assert [(*ECHOES, None)[echo] for echo in data.echo] == expected
