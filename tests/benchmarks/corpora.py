"""Builds the four benchmark tables from their public repositories. Run: make corpora"""

import csv
import re
import subprocess
import tempfile
from pathlib import Path

from python_calamine import CalamineWorkbook

from corpora_adapters.tables.cells import cell_text
from tests.paths import CORPORA

DURAN = {
    "swda": ("NathanDuran/Switchboard-Corpus", "2aec5da98f15808d578c83328b871907b9d31f05"),
    "maptask": ("NathanDuran/Maptask-Corpus", "7478ba45d1014090bef9fc8bb55705ec26e95ca3"),
    "mrda": ("NathanDuran/MRDA-Corpus", "58006b32d4e36ca518e365899924cd56035466a2"),
}
DURAN_SPLITS = {"train": "train", "dev": "val", "test": "test"}
MAP_TASK_ROLES = {"g": "giver", "f": "follower"}

TALKMOVES = ("SumnerLab/TalkMoves", "869b9406de268ebab0f1b9a3bccde0b416b97290")
# A letter for each workbook of Subset 1, in the order of their names with 2 before 10; - is unused.
LESSON_SPLITS = (
    "-d-tr---trrtrtrr-rrrtdtr---rrd-rrr-rrrrdrrrrrrt--rttr-r--r--drtrd-tr-dtr-r--r-drr-drt-td-tdrrttt"
    "d-r--rtrdr-r-d-r-t--t-rd-rtr-r----rrtrr--r-tr--dt-ddr--dr--rtrrrrrrrrr-rrrrr--trt-drt--rr--trrr"
)
SPLIT_LETTERS = {"train": "r", "dev": "d", "test": "t"}
# By the number that starts a label. The teachers' "marking" and "context" are read as none.
MOVES = {
    "student": {"1": "student_none", "2": "relate", "3": "ask", "4": "claim", "5": "evidence"},
    "teacher": {
        "1": "teacher_none",
        "2": "keep_together",
        "3": "get_to_relate",
        "4": "restating",
        "5": "revoicing",
        "6": "teacher_none",
        "7": "teacher_none",
        "8": "press_accuracy",
        "9": "press_reasoning",
    },
}


def checkout(repository, commit, folder):
    subprocess.run(["git", "clone", "-q", "--no-checkout", f"https://github.com/{repository}", folder], check=True)
    data = [f":(glob)*_data/{each}/*.txt" for each in ("metadata", *DURAN_SPLITS.values())]
    wanted = ["data/Subset 1"] if repository == TALKMOVES[0] else data
    subprocess.run(["git", "-C", folder, "checkout", "-q", commit, "--", *wanted], check=True)
    return Path(folder)


def duran_rows(data, split):
    for dialogue in sorted((data / "metadata" / f"{split}_split.txt").read_text("utf-8").split()):
        for line in (data / split / f"{dialogue}.txt").read_text("utf-8").splitlines():
            speaker, text, act = line.split("|")[:3]
            yield dialogue, MAP_TASK_ROLES.get(speaker, speaker), text, act


def lesson_rows(workbook, dialogue):
    """The role is that of the column which holds the label; the student's, where both do."""
    header, *rows = CalamineWorkbook.from_path(workbook).get_sheet_by_index(0, load_merged_cells=False).to_python()
    for row in rows:
        cells = dict(zip(header, map(cell_text, row), strict=True))
        text = " ".join(cells["Sentence"].split())
        role = "student" if cells["Student Tag"] else "teacher"
        if text and (act := MOVES[role].get(cells[f"{role.title()} Tag"][:1])):
            yield dialogue, role, text, act


def write_table(corpus, split, rows):
    path = CORPORA / "tables" / corpus / f"{split}.csv"
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = list(rows)
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, lineterminator="\n").writerows([("dialogue", "speaker", "text", "act"), *rows])
    print(f"{path}: {len(rows):,} utterances")


def main():
    for corpus, source in DURAN.items():
        with tempfile.TemporaryDirectory() as folder:
            data = checkout(*source, folder) / f"{corpus}_data"
            for split, their_name in DURAN_SPLITS.items():
                write_table(corpus, split, duran_rows(data, their_name))
    with tempfile.TemporaryDirectory() as folder:
        subset = checkout(*TALKMOVES, folder) / "data" / "Subset 1"
        workbooks = sorted(subset.iterdir(), key=lambda path: re.sub("[0-9]+", lambda run: run[0].zfill(3), path.name))
        lessons = 0
        for split, letter in SPLIT_LETTERS.items():
            rows = []
            for workbook, used_for in zip(workbooks, LESSON_SPLITS, strict=True):
                if used_for == letter:
                    lessons += 1
                    rows += lesson_rows(workbook, f"lesson-{lessons:03}")
            write_table("talkmoves", split, rows)


if __name__ == "__main__":
    main()
