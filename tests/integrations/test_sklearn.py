import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import cuegrammar
from corpora_adapters import read
from cuegrammar.integrations.frames import tag_frame
from cuegrammar.integrations.sklearn import CueClassifier
from tests.paths import EXAMPLES

TEXTS = ["thank you", "where is it", "thank you so much", "where are we"] * 10
NEW = ["Where now?", "Thank you!"]


@pytest.fixture(scope="module")
def helpdesk():
    return pd.read_csv(EXAMPLES / "helpdesk.csv")


@pytest.mark.parametrize("pair", [("thank", "ask"), ("A", "a"), (" a b ", '"#'), (10, -2), (True, False), (1.0, 2.0)])
def test_labels_come_back_as_they_went_in(pair):
    labels = np.array(pair * 20)
    predicted = CueClassifier().fit(TEXTS, labels).predict(NEW)
    assert (predicted.tolist(), predicted.dtype) == ([pair[1], pair[0]], labels.dtype)


@pytest.mark.parametrize(
    "shape",
    [
        tuple,
        pd.Series,
        pl.Series,
        lambda texts: np.array(texts)[:, None],
        lambda texts: [{"text": text} for text in texts],
        lambda texts: pl.DataFrame({"utterance": texts}),
    ],
)
def test_texts_can_come_in_any_usual_shape(shape):
    model = CueClassifier().fit(shape(TEXTS), pd.Series(["thank", "ask"] * 20, dtype="category"))
    assert model.predict(shape(NEW)).tolist() == ["ask", "thank"]


def test_it_learns_and_predicts_as_the_library_does(helpdesk):
    model = CueClassifier(strategy="cascade").fit(helpdesk, helpdesk["act"])
    rules = cuegrammar.learn(read(helpdesk), strategy="cascade")
    assert model.rules_.dumps() == rules.dumps()
    assert list(pickle.loads(pickle.dumps(model)).predict(helpdesk)) == list(tag_frame(rules, helpdesk)["tagged_act"])


def test_plain_texts_have_no_context(helpdesk):
    model, texts = CueClassifier().fit(helpdesk, helpdesk["act"]), list(helpdesk["text"])
    assert list(model.predict(texts)) == list(model.predict(texts[::-1])[::-1])


def test_grid_search_over_a_pipeline_by_dialogue(helpdesk):
    renaming = FunctionTransformer(lambda frame: frame.rename(columns={"text": "said"}))
    pipeline = make_pipeline(renaming, CueClassifier(columns={"text": "said"}))
    search = GridSearchCV(pipeline, {"cueclassifier__max_rules": [2, None]}, cv=GroupKFold(2), error_score="raise")
    search.fit(helpdesk.drop(columns="act"), helpdesk["act"], groups=helpdesk["dialogue"])
    assert search.best_params_ == {"cueclassifier__max_rules": None}
    assert search.best_score_ > helpdesk["act"].value_counts(normalize=True).max()


def test_a_clone_has_the_parameters_and_no_rules():
    model = CueClassifier(preset="webb", roles={"*": "customer"}).fit(TEXTS, [0, 1] * 20)
    assert clone(model).get_params() == model.get_params()
    with pytest.raises(NotFittedError):
        clone(model).predict(NEW)


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (NEW, ["a", None], "missing or empty label"),
        (NEW, pd.Series(["a", None]), "missing or empty label"),
        (NEW, ["a", ""], "missing or empty label"),
        (NEW, ["a"], "inconsistent numbers of samples"),
        (NEW, [0.5, 0.7], "continuous"),
        ("one text", ["a"], "X must be"),
        ([["agent", "hello"]], ["a"], "X must be"),
    ],
)
def test_unusable_data_is_named(texts, labels, message):
    with pytest.raises(ValueError, match=message):
        CueClassifier().fit(texts, labels)
