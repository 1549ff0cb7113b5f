"""What the benchmarks share: the corpora, the machine's description and Markdown tables."""

import os
import platform
import sys
from pathlib import Path

from corpora_adapters import read
from tests.paths import CORPORA, ROOT

IMAGES = ROOT / "docs" / "images"
CORPUS_NAMES = {"swda": "Switchboard", "maptask": "Map Task", "mrda": "MRDA", "talkmoves": "TalkMoves"}


def corpus_path(name):
    if not CORPORA.is_dir():
        sys.exit(
            f"this benchmark needs the real corpora, and {CORPORA} is no folder; see CUEGRAMMAR_CORPORA in the manual"
        )
    return CORPORA / name


def split_path(corpus, split):
    return corpus_path(f"tables/{corpus}/{split}.csv")


def read_split(corpus, split):
    return list(read(split_path(corpus, split)))


def dialogues_of(rows):
    dialogues = {}
    for row in rows:
        dialogues.setdefault(row.dialogue, []).append(row)
    return list(dialogues.values())


def print_table(title, headings, rows):
    print(f"\n## {title}\n")
    for row in [headings, ["---"] * len(headings), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def print_machine():
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    print(f"{model}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}")
