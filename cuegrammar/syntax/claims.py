"""Finds the `alias` line that already claims a token which a new spelling fits."""

from collections import defaultdict

from cuegrammar.runtime.aliases import runs_of, runs_overlap

_Claim = tuple[list[tuple[int, bool]], int]  # a spelling's runs, and its line


class Claims:
    """Spellings are filed by their letters without repeats, since only those with the same letters can overlap."""

    def __init__(self) -> None:
        self._first_lines: dict[str, int] = {}
        self._all: defaultdict[str, list[_Claim]] = defaultdict(list)
        self._growing: defaultdict[str, list[_Claim]] = defaultdict(list)

    def claim(self, spelling: str, line: int) -> int:
        """The line that owns the spelling's tokens: this one, unless there is a clash."""
        letters, runs = runs_of(spelling)
        grows = "+" in spelling
        for other_runs, other_line in (self._all if grows else self._growing).get(letters, ()):
            if other_line != line and runs_overlap(runs, other_runs):
                return other_line
        self._all[letters].append((runs, line))
        if grows:
            self._growing[letters].append((runs, line))
        return self._first_lines.setdefault(spelling, line)
