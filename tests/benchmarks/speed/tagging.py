"""Tagging against fastText: in Python, in frames, through the command, and from a cold start."""

import dataclasses
import runpy
import sys
import time
from functools import partial

import pandas as pd
import polars as pl

import cuegrammar
from corpora_adapters import read
from cuegrammar.integrations.frames import tag_frame
from tests.benchmarks.common import corpus_path, dialogues_of, print_table
from tests.benchmarks.speed import with_fasttext
from tests.benchmarks.speed.clock import best_of, duration, run_process, timed
from tests.benchmarks.speed.with_fasttext import WORDS, FastText
from tests.benchmarks.speed.workshop import FASTTEXT
from tests.paths import CUEGRAMMAR

CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")
RANKED = ("max-predictivity", "cascade")


def whole(tagger, dialogues):
    for dialogue in dialogues:
        [(each.act, each.confidence, each.source, each.line) for each in tagger.tag_dialogue(dialogue)]


def live(tagger, dialogues):
    for dialogue in dialogues:
        session = tagger.session()
        for speaker, text in dialogue:
            result = session.tag(text, speaker)
            _ = result.act, result.confidence, result.source, result.line


def whole_by_fasttext(model, dialogues):
    for dialogue in dialogues:
        speakers, texts = zip(*dialogue, strict=True)
        model.tag(texts, speakers, [0] * len(texts), {})


def live_by_fasttext(model, dialogues):
    for dialogue in dialogues:
        previous = None
        for speaker, text in dialogue:
            model.tag_one(text, speaker, previous)
            previous = speaker


WAYS = {"whole dialogues": (whole, whole_by_fasttext), "live": (live, live_by_fasttext)}


def race(title, rows, fasttext, makers):
    """Prints a table, and gives each maker's worse ratio. Every round has a new tagger, whose making is not timed."""
    dialogues = [[(row.speaker, row.text) for row in dialogue] for dialogue in dialogues_of(rows)]
    table, worst = [], dict.fromkeys(makers, float("inf"))
    busy = partial(timed, clock=time.process_time)  # all use one thread, and this is less disturbed
    for way, (ours, theirs) in WAYS.items():
        timings = [lambda make=make, ours=ours: busy(ours, make(), dialogues) for make in makers.values()]
        peer, *own = best_of(7, partial(busy, theirs, fasttext, dialogues), *timings)
        table.append(
            [way, f"{len(rows) / peer:,.0f}", *(f"{len(rows) / each:,.0f} ({peer / each:.2f}x)" for each in own)]
        )
        worst = {name: min(worst[name], peer / each) for name, each in zip(makers, own, strict=True)}
    print_table(f"Utterances a second, every field read: {title}", ["", "fastText", *makers], table)
    return worst


def bundled(rules, path):
    """Makes taggers from a bundle, which is the engine's source uncompiled."""
    rules.bundle(path)
    module = runpy.run_path(str(path))
    return partial(module["Tagger"], module["TABLES"])


def race_in(shop, language, train, unseen, split):
    """Both sides learn the language first, or they would only be racing through unknown words."""
    table, model = shop.table(f"{language}.csv", train), shop.folder / f"{language}.bin"
    with_fasttext.learn(table, model, split)
    rules = cuegrammar.learn(read(table, on_note=str))
    makers = {"installed": rules.tagger, "bundle": bundled(rules, shop.folder / "tagger.py")}
    return race(language, unseen, FastText(model, split), makers)["installed"]


def tagging(shop):
    files = {name: cuegrammar.load(shop.learned(name)[0]) for name in (*RANKED, "vote")}
    makers = {name: rules.tagger for name, rules in files.items()}
    makers |= {f"{name}, bundle": bundled(rules, shop.folder / "tagger.py") for name, rules in files.items()}
    ratios = race("Switchboard", shop.unseen, FastText(shop.learned("fastText")[0]), makers)
    shop.at_least("Ranked strategies, whole dialogues and live, new tagger", min(map(ratios.get, RANKED)), 3.5, 6)
    shop.at_least("The same in a bundle, or uncompiled", min(ratios[f"{name}, bundle"] for name in RANKED), 2, 3)
    shop.at_least("Vote", ratios["vote"], 0.8, 2)

    def in_cyrillic(rows):
        return [dataclasses.replace(row, text=row.text.lower().translate(CYRILLIC).capitalize()) for row in rows]

    train, unseen = in_cyrillic(shop.train[:50_000]), in_cyrillic(shop.unseen)
    shop.at_least("Cyrillic", race_in(shop, "Switchboard in Cyrillic letters", train, unseen, WORDS), 1.5, 3)
    japanese = list(read(corpus_path("native/asdc-ja.zip"), on_note=str))
    half = len(japanese) // 2
    shop.at_least("Japanese", race_in(shop, "Japanese", japanese[:half], japanese[half:], list), 1, 2)


def tables(shop):
    rules_path, model_path = shop.learned("max-predictivity")[0], shop.learned("fastText")[0]
    rules, model = cuegrammar.load(rules_path), FastText(model_path)
    columns = {key: [getattr(row, key) for row in shop.train] for key in ("text", "speaker", "dialogue")}

    def by_fasttext(frame):
        acts, odds = map(list, zip(*model.tag(*(frame[key].to_list() for key in columns), {}), strict=True))
        if isinstance(frame, pd.DataFrame):
            return frame.assign(act=acts, confidence=odds)
        return frame.with_columns(pl.Series("act", acts), pl.Series("confidence", odds))

    times = {
        f"`tag_frame`, {name}": best_of(3, partial(timed, by_fasttext, frame), partial(timed, tag_frame, rules, frame))
        for name, frame in {"pandas": pd.DataFrame(columns), "Polars": pl.DataFrame(columns)}.items()
    }
    shop.at_least("`tag_frame`, pandas and Polars", min(peer / own for peer, own in times.values()), 2, 4)
    name = "`cuegrammar tag`, CSV to JSONL, whole process"
    peer, own = times[name] = best_of(
        3,
        lambda: run_process(*FASTTEXT, "tag", model_path, shop.train_path).seconds,
        lambda: run_process(*CUEGRAMMAR, "tag", rules_path, shop.train_path).seconds,
    )
    shop.at_least(name, peer / own, 2, 3)
    rows = [[name, duration(peer), duration(own), f"{peer / own:.2f}x"] for name, (peer, own) in times.items()]
    print_table(f"Tagging a table of {len(shop.train):,} rows", ["", "fastText", "cuegrammar", "ratio"], rows)


def starting(shop):
    rules, model = shop.learned("max-predictivity")[0], shop.learned("fastText")[0]
    bundle, quantised = shop.folder / "tagger.py", shop.folder / "fasttext.ftz"
    cuegrammar.load(rules).bundle(bundle)
    with_fasttext.quantise(model, quantised)
    load = "import sys, fasttext; fasttext.load_model(sys.argv[1]).predict([input()])"
    imports = "import sys; sys.path.append(sys.argv[1]); import tagger; tagger.tag(input())"
    starts = {
        "fastText": (model, [sys.executable, "-c", load, model]),
        "fastText, quantised": (quantised, [sys.executable, "-c", load, quantised]),
        "a bundle, imported": (bundle, [sys.executable, "-c", imports, shop.folder]),
        "a bundle, as a script": (bundle, [sys.executable, bundle]),
        "`cuegrammar tag`": (rules, [*CUEGRAMMAR, "tag", rules]),
        "the same, vote": (vote := shop.learned("vote")[0], [*CUEGRAMMAR, "tag", vote]),
    }
    runs = best_of(5, *(partial(run_process, *command, stdin=b"do you have a car\n") for _, command in starts.values()))
    rows = [
        [name, f"{path.stat().st_size / 1000:,.0f} kB", duration(run.seconds), f"{run.megabytes} MB"]
        for (name, (path, _)), run in zip(starts.items(), runs, strict=True)
    ]
    print_table("From a new process to the first tag", ["", "file", "time", "peak memory"], rows)
