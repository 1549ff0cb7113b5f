"""Each command and reader, from the shell and from Python, on a small input and on one ten times as large."""

import json
from collections import deque
from functools import partial

from corpora_adapters import read
from cuegrammar import check, diff, load, merge
from tests.benchmarks.common import corpus_path, print_table
from tests.benchmarks.speed.clock import duration, run_process, timed
from tests.paths import CUEGRAMMAR

HEADINGS = ["", "command, small", "large", "Python, small", "large"]
SIZES = (5_000, 50_000)
drain = partial(deque, maxlen=0)


def print_timings(title, small, large):
    """Each job is a command's arguments, and the same in Python. Status 1 is a finding, not a failure."""
    rows = []
    for name in small:
        jobs = small[name], large[name]
        python = [timed(function) for _, function in jobs]  # first, since a command may change its file
        shell = [run_process(*CUEGRAMMAR, *arguments, statuses=(0, 1)).seconds for arguments, _ in jobs]
        rows.append([name, *map(duration, shell + python)])
    print_table(title, HEADINGS, rows)


def jobs_on_rules(shop, step):
    lines, out = shop.webb_lines(step), shop.folder / "out.py"
    base, ours, theirs = (shop.folder / f"{name}{step}.cues" for name in ("base", "ours", "theirs"))
    for path, edited in ((base, None), (ours, 0), (theirs, 1)):  # each side switches off one rule in a hundred
        switched = (
            "  off" + line[1:] if at % 100 == edited and line[:2] == "  " else line for at, line in enumerate(lines)
        )
        path.write_text("".join(switched), "utf-8")
    return {
        "explain": (["explain", base, "do you"], lambda: load(base).explain("do you")),
        "bundle": (["bundle", base, "-o", out], lambda: load(base).bundle(out)),
        "check": (["check", base], lambda: check(base)),
        "diff": (["diff", base, ours], lambda: diff(load(base), load(ours))),
        "merge": (
            ["merge", base, ours, theirs],
            lambda: merge(*(each.read_text("utf-8") for each in (base, ours, theirs))),
        ),
        "fmt": (["fmt", base], lambda: load(base).format()),
        "edit add": (["edit", "add", base, "sd", '"zebra"'], lambda: load(base).add("sd", '"zebra"')),
        "edit ignore": (["edit", "ignore", base, "um"], lambda: load(base).add_ignore("um")),
    }


def jobs_on_corpus(shop, size):
    rules, corpus = shop.learned("max-predictivity")[0], shop.table(f"corpus{size}.csv", shop.train[:size])
    page, out, rows = shop.folder / "page.html", shop.folder / "out.cues", read(corpus, on_note=str)
    return {
        "tag": (["tag", rules, corpus], lambda: drain(load(rules).tag(rows))),
        "eval": (["eval", rules, corpus], lambda: load(rules).evaluate(rows)),
        "eval --html": (["eval", rules, corpus, "--html", page], lambda: load(rules).evaluate(rows, html=True)),
        "summary": (["summary", rules, corpus], lambda: load(rules).summary(rows)),
        "summary --html": (["summary", rules, corpus, "--html", page], lambda: load(rules).summary(rows, html=True)),
        "check --corpus": (["check", rules, "--corpus", corpus], lambda: check(rules, rows)),
        "update": (["update", rules, corpus, "--force", "-o", out], lambda: load(rules).update(rows)),
    }


def commands(shop):
    print_timings("Commands on a hundredth and a tenth of Webb's rules", *(jobs_on_rules(shop, n) for n in (100, 10)))
    print_timings("Commands on {:,} and {:,} utterances".format(*SIZES), *(jobs_on_corpus(shop, n) for n in SIZES))


def text_files(rows):
    """The lines of each kind of file, by its name."""
    timed_rows = [(f"{at // 3600:02}:{at // 60 % 60:02}:{at % 60:02}", row) for at, row in enumerate(rows)]

    def captions(comma):
        for at, (time, row) in enumerate(timed_rows, 1):
            yield f"{at}\n{time}{comma}000 --> {time}{comma}900\n{row.speaker}: {row.text}\n"

    segments = [{"start": at, "end": at + 1, "text": row.text, "speaker": row.speaker} for at, row in enumerate(rows)]
    return {
        "lines.txt": (row.text for row in rows),
        "transcript.txt": (f"{row.speaker}: {row.text}" for row in rows),
        "meeting.txt": (f"Speaker {row.speaker}  {time}\n{row.text}\n" for time, row in timed_rows),
        "whatsapp.txt": (f"[09/03/2024, {time}] {row.speaker}: {row.text}" for time, row in timed_rows),
        "pipe.txt": (f"{row.speaker}|{row.text}|{row.act}" for row in rows),
        "fasttext.txt": (f"__label__{row.act} {row.text}" for row in rows),
        "chat.json": [json.dumps({"messages": [{"role": row.speaker, "content": row.text} for row in rows]})],
        "whisper.json": [json.dumps({"segments": segments})],
        "captions.vtt": ["WEBVTT\n", *captions(".")],
        "captions.srt": captions(","),
        "captions.sbv": (f"{time}.000,{time}.900\n{row.speaker}: {row.text}\n" for time, row in timed_rows),
    }


def reading(path):
    return ["convert", path], lambda: drain(read(path, on_note=str))


def jobs_of_readers(shop, size):
    rows = shop.train[:size]
    paths = {f"table.{kind}": shop.table(f"{size}.{kind}", rows) for kind in ("csv", "jsonl", "xlsx")}
    for name, lines in text_files(rows).items():
        paths[name] = shop.folder / f"{size}-{name}"
        paths[name].write_text("\n".join(lines) + "\n", "utf-8")
    return {name: reading(path) for name, path in paths.items()}


def readers(shop):
    title = "Readers on {:,} and {:,} utterances (`convert` also writes JSONL)".format(*SIZES)
    print_timings(title, *(jobs_of_readers(shop, size) for size in SIZES))
    rows = []
    for name in ("swda.zip", "maptask-nxt.zip", "ami.zip", "dailydialog.zip"):
        arguments, function = reading(corpus_path(f"native/{name}"))
        rows.append([name, duration(run_process(*CUEGRAMMAR, *arguments).seconds), duration(timed(function))])
    print_table("Whole corpora", ["", "command", "Python"], rows)
