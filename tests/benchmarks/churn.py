"""How much `update` changes a file, and what that gains.

Run: python -m tests.benchmarks.churn [CORPUS...] [STRATEGY...]
"""

import dataclasses
import sys

import cuegrammar
from cuegrammar.model.ruleset import STRATEGIES
from tests.benchmarks.common import dialogues_of, print_table, read_split

CORPORA = ("maptask", "talkmoves", "mrda", "swda")
MOST_ROWS = 20_000  # of each training split, so that the whole takes minutes


def first_dialogues(rows, size):
    """The first dialogues, up to this many rows."""
    taken = []
    for dialogue in dialogues_of(rows):
        if len(taken) + len(dialogue) <= size:
            taken += dialogue
    return taken


def with_one_label_changed(rows):
    at = len(rows) // 2
    other = next(row.act for row in rows if row.act != rows[at].act)
    return [*rows[:at], dataclasses.replace(rows[at], act=other), *rows[at + 1 :]]


def updated(rules, rows, refit=False):
    """The updated rules, and the share of the old ones' number that was added or dropped."""
    after = cuegrammar.loads(rules.dumps())
    changes = after.update(rows, refit=refit).changes
    return after, sum(change.kind != "changed" for change in changes) / len(rules.ruleset.rules)


def measure(corpus, strategy):
    everything, test = first_dialogues(read_split(corpus, "train"), MOST_ROWS), read_split(corpus, "test")
    most, quarter = (first_dialogues(everything, len(everything) / times) for times in (1.05, 4))
    rules = cuegrammar.learn(most, strategy=strategy)
    is_quiet = all(updated(rules, most, refit)[0].dumps() == rules.dumps() for refit in (False, True))
    churn = [updated(rules, rows, refit)[1] for rows in (everything, with_one_label_changed(most)) for refit in (0, 1)]
    small = cuegrammar.learn(quarter, strategy=strategy)
    grown = [small, updated(small, everything, refit=True)[0], cuegrammar.learn(everything, strategy=strategy)]
    return [
        "no byte" if is_quiet else "CHANGED",
        *(f"{share:.1%}" for share in churn),
        *(f"{each.evaluate(test).accuracy:.1%}" for each in grown),
    ]


def report(corpora=CORPORA, strategies=STRATEGIES[:1]):
    headings = ["corpus", "strategy", "same data", "5% more", "with --refit", "one label", "with --refit"]
    headings += ["a quarter", "refitted to all", "all, afresh"]
    rows = [[corpus, strategy, *measure(corpus, strategy)] for corpus in corpora for strategy in strategies]
    print_table(
        f"Rules added or dropped by update, and test accuracy (up to {MOST_ROWS:,} training rows)", headings, rows
    )


if __name__ == "__main__":
    report(
        *(
            [name for name in names if name in sys.argv] or usual
            for names, usual in ((CORPORA, CORPORA), (STRATEGIES, STRATEGIES[:1]))
        )
    )
