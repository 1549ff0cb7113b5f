"""Soft labels for choosing ranked rules.

A rule that fixes three training utterances has often only been lucky. Scoring it against a regression's
probabilities, and only in part against the labels, removes most of that luck. Counts still come from the labels.
"""

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats
from cuegrammar.learning.matrix.counting import act_counts
from cuegrammar.learning.selective import tuning
from cuegrammar.learning.selective.growing import Grower
from cuegrammar.learning.selective.regression import Regression
from cuegrammar.learning.selective.sample import Sample
from cuegrammar.learning.selective.search_space import SearchSpace


def soft_labels(space: SearchSpace, sample: Sample) -> Floats:
    """Acts by rows. A copy has its original's, but a guessed row has no label and so only the teacher's view."""
    data = sample.data
    # The teacher is never run on new text, so it may see the corpus's own preceding labels.
    features = Grower(space, sample).unpaired(data.preceding(data.act))
    allowed = act_counts(features.matrix, data, sample.counted)[0].toarray() > 0
    regression = Regression(features.matrix, data.act, sample.counted.astype(np.float32), allowed)
    epochs = int(np.clip(round(tuning.TEACHER_ROWS / sample.counted.sum()), *tuning.TEACHER_EPOCHS))
    regression.fit(epochs, tuning.teacher_price(space.size) * features.penalties, tuning.TEACHER_RATE)
    probabilities = regression.probabilities()
    share = tuning.teacher_share(space.size)
    labels = share * probabilities[sample.original]
    labels[np.arange(len(data)), data.act] += 1 - share
    labels[sample.guessed] = probabilities[sample.guessed]
    return np.ascontiguousarray(labels.T)
