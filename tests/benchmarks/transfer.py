"""Scores `builtin:en` on corpora that it was not learned from. Run: make transfer [ARGS=--leave-out]

Each figure is a recall, in percent, under the model-written label mappings of everyday.py.
"""

import re
import sys
from collections import Counter
from dataclasses import replace
from statistics import mean

import cuegrammar
from tests.benchmarks import everyday
from tests.benchmarks.common import print_table
from tests.benchmarks.english import relearned, without_learned

FEWEST_SCORED = 5  # utterances of an act


def recalls(rules, rows, independent=False):
    right, total = Counter(), Counter()
    for row, result in rules.tag(rows, independent=independent):
        if row.act:
            total[row.act] += 1
            right[row.act] += result.act == row.act or (row.act == "question" and result.act.startswith("ask_"))
    return {act: 100 * right[act] / count for act, count in total.items() if count >= FEWEST_SCORED}


def table_row(name, rules, rows):
    bare = [replace(row, text=re.sub(r"[.,?!]", " ", row.text)) for row in rows]
    has_context = rows[0].dialogue is not None
    by_act = recalls(rules, rows, not has_context)
    others = recalls(rules, bare, not has_context), recalls(rules, bare, independent=True)
    means = (f"{mean(each.values()):.1f}" for each in (by_act, *others))
    return [name, *means, ", ".join(f"{act} {recall:.0f}" for act, recall in sorted(by_act.items()))]


if __name__ == "__main__":
    english = cuegrammar.load("builtin:en")
    unseen = {"Switchboard, test": everyday.switchboard("test"), "DailyDialog, test": everyday.dailydialog("test")}
    table = [table_row(name, english, rows) for name, rows in unseen.items()]
    written = without_learned(english)
    table += [table_row(f"{name}, written lines only", written, rows) for name, rows in unseen.items()]
    for name in everyday.SOURCES if "--leave-out" in sys.argv else ():
        rules = relearned(english, [other for other in everyday.SOURCES if other != name])
        table.append(table_row(f"{name}, left out", rules, everyday.source(name)))
    print_table("Mean recall of builtin:en", ["Corpus", "As it is", "No marks", "No marks or context", "By act"], table)
