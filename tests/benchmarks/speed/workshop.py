"""The models and files that the sections share. Each is made once, when it is first needed."""

from functools import cached_property

from corpora_adapters.writing import write
from tests.benchmarks.common import read_split, split_path
from tests.benchmarks.speed.clock import run_process, timed
from tests.paths import CUEGRAMMAR

LEARNERS = {
    "max-predictivity": [],
    "cascade": ["--strategy=cascade"],
    "vote": ["--strategy=vote"],
    "webb": ["--preset=webb"],
}


class Workshop:
    def __init__(self, folder):
        self.folder = folder
        self._learned, self._peers = {}, {}

    @cached_property
    def train(self):
        return read_split("swda", "train")

    @cached_property
    def unseen(self):
        """Switchboard text that no tagger here has learned from or been tuned on."""
        return read_split("swda", "dev") + read_split("swda", "test")

    def learned(self, name):
        """A rule file from `cuegrammar learn` on Switchboard, and what the command took."""
        path = self.folder / f"{name}.cues"
        if name not in self._learned:
            command = ["learn", split_path("swda", "train"), *LEARNERS[name], "--force", "-o", path]
            self._learned[name] = run_process(*CUEGRAMMAR, *command)
        return path, self._learned[name]

    def peer(self, kind):
        """The seconds that its training on Switchboard took, and the peer."""
        if kind not in self._peers:
            self._peers[kind] = timed(kind, self.train, self.folder)
        return self._peers[kind]

    def table(self, name, rows):
        """Save rows as CSV, JSONL or xlsx, as the name says."""
        path = self.folder / name
        with path.open("wb") as stream:
            records = (
                (row, {key: getattr(row, key) for key in ("dialogue", "speaker", "text", "act")}) for row in rows
            )
            write(records, path.suffix[1:], stream)
        return path
