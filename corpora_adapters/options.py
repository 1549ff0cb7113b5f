"""What the caller asked for, in the form that the readers use."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass


def folded(name: str) -> str:
    """The form in which labels and speakers are compared: without case, width or outer spaces."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


@dataclass(frozen=True, slots=True)
class Options:
    """The options of one `read`. The names in `missing`, `given` and the keys of `labels` and `roles` are folded."""

    format: str | None
    encoding: str
    columns: Mapping[str, str]
    missing: frozenset[str]
    labels: Mapping[str, str]
    roles: Mapping[str, str]
    given: frozenset[str]
    sentences: bool
    need_labels: bool
    note: Callable[[str], None]

    def is_label(self, cell: str) -> bool:
        """Whether a cell is filled, with something other than a word for "none"."""
        name = folded(cell)
        return bool(name) and name not in self.missing
