"""The opaque taggers that cuegrammar is compared with. Each takes raw text, so its tokenising is part of its time."""

import re
from itertools import pairwise

import fasttext
import pycrfsuite
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from tests.benchmarks.common import dialogues_of

_find_tokens = re.compile(r"\w+(?:['-]\w+)*|[^\w\s]").findall
_LABEL = "__label__"


def tokens(text):
    return _find_tokens(text.lower())


class FastText:
    name = "fastText"

    def __init__(self, rows, folder):
        lines = folder / "fasttext.txt"
        lines.write_text("".join(f"{_LABEL}{row.act} {' '.join(tokens(row.text))}\n" for row in rows), "utf-8")
        # Version 0.9.3 meets NaN with fewer threads.
        self._model = fasttext.train_supervised(str(lines), wordNgrams=2, dim=30, epoch=10, thread=10, verbose=0)
        self.path = folder / "fasttext.bin"

    def save(self):
        self._model.save_model(str(self.path))
        return self.path

    def tag_dialogue(self, pairs):
        labels, _ = self._model.predict([" ".join(tokens(text)) for _, text in pairs])
        return [label[0][len(_LABEL) :] for label in labels]

    def tag(self, text):
        return self._model.predict([" ".join(tokens(text))])[0][0][0][len(_LABEL) :]


class LinearSvm:
    name = "linear SVM"

    def __init__(self, rows, folder):
        vectoriser = TfidfVectorizer(tokenizer=tokens, token_pattern=None, ngram_range=(1, 2), min_df=2)
        self._model = make_pipeline(vectoriser, LinearSVC(C=0.3, dual=True, random_state=0))
        self._model.fit([row.text for row in rows], [row.act for row in rows])
        self.path = folder / "svm.joblib"

    def save(self):
        import joblib

        joblib.dump(self._model, self.path)
        return self.path

    def tag_dialogue(self, pairs):
        return self._model.predict([text for _, text in pairs]).tolist()

    def tag(self, text):
        return self._model.predict([text])[0]


class Crf:
    """It decodes whole dialogues, so unlike the others it looks ahead."""

    name = "CRF"

    def __init__(self, rows, folder):
        trainer = pycrfsuite.Trainer("lbfgs", {"c1": 0.1, "c2": 1.0, "max_iterations": 150}, verbose=False)
        for dialogue in dialogues_of(rows):
            trainer.append(self._features([(row.speaker, row.text) for row in dialogue]), [row.act for row in dialogue])
        self.path = folder / "crf.bin"
        trainer.train(str(self.path))
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(self.path))

    def save(self):
        return self.path

    @staticmethod
    def _features(pairs):
        items, previous = [], None
        for speaker, text in pairs:
            words = ["<s>", *tokens(text), "</s>"]
            items.append(sorted({f"turn {speaker != previous}", *words, *map(" ".join, pairwise(words))}))
            previous = speaker
        return items

    def tag_dialogue(self, pairs):
        return self._tagger.tag(self._features(pairs))

    def tag(self, text):
        return self.tag_dialogue([(None, text)])[0]


PEERS = (FastText, LinearSvm, Crf)
