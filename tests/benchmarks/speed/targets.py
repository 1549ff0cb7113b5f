"""The figures that have targets, as ratios to a peer."""

import dataclasses
import random
import sys
from functools import partial

import cuegrammar
from corpora_adapters import read
from cuegrammar.model.ruleset import STRATEGIES
from tests.benchmarks.common import corpus_path, dialogues_of, print_table
from tests.benchmarks.peers import PEERS, Crf, FastText
from tests.benchmarks.speed.clock import duration, run_process, timed
from tests.benchmarks.speed.workshop import LEARNERS
from tests.paths import CUEGRAMMAR, GRAMMARS

PYTHON = sys.executable
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")


def learning(shop):
    fasttext, crf = shop.peer(FastText)[0], shop.peer(Crf)[0]
    rows = [[peer.name, duration(shop.peer(peer)[0]), "", ""] for peer in PEERS]
    for name in LEARNERS:
        run = shop.learned(name)[1]
        ratio = f"{run.seconds / crf:.3f}x the CRF's" if name == "vote" else f"{run.seconds / fasttext:.2f}x fastText's"
        rows.append([f"`learn`, {name}", duration(run.seconds), ratio, f"{run.megabytes} MB"])
    print_table(f"Learning from {len(shop.train):,} utterances", ["", "time", "ratio", "peak memory"], rows)


def whole(tagger, dialogues):
    return [tagger.tag_dialogue(dialogue) for dialogue in dialogues]


def every_field(tagger, dialogues):
    return [(each.act, each.confidence, each.line) for dialogue in dialogues for each in tagger.tag_dialogue(dialogue)]


def singly(tagger, dialogues):
    return [tagger.tag(text) for dialogue in dialogues for _, text in dialogue]


def live(tagger, dialogues):
    sessions = (tagger.session() for _ in dialogues)
    return [
        session.tag(text, who) for session, dialogue in zip(sessions, dialogues, strict=True) for who, text in dialogue
    ]


def tagging(shop):
    def pairs(rows, change=str):
        return [[(row.speaker, change(row.text)) for row in dialogue] for dialogue in dialogues_of(rows)]

    unseen, fasttext = pairs(shop.unseen), shop.peer(FastText)[1]
    files = {name: cuegrammar.load(shop.learned(name)[0]) for name in STRATEGIES}
    cases = [
        ("whole dialogues", unseen, whole, whole, False),
        ("the same, first pass of a new tagger", unseen, whole, whole, True),
        ("the same, reading confidence and line", unseen, every_field, whole, False),
        ("whole AMI meetings, new tagger", pairs(read(corpus_path("native/ami.zip"), on_note=str)), whole, whole, True),
        ("one live utterance", unseen, live, singly, False),
        ("one utterance, no context", unseen, singly, singly, False),
        ("curly apostrophes", pairs(shop.unseen, lambda text: text.replace("'", "’")), whole, whole, False),
        ("Cyrillic letters", pairs(shop.unseen, lambda text: text.translate(CYRILLIC)), whole, whole, False),
        ("Japanese", pairs(read(corpus_path("native/asdc-ja.zip"), on_note=str)), whole, whole, False),
    ]
    rows = []
    for name, dialogues, ours, theirs, anew in cases:
        count = sum(map(len, dialogues))
        taggers = {strategy: rules.tagger() for strategy, rules in files.items()}
        rounds = [  # taking turns, so that a passing disturbance falls on all alike
            [timed(theirs, fasttext, dialogues)[0]]
            + [timed(ours, files[each].tagger() if anew else taggers[each], dialogues)[0] for each in STRATEGIES]
            for _ in range(7 if count < 50_000 else 3)
        ]
        peer, *own = map(min, zip(*rounds, strict=True))
        rows.append([name, f"{count / peer:,.0f}", *(f"{count / each:,.0f} ({peer / each:.2f}x)" for each in own)])
    print_table("Utterances a second", ["", "fastText", *STRATEGIES], rows)
    count = sum(map(len, unseen))
    rates = [
        [peer.name, *(f"{count / timed(how, shop.peer(peer)[1], unseen)[0]:,.0f}" for how in (whole, singly))]
        for peer in PEERS[1:]
    ]
    print_table("The other peers", ["", "whole dialogues", "one utterance"], rates)


def starting(shop):
    rules, bundle = shop.learned("max-predictivity")[0], shop.folder / "tagger.py"
    run_process(*CUEGRAMMAR, "bundle", rules, "-o", bundle)
    start = partial(run_process, stdin=b"do you have a car\n", repeats=9)
    model = shop.peer(FastText)[1].save()
    fasttext = start(PYTHON, "-c", f"import fasttext; fasttext.load_model({str(model)!r}).predict([input()])").seconds
    imported = start(
        PYTHON, "-c", f"import sys; sys.path.append({str(shop.folder)!r}); import tagger; tagger.tag(input())"
    ).seconds
    script = start(PYTHON, "-I", "-S", bundle).seconds
    lark, tag = start(PYTHON, "-c", "import lark").seconds, start(*CUEGRAMMAR, "tag", rules).seconds
    rows = [
        ["import and load fastText", duration(fasttext), ""],
        ["import a bundle", duration(imported), f"{fasttext / imported:.1f}x faster"],
        ["run a bundle as a script", duration(script), f"{fasttext / script:.1f}x faster"],
        ['`python -c "import lark"`', duration(lark), ""],
        ["`cuegrammar tag`", duration(tag), f"{tag / lark:.1f}x that"],
    ]
    print_table("From a new process to the first tag", ["", "time", "ratio"], rows)


def loading(shop):
    path = shop.learned("webb")[0]
    read_both = f"grammar, text = (open(each).read() for each in {str(GRAMMARS / 'cues.lark'), str(path)})"
    bare = run_process(PYTHON, "-c", f"import lark; {read_both}; lark.Lark(grammar, parser='lalr').parse(text)")
    rows = [["Lark's bare parse", duration(bare.seconds), "", f"{bare.megabytes} MB"]]
    for name, more in (("`load`", ""), ("`load` and `tagger`", ".tagger()")):
        run = run_process(PYTHON, "-c", f"import cuegrammar; cuegrammar.load({str(path)!r}){more}")
        rows.append([name, duration(run.seconds), f"{run.seconds / bare.seconds:.2f}x", f"{run.megabytes} MB"])
    print_table("Loading Webb's rules", ["", "time", "ratio", "peak memory"], rows)


def scaling(shop):
    """Ten copies of Switchboard. Each copy drops other words, so that they do not merely repeat."""
    chance = random.Random(0)

    def thinned(text):
        return " ".join(word for word in text.split() if chance.random() > 0.05)

    rows = (
        dataclasses.replace(row, text=thinned(row.text), dialogue=f"{n}-{row.dialogue}")
        for n in range(10)
        for row in shop.train
    )
    sizes, rules = (
        (shop.table("once.csv", shop.train), shop.table("tenfold.csv", rows)),
        shop.learned("max-predictivity")[0],
    )
    table = []
    for name, arguments in {
        "learn": ["learn", "--force", "-o", shop.folder / "scaled.cues"],
        "learn --strategy vote": ["learn", "--strategy=vote", "--force", "-o", shop.folder / "scaled.cues"],
        "tag": ["tag", rules],
        "eval": ["eval", rules],
    }.items():
        small, large = (run_process(*CUEGRAMMAR, *arguments, corpus) for corpus in sizes)
        runs = (f"{duration(run.seconds)}, {run.megabytes} MB" for run in (small, large))
        table.append([f"`{name}`", *runs, f"{large.seconds / small.seconds:.1f}x"])
    print_table("Ten times the corpus", ["", f"{len(shop.train):,}", f"{10 * len(shop.train):,}", "ratio"], table)
