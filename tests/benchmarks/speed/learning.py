"""Learning and improving rules. Each figure is of a whole process, with every core at its disposal."""

import dataclasses
import random

from tests.benchmarks.common import print_table, split_path
from tests.benchmarks.speed.clock import best_of, duration, run_process
from tests.benchmarks.speed.workshop import LEARNERS
from tests.paths import CUEGRAMMAR


def learning(shop):
    runs = {name: shop.learned(name)[1] for name in ("fastText", *LEARNERS)}
    raced = ("fastText", "max-predictivity")
    again = best_of(4, *(lambda name=name: shop.learn(name)[1] for name in raced))
    runs |= {name: min(runs[name], run) for name, run in zip(raced, again, strict=True)}
    tenth = shop.table("tenth.csv", shop.train[: len(shop.train) // 10])
    small = run_process(*CUEGRAMMAR, "learn", tenth, "--force", "-o", shop.folder / "tenth.cues")
    runs["max-predictivity, on a tenth"] = small
    peer, default = runs["fastText"].seconds, runs["max-predictivity"].seconds
    rows = [[name, duration(seconds), f"{seconds / peer:.2f}", f"{peak} MB"] for name, (seconds, peak) in runs.items()]
    print_table(f"Learning from {len(shop.train):,} utterances", ["", "time", "of fastText's", "peak memory"], rows)
    shop.at_most("`learn`, as a share of fastText's time", default / peer, 1, 0.5)
    shop.at_most("`learn` on a tenth, as a share of its time on all", small.seconds / default, 0.4, 0.15)


def suggesting(shop):
    default, many = shop.learned("max-predictivity")[0], shop.folder / "many.cues"
    many.write_text("".join(shop.webb_lines(10)), "utf-8")
    cases = {
        "the default rules, dev": (default, split_path("swda", "dev")),
        "the default rules, train": (default, shop.train_path),
        "vote's rules, dev": (shop.learned("vote")[0], split_path("swda", "dev")),
        "a tenth of Webb's rules, dev": (many, split_path("swda", "dev")),
    }
    times = {
        name: [run_process(*CUEGRAMMAR, command, *files).seconds for command in ("eval", "suggest")]
        for name, files in cases.items()
    }
    rows = [[name, *map(duration, pair), f"{pair[1] / pair[0]:.1f}"] for name, pair in times.items()]
    print_table("`suggest` against loading and `eval`", ["", "eval", "suggest", "ratio"], rows)
    shop.at_most("`suggest`, in times the cost of loading and `eval`", max(b / a for a, b in times.values()), 3)


def scaling(shop):
    """Copies of Switchboard. Each drops other words, so that they do not merely repeat."""
    chance, count = random.Random(0), 2_000_000

    def row_at(number):
        copy, at = divmod(number, len(shop.train))
        row = shop.train[at]
        text = " ".join([word for word in row.text.split() if chance.random() > 0.05])
        return dataclasses.replace(row, text=text, dialogue=f"{copy}-{row.dialogue}")

    corpus, rules = shop.table("large.csv", map(row_at, range(count))), shop.folder / "large.cues"
    commands = {"learn": ["--force", "-o", rules], "tag": [rules], "eval": [rules]}
    runs = {name: run_process(*CUEGRAMMAR, name, *arguments, corpus) for name, arguments in commands.items()}
    rows = [[f"`{name}`", duration(run.seconds), f"{run.megabytes} MB"] for name, run in runs.items()]
    print_table(f"{count:,} utterances", ["", "time", "peak memory"], rows)
    shop.at_most("`learn` on two million utterances, GB", runs["learn"].megabytes / 1024, 2.5)
