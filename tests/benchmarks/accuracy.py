"""How well learned rules tag, beside the peers. Run: make accuracy [ARGS="confidence few-labels maptask"]

The arguments are sections and corpora; with none of either kind, all are run. Every tagger learns from `train`, the
peers choose their settings on `dev`, and `test` is only scored.
"""

import dataclasses
import logging
import random
import re
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np
from matplotlib.figure import Figure

import cuegrammar
from cuegrammar.evaluation.scores import Scores
from cuegrammar.model.ruleset import STRATEGIES
from tests.benchmarks import churn, common
from tests.benchmarks.common import CORPUS_NAMES, IMAGES, dialogues_of, print_machine, print_table
from tests.benchmarks.peers import PEERS, LinearSvm, tuned

BUDGETS = {"max-predictivity": (10, 30, 100, 300), "vote": (30, 300, 3000)}
SAMPLES, STRETCH = 5, 20  # a small corpus is drawn this many times, in stretches of this many rows
SURE = 0.9

read_split = cache(common.read_split)


@cache
def learned(corpus, strategy, **options):
    return cuegrammar.learn(read_split(corpus, "train"), strategy=strategy, **options)


def small_samples(corpus, size):
    """Each stretch is a dialogue of its own."""
    dialogues = dialogues_of(read_split(corpus, "train"))
    stretches = [each[at : at + STRETCH] for each in dialogues for at in range(0, len(each) - STRETCH + 1, STRETCH)]
    for seed in range(SAMPLES):
        drawn = random.Random(seed).sample(stretches, size // STRETCH)
        yield [dataclasses.replace(row, dialogue=str(number)) for number, rows in enumerate(drawn) for row in rows]


def unpunctuated(rows):
    return [dataclasses.replace(row, text=re.sub(r"[^\w\s'’-]", "", row.text)) for row in rows]


def has_punctuation(rows):
    return any(row.text.endswith((".", "?")) for row in rows)


def uses_roles(corpus):
    return bool(learned(corpus, STRATEGIES[0]).ruleset.roles)


def peer_scores(model, rows):
    matrix, by_dialogue = Counter(), []
    for dialogue in dialogues_of(rows):
        pairs = [(row.act, tag) for row, tag in zip(dialogue, model.tag(dialogue), strict=True)]
        matrix.update(pairs)
        by_dialogue.append((sum(label == tag for label, tag in pairs), len(pairs)))
    return Scores(matrix, tuple(by_dialogue))


def points(share):
    return f"{100 * share:.1f}"


def size(count):
    return f"{count / 1e6:.1f} MB" if count >= 1e6 else f"{count / 1e3:.0f} kB"


def scores_row(name, score, test, rules, size_in_bytes):
    scores = score(test)
    interval = "-".join(map(points, scores.accuracy_interval))
    bare = points(score(unpunctuated(test)).accuracy) if has_punctuation(test) else ""
    return [name, points(scores.accuracy), interval, points(scores.macro_f1), bare, rules, size(size_in_bytes)]


def rules_row(name, rules, test):
    return scores_row(name, rules.evaluate, test, f"{len(rules.ruleset.rules):,}", len(rules.dumps().encode()))


HEADINGS = ["tagger", "accuracy", "95% interval", "macro-F", "unpunctuated", "rules", "file"]


def strategies(corpora):
    for corpus in corpora:
        test = read_split(corpus, "test")
        rows = [rules_row(strategy, learned(corpus, strategy), test) for strategy in STRATEGIES]
        rows += [rules_row(f"{each}, balanced", learned(corpus, each, balance=True), test) for each in BUDGETS]
        commonest = Counter(row.act for row in test).most_common(1)[0][1] / len(test)
        print_table(f"{CORPUS_NAMES[corpus]} (the commonest act has {points(commonest)})", HEADINGS, rows)


def peers(corpora):
    for corpus in corpora:
        train, dev, test = (read_split(corpus, split) for split in ("train", "dev", "test"))
        rows = []
        for peer in PEERS:
            with tempfile.TemporaryDirectory() as folder:
                model, setting = tuned(peer, train, dev, uses_roles(corpus), Path(folder))
                model.save(path := Path(folder) / "model")
                row = scores_row(
                    peer.name, lambda rows, model=model: peer_scores(model, rows), test, "", path.stat().st_size
                )
            rows.append([*row, ", ".join(f"{key}={value}" for key, value in setting.items())])
        print_table(f"{CORPUS_NAMES[corpus]}: the peers", [*HEADINGS, "chosen on dev"], rows)


def calibration(files, test):
    """Over all these files' tags: how many are sure, how many of those are right, and the calibration error.

    That is the gap between confidence and accuracy, averaged over ten bands of confidence. A default claims nothing,
    so it is left out.
    """
    tags = [each for rules in files for each in rules.tag(test) if each.result.source != "default"]
    claimed = np.array([each.result.confidence for each in tags])
    right = np.array([each.result.act == each.utterance.act for each in tags])
    sure = claimed >= SURE
    error = np.abs(np.bincount(np.minimum(claimed * 10, 9).astype(int), claimed - right)).sum() / len(tags)
    return [
        points(sure.sum() / len(files) / len(test)),
        points(right[sure].mean()) if sure.any() else "",
        points(error),
    ]


def confidence(corpora):
    rows = []
    for corpus in corpora:
        test = read_split(corpus, "test")
        for strategy in STRATEGIES:
            small = [cuegrammar.learn(sample, strategy=strategy) for sample in small_samples(corpus, 1_000)]
            figures = calibration([learned(corpus, strategy)], test) + calibration(small, test)
            rows.append([CORPUS_NAMES[corpus], strategy, *figures])
    headings = ["corpus", "strategy", "sure", "of those, right", "calibration error"]
    headings += ["from 1,000 rows: sure", "right", "error"]
    print_table(f"Tags with a confidence of {SURE} or more", headings, rows)


def few_labels(corpora):
    table = {}
    for corpus in corpora:
        dev, test = read_split(corpus, "dev"), read_split(corpus, "test")
        runs = []
        for sample in small_samples(corpus, 300):
            ours = [cuegrammar.learn(sample, strategy=each).evaluate(test).accuracy for each in STRATEGIES]
            svm = tuned(LinearSvm, sample, dev, uses_roles(corpus), None)[0]
            runs.append([*ours, peer_scores(svm, test).accuracy])
        table[CORPUS_NAMES[corpus]] = list(map(fmean, zip(*runs, strict=True)))
    table["mean"] = list(map(fmean, zip(*table.values(), strict=True)))
    rows = [[name, *map(points, figures)] for name, figures in table.items()]
    print_table(f"Accuracy from 300 rows (mean of {SAMPLES} samples)", ["corpus", *STRATEGIES, LinearSvm.name], rows)


def chart(corpora):
    """Draws accuracy against the number of rules."""
    figure = Figure(figsize=(3.2 * len(corpora), 3.6), layout="constrained")
    panels = figure.subplots(1, len(corpora), squeeze=False)[0]
    for corpus, axes in zip(corpora, panels, strict=True):
        train, dev, test = (read_split(corpus, split) for split in ("train", "dev", "test"))
        for strategy, budgets in BUDGETS.items():
            whole = learned(corpus, strategy)
            fewer = [most for most in budgets if most < len(whole.ruleset.rules)]
            files = [*(cuegrammar.learn(train, dev=dev, strategy=strategy, max_rules=most) for most in fewer), whole]
            accuracies = [100 * each.evaluate(test).accuracy for each in files]
            axes.plot([len(each.ruleset.rules) for each in files], accuracies, marker="o", label=strategy)
        axes.set(title=CORPUS_NAMES[corpus], xscale="log", xlabel="rules")
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("test accuracy (%)")
    panels[0].legend(frameon=False, loc="lower right")
    if len(corpora) == len(CORPUS_NAMES):
        figure.savefig(IMAGES / "accuracy-by-rules.png", dpi=100)


SECTIONS = {
    "strategies": strategies,
    "confidence": confidence,
    "few-labels": few_labels,
    "churn": churn.report,
    "peers": peers,
    "chart": chart,
}

if __name__ == "__main__":
    asked = sys.argv[1:]
    if unknown := set(asked) - {*SECTIONS, *CORPUS_NAMES}:
        sys.exit(f"unknown: {', '.join(unknown)}; choose from {', '.join([*SECTIONS, *CORPUS_NAMES])}")
    logging.disable(logging.WARNING)  # a small sample lacks some of the test labels, and each run would say so
    print_machine()
    for section in [name for name in SECTIONS if name in asked] or SECTIONS:
        SECTIONS[section]([name for name in CORPUS_NAMES if name in asked] or list(CORPUS_NAMES))
