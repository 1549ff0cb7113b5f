"""What a user of fastText would write to do cuegrammar's jobs. As a script: learn CSV MODEL, or tag MODEL CSV.

Like the rules, it sees each utterance's words, marks and length, and whether the speaker has changed.
"""

import csv
import gc
import json
import re
import sys
from itertools import islice
from pathlib import Path

import fasttext

LABEL = "__label__"
# As `make accuracy` chooses them on Switchboard's dev. Version 0.9.3 meets NaN with fewer threads.
SETTINGS = {"wordNgrams": 2, "dim": 30, "epoch": 5, "lr": 0.3, "thread": 10}
WORDS = re.compile(r"\w+(?:['-]\w+)*|[^\w\s]").findall
_LENGTHS = [f"words={length}" for length in range(13)]


class FastText:
    """`split` cuts text into tokens; `list` does so for a script without spaces."""

    def __init__(self, path, split=WORDS):
        self._model = fasttext.load_model(str(path))
        self._split = split

    def tag(self, texts, speakers, dialogues, latest_speakers):
        """Each row's act and confidence. `latest_speakers` is kept up to date for each dialogue."""
        labels, odds = self._model.predict(lines_of(texts, speakers, dialogues, latest_speakers, self._split))
        return [(label[0][len(LABEL) :], float(each[0])) for label, each in zip(labels, odds, strict=True)]

    def tag_one(self, text, speaker, previous_speaker):
        labels, odds = self._model.predict([line_of(self._split(text.lower()), speaker, previous_speaker)])
        return labels[0][0][len(LABEL) :], float(odds[0][0])


def line_of(tokens, speaker, previous_speaker):
    turn = "turn=first" if previous_speaker is None else "turn=same" if speaker == previous_speaker else "turn=new"
    return f"{turn} {' '.join(tokens)} {_LENGTHS[min(len(tokens), 12)]}"


def lines_of(texts, speakers, dialogues, latest_speakers, split):
    lines = []
    for text, speaker, dialogue in zip(texts, speakers, dialogues, strict=True):
        lines.append(line_of(split(text.lower()), speaker, latest_speakers.get(dialogue)))
        latest_speakers[dialogue] = speaker
    return lines


def batches(table):
    """The texts, speakers, dialogues and acts of some rows at a time."""
    with Path(table).open(newline="", encoding="utf-8") as stream:
        rows = csv.reader(stream)
        names = next(rows)
        while some := list(islice(rows, 2000)):
            columns = dict(zip(names, zip(*some, strict=True), strict=True))
            yield [columns[name] for name in ("text", "speaker", "dialogue", "act")]


def learn(table, model, split=WORDS):
    training, latest_speakers = Path(model).with_suffix(".txt"), {}
    with training.open("w", encoding="utf-8") as stream:
        for *columns, acts in batches(table):
            lines = lines_of(*columns, latest_speakers, split)
            stream.writelines(f"{LABEL}{act} {line}\n" for act, line in zip(acts, lines, strict=True) if act)
    fasttext.train_supervised(str(training), verbose=0, **SETTINGS).save_model(str(model))


def quantise(model, smaller):
    """As fastText's own guide does it, but without training again."""
    loaded = fasttext.load_model(str(model))
    loaded.quantize(cutoff=100_000, qnorm=True)
    loaded.save_model(str(smaller))


def tag(model, table):
    tagger, latest_speakers = FastText(model), {}
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for columns in batches(table):
        results = tagger.tag(*columns[:3], latest_speakers)
        records = [
            {"dialogue": dialogue, "speaker": speaker, "text": text, "act": act, "confidence": odds, "gold": gold}
            for text, speaker, dialogue, gold, (act, odds) in zip(*columns, results, strict=True)
        ]
        sys.stdout.write("\n".join(map(encode, records)) + "\n")


if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # as cuegrammar's commands do
    {"learn": learn, "tag": tag}[sys.argv[1]](*sys.argv[2:])
    gc.freeze()
