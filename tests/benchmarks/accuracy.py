"""Test accuracy beside the peers', and against the number of rules. Run: make accuracy [ARGS="maptask mrda"]

Every tagger learns from `train`; cuegrammar chooses its settings on `dev`; `test` is only scored.
"""

import dataclasses
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from matplotlib.figure import Figure

import cuegrammar
from cuegrammar.evaluation.scores import Scores
from cuegrammar.model.ruleset import STRATEGIES
from tests.benchmarks.common import CORPUS_NAMES, IMAGES, dialogues_of, print_machine, print_table, read_split
from tests.benchmarks.peers import PEERS

BUDGETS = {"max-predictivity": (10, 30, 100, 300, 1000), "vote": (30, 100, 300, 1000, 3000)}
HEADINGS = ["tagger", "accuracy", "95% interval", "macro-F", "rules", "file", "unpunctuated", "relearned", "no --dev"]


def unpunctuated(rows):
    return [dataclasses.replace(row, text=re.sub(r"[^\w\s'-]", "", row.text)) for row in rows]


def has_punctuation(rows):
    return any(row.text.endswith((".", "?")) for row in rows)


def with_roles(rows):
    """The role as the first word, so that a peer knows as much as the rules do."""
    return [dataclasses.replace(row, text=f"role_{row.speaker} {row.text}") for row in rows]


def scored(tag_dialogue, rows):
    confusions, dialogues = Counter(), []
    for dialogue in dialogues_of(rows):
        tags = tag_dialogue([(row.speaker, row.text) for row in dialogue])
        pairs = [(row.act, getattr(tag, "act", tag)) for row, tag in zip(dialogue, tags, strict=True)]
        confusions.update(pairs)
        dialogues.append((sum(label == tag for label, tag in pairs), len(pairs)))
    return Scores(confusions, tuple(dialogues))


def points(share):
    return f"{100 * share:.1f}"


def size(count):
    return f"{count / 1e6:.1f} MB" if count >= 1e6 else f"{count / 1e3:.0f} kB"


def figures(name, tag_dialogue, test, rules, size_in_bytes, relearned=None):
    scores, bare = scored(tag_dialogue, test), unpunctuated(test)
    without = [tag_dialogue, relearned] if has_punctuation(test) else [None, None]
    without = [points(scored(each, bare).accuracy) if each else "" for each in without]
    interval = "-".join(map(points, scores.interval()))
    return [name, points(scores.accuracy), interval, points(scores.macro("f1")), rules, size(size_in_bytes), *without]


def without_dev(train, test, strategy):
    rules = cuegrammar.learn(train, strategy=strategy)
    return f"{points(scored(rules.tagger().tag_dialogue, test).accuracy)} ({len(rules.ruleset.rules):,})"


def benchmark(corpus, axes):
    train, dev, test = (read_split(corpus, split) for split in ("train", "dev", "test"))
    rows = []
    for strategy in STRATEGIES:
        rules = cuegrammar.learn(train, dev=dev, strategy=strategy)
        plain = has_punctuation(test) and cuegrammar.learn(train, dev=dev, strategy=strategy, punctuation=False)
        count, text = len(rules.ruleset.rules), rules.dumps()
        relearned = plain and plain.tagger().tag_dialogue
        row = figures(strategy, rules.tagger().tag_dialogue, test, f"{count:,}", len(text.encode()), relearned)
        rows.append([*row, without_dev(train, test, strategy)])
        if strategy in BUDGETS:
            files = [
                cuegrammar.learn(train, dev=dev, strategy=strategy, max_rules=n) for n in BUDGETS[strategy] if n < count
            ]
            curve = [
                (len(each.ruleset.rules), 100 * scored(each.tagger().tag_dialogue, test).accuracy)
                for each in (*files, rules)
            ]
            axes.plot(*zip(*sorted(curve), strict=True), marker="o", label=strategy)
    if rules.ruleset.roles:
        train, test = with_roles(train), with_roles(test)
    for peer, style in zip(PEERS, (":", "-.", "--"), strict=True):
        with tempfile.TemporaryDirectory() as folder:
            model = peer(train, Path(folder))
            rows.append([*figures(peer.name, model.tag_dialogue, test, "", model.save().stat().st_size), ""])
        axes.axhline(float(rows[-1][1]), color="grey", linestyle=style, linewidth=1, label=peer.name)
    axes.set(title=CORPUS_NAMES[corpus], xscale="log", xlabel="rules")
    axes.spines[["top", "right"]].set_visible(False)
    majority = points(scored(lambda pairs: pairs, test).majority)
    print_table(f"{CORPUS_NAMES[corpus]} (majority {majority})", HEADINGS, rows)


if __name__ == "__main__":
    print_machine()
    corpora = sys.argv[1:] or list(CORPUS_NAMES)
    figure = Figure(figsize=(3.7 * len(corpora), 3.8), layout="constrained")
    panels = figure.subplots(1, len(corpora), squeeze=False)[0]
    for corpus, axes in zip(corpora, panels, strict=True):
        benchmark(corpus, axes)
    panels[0].set_ylabel("test accuracy (%)")
    panels[0].legend(frameon=False, loc="lower right")
    if not sys.argv[1:]:
        figure.savefig(IMAGES / "accuracy-by-rules.png", dpi=100)
