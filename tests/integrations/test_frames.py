import pandas as pd
import polars as pl
import pytest

import cuegrammar
from corpora_adapters import CorpusError
from cuegrammar.integrations.frames import tag_frame

RULES = cuegrammar.loads("""\
cues 1
default inform
act ask
  any     0.9  end=question
act answer
  "yes"   0.8  after=ask
act thank
  "thanks"     speaker=customer
""")
INTERLEAVED = {
    "dialogue": [7, 8, 8, 7, 7, None],
    "speaker": ["agent", "agent", None, "customer", "customer", "customer"],
    "text": ["Is it on?", "It is on.", "Yes", "Yes", "Thanks", None],
}
ACTS = ["ask", "inform", "inform", "answer", "thank", "inform"]

either_library = pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])


def test_pandas_keeps_its_index_order_and_columns():
    frame = pd.DataFrame(INTERLEAVED, index=[5, 5, 3, 9, 0, 1]).astype({"speaker": "category"})
    before = frame.copy()
    tagged = tag_frame(RULES, frame)
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(tagged.iloc[:, :3], before)
    assert list(tagged["act"]) == ACTS
    assert list(tagged["line"]) == [4, pd.NA, pd.NA, 6, 8, pd.NA]


def test_polars_keeps_its_order_and_columns():
    frame = pl.DataFrame(INTERLEAVED)
    tagged = tag_frame(RULES.tagger(min_confidence=0.85), frame)
    assert tagged.select(frame.columns).equals(frame)
    assert tagged["act"].to_list() == ["ask", None, None, None, "thank", None]
    assert tagged.row(3)[3:] == (None, 0.8, "abstained", 6)


@either_library
def test_an_empty_frame_gets_columns_of_the_same_types(make):
    frame = make(INTERLEAVED)
    assert list(tag_frame(RULES, frame[:0]).dtypes) == list(tag_frame(RULES, frame).dtypes)


@either_library
def test_own_columns_are_never_replaced(make):
    tagged = tag_frame(RULES, tag_frame(RULES, make({**INTERLEAVED, "act": ["mine"] * 6})))
    assert list(tagged["act"]) == ["mine"] * 6
    assert list(tagged["tagged_act"]) == list(tagged["tagged_tagged_act"]) == ACTS


def test_columns_roles_and_given_acts():
    frame = pd.DataFrame({"by": ["bot", "Kim", "Kim"], "said": ["Say if so", "Yes", "Thanks"], "act": ["ask", "", ""]})
    options = {"columns": {"text": "said", "speaker": "by"}, "roles": {"bot": "agent", "*": "customer"}}
    assert list(tag_frame(RULES, frame, **options, given=["agent"])["tagged_act"]) == ["ask", "answer", "thank"]


def test_independent_rows_have_no_context():
    assert "answer" not in set(tag_frame(RULES, pd.DataFrame(INTERLEAVED), independent=True)["act"])


def test_roles_that_fit_no_row_are_pointed_out(recwarn):
    frame = pd.DataFrame({"speaker": ["Kim"], "text": ["Thanks"]})
    assert list(tag_frame(RULES.tagger(roles={"Kim": "customer"}), frame)["act"]) == ["thank"]
    assert not recwarn
    with pytest.warns(UserWarning, match='roles customer, but the input has Kim. .* roles={"Kim": "customer"}'):
        tag_frame(RULES, frame)


def test_unusable_input_is_named():
    with pytest.raises(CorpusError, match="no column has a usual name for text"):
        tag_frame(RULES, pd.DataFrame({"said": ["Yes"]}))
    with pytest.raises(TypeError, match="not LazyFrame"):
        tag_frame(RULES, pl.LazyFrame(INTERLEAVED))
