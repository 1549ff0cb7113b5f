"""The opaque taggers that cuegrammar is compared with. Each is told what a rule can ask, and tuned on dev."""

from itertools import pairwise

import fasttext
import joblib
import pycrfsuite
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from cuegrammar.runtime.context import NOBODY, echo_between, turn_between
from cuegrammar.runtime.tokens import ending, spaced
from tests.benchmarks.common import dialogues_of

_LABEL = "__label__"
_LENGTHS = (0, 1, 2, 4, 7, 9, 14)  # the upper ends of the learner's `words=` ranges


def described(dialogue, use_roles):
    """For each utterance: its tokens between markers, and what conditions see of it, as more tokens."""
    previous_speaker, previous_tokens = NOBODY, None
    for row in dialogue:
        text = spaced(row.text)
        tokens = text.split()
        turn, echo = turn_between(previous_speaker, row.speaker), echo_between(previous_tokens, tokens)
        facts = [f"words={sum(len(tokens) > bound for bound in _LENGTHS)}", f"end={ending(text)}"]
        facts += [f"turn={turn}", f"echo={echo},{turn}", *[f"speaker={row.speaker}"] * use_roles]
        yield ["<start>", *tokens, "<end>"], facts
        previous_speaker, previous_tokens = row.speaker, tokens


def bags(dialogue, use_roles):
    return [[*words[1:-1], *map(" ".join, pairwise(words)), *facts] for words, facts in described(dialogue, use_roles)]


def labels(dialogues):
    return [row.act for dialogue in dialogues for row in dialogue]


class FastText:
    name = "fastText"
    settings = tuple({"epoch": epoch, "lr": rate} for epoch, rate in ((5, 0.1), (10, 0.1), (5, 0.3), (10, 0.3)))
    most_rows_to_tune_on = None

    def __init__(self, dialogues, use_roles, folder, setting):
        self._use_roles = use_roles
        texts = (line for dialogue in dialogues for line in self._lines(dialogue))
        path = folder / "fasttext.txt"
        lines = (f"{_LABEL}{act} {text}\n" for act, text in zip(labels(dialogues), texts, strict=True))
        path.write_text("".join(lines), "utf-8")
        # Version 0.9.3 meets NaN with fewer threads.
        self._model = fasttext.train_supervised(str(path), wordNgrams=2, dim=30, thread=10, verbose=0, **setting)

    def _lines(self, dialogue):
        return [" ".join(facts + words) for words, facts in described(dialogue, self._use_roles)]

    def save(self, path):
        self._model.save_model(str(path))

    def tag(self, dialogue):
        return [label[0].removeprefix(_LABEL) for label in self._model.predict(self._lines(dialogue))[0]]


class LinearSvm:
    name = "linear SVM"
    settings = tuple({"C": cost} for cost in (0.1, 0.3, 1, 3))
    most_rows_to_tune_on = None

    def __init__(self, dialogues, use_roles, folder, setting):
        self._use_roles = use_roles
        rows = [bag for dialogue in dialogues for bag in bags(dialogue, use_roles)]
        vectoriser = TfidfVectorizer(analyzer=list, sublinear_tf=True, min_df=1 if len(rows) < 5_000 else 2)
        self._model = make_pipeline(vectoriser, LinearSVC(dual=True, random_state=0, max_iter=5_000, **setting))
        self._model.fit(rows, labels(dialogues))

    def save(self, path):
        joblib.dump(self._model, path)

    def tag(self, dialogue):
        return self._model.predict(bags(dialogue, self._use_roles)).tolist()


class Crf:
    """It decodes whole dialogues, so unlike the others it looks ahead."""

    name = "CRF"
    settings = tuple({"c1": 0.1, "c2": ridge} for ridge in (0.3, 1, 3))
    most_rows_to_tune_on = 25_000  # one fit of all Switchboard takes minutes

    def __init__(self, dialogues, use_roles, folder, setting):
        self._use_roles = use_roles
        trainer = pycrfsuite.Trainer("lbfgs", {**setting, "max_iterations": 120}, verbose=False)
        for dialogue in dialogues:
            trainer.append(self._items(dialogue), labels([dialogue]))
        trainer.train(str(folder / "crf.bin"))
        self._bytes = (folder / "crf.bin").read_bytes()
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._bytes)

    def _items(self, dialogue):
        return [sorted(set(bag)) for bag in bags(dialogue, self._use_roles)]

    def save(self, path):
        path.write_bytes(self._bytes)

    def tag(self, dialogue):
        return self._tagger.tag(self._items(dialogue))


PEERS = (FastText, LinearSvm, Crf)


def tuned(peer, train, dev, use_roles, folder):
    """The peer trained on `train` with the setting that does best on `dev`, and that setting."""
    dialogues, held_out = dialogues_of(train), dialogues_of(dev)
    some = dialogues_of(train[: peer.most_rows_to_tune_on])

    def right_on_dev(pair):
        tags = (tag for dialogue in held_out for tag in pair[0].tag(dialogue))
        return sum(tag == act for tag, act in zip(tags, labels(held_out), strict=True))

    model, setting = max(((peer(some, use_roles, folder, each), each) for each in peer.settings), key=right_on_dev)
    return (model if some == dialogues else peer(dialogues, use_roles, folder, setting)), setting
