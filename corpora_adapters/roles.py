"""What a speaker's role is, for corpora, taggers and bundles alike. Standard library only, Python 3.9 or later."""

from __future__ import annotations

from collections.abc import Mapping
from fnmatch import fnmatchcase
from unicodedata import normalize

EVERYONE = "*"


def folded(name: str) -> str:
    """The form in which a name that a user types is compared: without case, width or outer spaces."""
    return normalize("NFKC", name).strip().casefold()


class Roles:
    """Maps speakers to roles. In a name, `*` stands for any text; alone, it covers unnamed speakers too."""

    def __init__(self, roles: Mapping[str, str] | None = None) -> None:
        self.by_name = {folded(str(name)): str(role).strip() for name, role in (roles or {}).items()}
        patterns = [name for name in self.by_name if "*" in name]
        self._patterns = sorted(patterns, key=lambda pattern: pattern.count("*") - len(pattern))

    def entry_for(self, speaker: object) -> str | None:
        """The name that covers a speaker: their own, else the fitting pattern with the most other characters."""
        name = "" if speaker is None else folded(str(speaker))
        if name in self.by_name:
            return name
        for pattern in self._patterns:
            if fnmatchcase(name, pattern.replace("[", "[[]").replace("?", "[?]")):
                return pattern
        return None

    def of(self, speaker: object) -> str | None:
        """The role that the speaker is mapped to, or else their name."""
        entry = self.entry_for(speaker)
        mapped = None if entry is None else self.by_name[entry]
        return mapped or (None if speaker is None else str(speaker)) or None
