"""Each feature, through the command line and in Python, on a small input and on one ten times as large."""

import json
from collections import deque

import cuegrammar
from corpora_adapters import read
from cuegrammar.checking.lint import check
from cuegrammar.comparing.diff import diff
from cuegrammar.comparing.merge import merge
from cuegrammar.editing.formatting import format_document
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.evaluation.scores import score
from cuegrammar.refining.update import update
from tests.benchmarks.common import corpus_path, print_table
from tests.benchmarks.speed.clock import best_time, duration, run_process
from tests.paths import CUEGRAMMAR


def document(path):
    return cuegrammar.load(path).document


def tagged(rules, corpus):
    return tag_corpus(cuegrammar.load(rules).tagger(), read(corpus))


def jobs(shop, step):
    """On every `step`th line of Webb's rules and that share of Switchboard: arguments, and the same in Python."""
    short, out = shop.learned("max-predictivity")[0], shop.folder / "out.cues"
    corpus = shop.table(f"corpus{step}.csv", shop.train[: len(shop.train) // step])
    lines = shop.learned("webb")[0].read_text("utf-8").splitlines(keepends=True)
    lines = [line for at, line in enumerate(lines) if at % step == 0 or not line.startswith("  ")]
    base, ours, theirs = (shop.folder / f"{name}{step}.cues" for name in ("base", "ours", "theirs"))
    for path, edited in ((base, None), (ours, 0), (theirs, 1)):  # each side switches off one rule in a hundred
        switched = (
            "  off" + line[1:] if at % 100 == edited and line.startswith("  ") else line
            for at, line in enumerate(lines)
        )
        path.write_text("".join(switched), "utf-8")
    return {
        "load, and tag one (rules)": (
            ["explain", base, "do you"],
            lambda: cuegrammar.load(base).tagger().tag("do you"),
        ),
        "fmt (rules)": (["fmt", "--check", base], lambda: format_document(document(base))),
        "check (rules)": (["check", base], lambda: check(document(base))),
        "diff (rules)": (["diff", base, ours], lambda: diff(document(base), document(ours))),
        "merge (rules)": (["merge", base, ours, theirs], lambda: merge(*map(document, (base, ours, theirs)))),
        "tag (corpus)": (["tag", short, corpus], lambda: deque(tagged(short, corpus), maxlen=0)),
        "eval (corpus)": (["eval", short, corpus], lambda: score(tagged(short, corpus)).as_json()),
        "learn (corpus)": (["learn", corpus, "--force", "-o", out], lambda: cuegrammar.learn(read(corpus)).save(out)),
        "update (corpus)": (
            ["update", short, corpus, "--force", "-o", out],
            lambda: update(document(short), read(corpus)),
        ),
    }


def row_of(name, small, large):
    python = [best_time(function) for _, function in (small, large)]
    command = [run_process(*CUEGRAMMAR, *arguments).seconds for arguments, _ in (small, large)]
    return [
        name,
        *(
            cell
            for tenth, whole in (command, python)
            for cell in (duration(tenth), duration(whole), f"{whole / tenth:.1f}x")
        ),
    ]


HEADINGS = ["", "command, a tenth", "all", "ratio", "Python, a tenth", "all", "ratio"]


def commands(shop):
    small, large = jobs(shop, 10), jobs(shop, 1)
    print_table("Commands", HEADINGS, [row_of(name, small[name], large[name]) for name in small])


def text_formats(rows):
    def captions(comma):
        times = (f"{at // 3600:02}:{at // 60 % 60:02}:{at % 60:02}{comma}" for at in range(len(rows)))
        return (
            f"{at}\n{time}000 --> {time}900\n{row.speaker}: {row.text}\n"
            for at, (row, time) in enumerate(zip(rows, times, strict=True), 1)
        )

    return {
        "lines": (row.text for row in rows),
        "transcript": (f"{row.speaker}: {row.text}" for row in rows),
        "pipe": (f"{row.speaker}|{row.text}|{row.act}" for row in rows),
        "fasttext": (f"__label__{row.act} {row.text}" for row in rows),
        "json": [json.dumps({"messages": [{"role": row.speaker, "content": row.text} for row in rows]})],
        "vtt": ["WEBVTT\n", *captions(".")],
        "srt": captions(","),
    }


def readers(shop):
    def job(path, name):
        return ["convert", path, "--format", name], lambda: deque(read(path, format=name, on_note=str), maxlen=0)

    sizes = []
    for rows in (shop.train[:10_000], shop.train[:100_000]):
        paths = {name: shop.table(f"{len(rows)}.{name}", rows) for name in ("csv", "jsonl", "xlsx")}
        for name, lines in text_formats(rows).items():
            paths[name] = shop.folder / f"{len(rows)}.{name}"
            paths[name].write_text("\n".join(lines) + "\n", "utf-8")
        sizes.append({name: job(path, name) for name, path in paths.items()})
    table = [row_of(name, *(size[name] for size in sizes)) for name in sizes[0]]
    for name, file in {"swda": "swda", "maptask": "maptask-nxt", "ami": "ami", "dailydialog": "dailydialog"}.items():
        arguments, function = job(corpus_path(f"native/{file}.zip"), name)
        table.append(
            [
                f"{file}.zip",
                "",
                duration(run_process(*CUEGRAMMAR, *arguments).seconds),
                "",
                "",
                duration(best_time(function)),
                "",
            ]
        )
    print_table("Readers, on 100,000 utterances or a whole corpus (`convert` also writes JSONL)", HEADINGS, table)
