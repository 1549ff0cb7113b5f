"""What the sections share: models and files, each made when it is first needed, and the figures that have targets."""

import sys
from functools import cache, cached_property

from corpora_adapters import write
from tests.benchmarks.common import print_table, read_split, split_path
from tests.benchmarks.speed import with_fasttext
from tests.benchmarks.speed.clock import run_process
from tests.paths import CUEGRAMMAR

FASTTEXT = [sys.executable, with_fasttext.__file__]
LEARNERS = {
    "max-predictivity": [],
    "cascade": ["--strategy=cascade"],
    "vote": ["--strategy=vote"],
    "webb": ["--preset=webb"],
}


class Workshop:
    def __init__(self, folder):
        self.folder = folder
        self.train_path = split_path("swda", "train")
        self.learned = cache(self.learn)
        self._targets = []

    @cached_property
    def train(self):
        return read_split("swda", "train")

    @cached_property
    def unseen(self):
        """Switchboard text that no tagger here has learned from."""
        return read_split("swda", "dev") + read_split("swda", "test")

    def learn(self, name):
        """A model of Switchboard by one of `LEARNERS` or by `fastText`, and what the whole process took."""
        if name == "fastText":
            path = self.folder / "fasttext.bin"
            return path, run_process(*FASTTEXT, "learn", self.train_path, path)
        path = self.folder / f"{name}.cues"
        path.unlink(missing_ok=True)
        return path, run_process(*CUEGRAMMAR, "learn", self.train_path, *LEARNERS[name], "-o", path)

    def webb_lines(self, step):
        """Every `step`th of the rules of Webb's preset."""
        lines = self.learned("webb")[0].read_text("utf-8").splitlines(keepends=True)
        return [line for at, line in enumerate(lines) if at % step == 0 or not line.startswith("  ")]

    def table(self, name, rows):
        """Save rows as CSV, JSONL or xlsx, as the name says."""
        path = self.folder / name
        with path.open("wb") as stream:
            keys = ("dialogue", "speaker", "text", "act")
            write(((row, {key: getattr(row, key) for key in keys}) for row in rows), path.suffix[1:], stream)
        return path

    def at_least(self, name, measured, must, aim):
        verdict = "aim met" if measured >= aim else "met" if measured >= must else "MISSED"
        self._targets.append([name, f"{must}x", f"{aim}x", f"{measured:.2f}x", verdict])

    def at_most(self, name, measured, must, aim=None):
        verdict = "aim met" if aim and measured <= aim else "met" if measured <= must else "MISSED"
        self._targets.append([name, f"≤ {must}", f"≤ {aim}" if aim else "", f"{measured:.2f}", verdict])

    def print_targets(self):
        if self._targets:
            title = "Targets (x is times as quick as fastText; where a row covers several figures, the worst)"
            print_table(title, ["", "must", "aim", "measured", ""], self._targets)
