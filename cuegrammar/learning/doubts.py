"""Signs that a corpus is not what the user meant to learn from."""

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.learning.matrix.dataset import Dataset

CHECK_THE_COLUMN = "is this the right label column? --column act=NAME chooses it"


def corpus_warnings(data: Dataset, training: Mask) -> list[str]:
    scored = training & data.scored
    counts = data.act_counts(training)
    size, acts = int(counts.sum()), np.count_nonzero(counts)
    dialogues = len(np.unique(data.dialogue[scored]))
    found = []
    if acts == 1:
        found.append(f"every utterance has the same label; {CHECK_THE_COLUMN}")
    elif acts > 10 and (acts > size / 4 or (acts > 150 and np.count_nonzero(counts == 1) > acts / 2)):
        found.append(f"{size:,} utterances have {acts:,} different labels; {CHECK_THE_COLUMN}")
    elif (data.role[scored] >= 0).all() and 1 < len(np.unique(data.role[scored])) == _pairs(data.role, data, scored):
        found.append(f"each speaker always has the same label; {CHECK_THE_COLUMN}")
    elif size > 4 * dialogues and dialogues == _pairs(data.dialogue, data, scored):
        found.append(f"the label never changes within a dialogue; {CHECK_THE_COLUMN}")
    if data.shared_with_dev:
        what = "utterances" if data.alone.all() else "dialogues"
        found.append(f"dev's score is too high: {data.shared_with_dev:,} of its {what} are also in the training corpus")
    return found


def _pairs(column: Integers, data: Dataset, rows: Mask) -> int:
    return len(np.unique(column[rows].astype(np.int64) * len(data.acts) + data.act[rows]))
