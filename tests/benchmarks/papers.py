"""Our figures beside those of the two papers. Run: make papers [ARGS=webb|louwerse]"""

import sys
from collections import Counter
from statistics import fmean

import attrs

from corpora_adapters import read
from cuegrammar.evaluation.scores import Scores
from cuegrammar.learning.crossval import Validation
from cuegrammar.learning.settings import Settings
from tests.benchmarks.common import corpus_path, print_table

# Webb, Hepple and Wilks (2005): the thresholds, then the mean and the best run.
WEBB = [((2, 0.30), 69.48, 74.89), ((3, 0.30), 69.65, 74.95), ((3, 0.35), 69.65, 74.92), (None, 67.44, 70.31)]

# Louwerse and Crossley (2006): per cent of the corpus, precision, recall and F.
LOUWERSE = {
    "instruct": (14.38, 66, 54, 59),
    "explain": (6.56, 65, 18, 28),
    "check": (6.81, 58, 43, 49),
    "align": (8.46, 85, 13, 23),
    "query_yn": (6.50, 66, 75, 70),
    "query_w": (3.09, 54, 61, 57),
    "acknowledge": (24.18, 59, 95, 73),
    "reply_y": (11.33, 84, 61, 71),
    "reply_n": (4.75, 63, 93, 75),
    "reply_w": (2.52, 29, 74, 42),
    "clarify": (3.84, 18, 16, 17),
    "ready": (7.57, 50, 7, 12),
}


def webb():
    plan = Validation.plan(read(corpus_path("native/swda.zip")), Settings(preset="webb"), folds=10, test_size=4000)
    rows = []
    for thresholds, *theirs in WEBB:
        count, predictivity = thresholds or (None, None)
        settings = Settings(preset="webb", min_count=count, min_predictivity=predictivity, tune=not thresholds)
        folds = list(attrs.evolve(plan, settings=settings).run())
        count, predictivity = (
            fmean(float(each.chosen[key]) for each in folds) for key in ("min-count", "min-predictivity")
        )
        ours = [100 * fold.scores.accuracy for fold in folds]
        name = f"count {count:g}, {predictivity:.1%}" + ("" if thresholds else " (mean automatic choice)")
        rows.append([name, f"{fmean(ours):.2f}", f"{max(ours):.2f}", *theirs])
    print_table("Switchboard", ["thresholds", "our mean", "our best", "paper's mean", "paper's best"], rows)


def louwerse():
    plan = Validation.plan(read(corpus_path("native/maptask-nxt.zip")), Settings(preset="louwerse"), folds=2)
    halves = [fold.scores for fold in plan.run()]
    matrix = sum((Counter(half.matrix) for half in halves), Counter())
    both = Scores(matrix, halves[0].by_dialogue + halves[1].by_dialogue)
    rows = []
    for move, theirs in LOUWERSE.items():
        score = both.acts[move]
        ours = (score.support / both.utterances, score.precision, score.recall, score.f1)
        rows.append([move, *(f"{100 * our:.1f} ({their})" for our, their in zip(ours, theirs, strict=True))])
    print_table("Map Task, the paper's figure in brackets", ["move", "% of corpus", "precision", "recall", "F"], rows)
    for name in ("accuracy", "macro_precision", "macro_f1"):
        print(f"mean {name} of the two halves: {100 * fmean(getattr(half, name) for half in halves):.2f}")


if __name__ == "__main__":
    for paper in (louwerse, webb):
        if paper.__name__ in (sys.argv[1:] or [paper.__name__]):
            paper()
