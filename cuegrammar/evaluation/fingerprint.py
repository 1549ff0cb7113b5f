"""Tells whether a corpus is one that a rule file was learned from, by one short `meta` line."""

from base64 import b64encode
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from hashlib import blake2b
from zlib import crc32

from cuegrammar.model.utterance import Utterance, is_scored

KEY = "fingerprint"
_DIGITS = 4  # in base 64; too few to recover a text from, enough to make a chance match rare
_SAMPLED_DIALOGUES = 16
_SHORTEST_DIALOGUE = 100  # characters; a shorter one may recur by chance, or be guessed


class Fingerprint:
    """A digest of all labelled rows, then the lowest digests of their dialogues, which are a random sample of them.

    Only the texts and which of them share a label count: not names of files, dialogues or acts, nor any order.
    """

    def __init__(self, rows: Iterable[Utterance] = ()) -> None:
        self._by_act: Counter[str | None] = Counter()
        self._by_dialogue: dict[Hashable, list[int]] = {}  # the sum of its texts' checksums, and of their lengths
        for row in rows:
            self.add(row)

    def add(self, row: Utterance) -> None:
        if is_scored(row):
            checksum = crc32(row.text.encode(errors="surrogatepass")) + 1
            self._by_act[row.act] += checksum
            key = (getattr(row, "file", None),) if row.dialogue is None else row.dialogue  # lone rows go by file
            sums = self._by_dialogue.get(key) or self._by_dialogue.setdefault(key, [0, 0])
            sums[0] += checksum
            sums[1] += len(row.text)

    def watch[Row: Utterance](self, rows: Iterable[Row]) -> Iterator[Row]:
        """Pass the rows on, adding each."""
        for row in rows:
            self.add(row)
            yield row

    def as_meta(self, earlier: Mapping[str, str] | None = None) -> dict[str, str]:
        """The line for a file that has learned from these rows, and perhaps `earlier` from others."""
        dialogues = {*self._dialogues().values(), *_read(earlier or {})[1]}
        return {KEY: f"{self._whole()}-{''.join(sorted(dialogues)[:_SAMPLED_DIALOGUES])}".rstrip("-")}

    def is_last_learned(self, meta: Mapping[str, str]) -> bool:
        """Whether these are the very rows and labels from which the file learned last."""
        return _read(meta)[0] == self._whole()

    def overlaps(self, meta: Mapping[str, str]) -> bool:
        """Whether the file learned from some of these dialogues. A small part of its corpus can go unnoticed."""
        return self.is_last_learned(meta) or not set(_read(meta)[1]).isdisjoint(self._dialogues().values())

    def surely_new(self, meta: Mapping[str, str]) -> set[Hashable]:
        """The dialogues that the file's sample would hold, had it learned from them, but does not."""
        sample = _read(meta)[1]
        bound = "" if not sample else max(sample) if len(sample) >= _SAMPLED_DIALOGUES else "~"
        return {key for key, digest in self._dialogues().items() if digest < bound and digest not in sample}

    @staticmethod
    def is_in(meta: Mapping[str, str]) -> bool:
        return KEY in meta

    def _whole(self) -> str:
        return _digest(sorted(self._by_act.values()))

    def _dialogues(self) -> dict[Hashable, str]:
        return {key: _digest(sums) for key, sums in self._by_dialogue.items() if sums[1] >= _SHORTEST_DIALOGUE}


def _digest(numbers: list[int]) -> str:
    return b64encode(blake2b(repr(numbers).encode()).digest()).decode()[:_DIGITS]


def _read(meta: Mapping[str, str]) -> tuple[str, list[str]]:
    whole, _, dialogues = meta.get(KEY, "").partition("-")
    return whole, [dialogues[at : at + _DIGITS] for at in range(0, len(dialogues), _DIGITS)]
