"""Soft labels for choosing rules.

A rule that fixes three training utterances has often only been lucky. Scoring it against a regression's
probabilities, and only in part against the labels, removes most of that luck. Counts still come from the labels.
"""

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.features import Features
from cuegrammar.learning.selective.regression import Regression
from cuegrammar.learning.selective.sample import Sample


def soft_labels(features: Features, sample: Sample, penalty: Floats) -> Floats:
    """Acts by rows. A copy has its original's, but a guessed row has no label and so only the teacher's view."""
    data = sample.data
    allowed = act_counts(features.matrix, data, sample.counted)[0].toarray() > 0
    matrix = features.matrix
    if tuning.NORM:
        matrix = matrix.copy()
        loose = np.repeat(
            (features.phrase > 0) & (features.phrases.anchors[features.phrase] == 0), np.diff(matrix.indptr)
        )
        matrix.data[loose] = ((data.length / 4).clip(1) ** -tuning.NORM)[matrix.indices[loose]]
    regression = Regression(matrix, data.act, sample.counted.astype(np.float32), allowed)
    epochs = int(np.clip(round(tuning.TEACHER_ROWS / sample.counted.sum()), *tuning.TEACHER_EPOCHS))
    regression.fit(epochs, penalty, tuning.TEACHER_RATE)
    probabilities = regression.probabilities()
    labels = tuning.TEACHER_SHARE * probabilities[sample.original]
    labels[np.arange(len(data)), data.act] += 1 - tuning.TEACHER_SHARE
    labels[sample.guessed] = probabilities[sample.guessed]
    return np.ascontiguousarray(labels.T)
