"""The public rules object: a facade over the lossless document."""

import os
from collections.abc import Mapping

from cuegrammar.compile.tables import compile_tagger, runnable
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.runtime.tagger import Tagger
from cuegrammar.syntax.document import UNNAMED, Document
from cuegrammar.syntax.files import read_text, write_text


class Rules:
    """A rule file. Get one from `load`, `loads` or `learn`."""

    def __init__(self, source: Document | str, encoding: str = "utf-8") -> None:
        self._source = source  # a learner's text is parsed only when more than saving is asked
        self._encoding = encoding

    @property
    def document(self) -> Document:
        if isinstance(self._source, str):
            self._source = Document.parse(self._source)
        return self._source

    @property
    def ruleset(self) -> RuleSet:
        """What the file means: its settings, rules and tests, as frozen data."""
        return self.document.ruleset

    def __repr__(self) -> str:
        ruleset = self.ruleset
        return f"<Rules: {len(ruleset.live_rules)} rules, {len(ruleset.acts)} acts, {ruleset.strategy}>"

    def dumps(self) -> str:
        """The file's exact text."""
        return self._source if isinstance(self._source, str) else self._source.text

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file atomically."""
        write_text(path, self.dumps(), self._encoding)

    def tagger(
        self, strategy: str | None = None, min_confidence: float = 0.0, roles: Mapping[str, str] | None = None
    ) -> Tagger:
        """Compile the rules as they are now. `roles` maps speakers' names to roles, with `*` for everyone else."""
        return compile_tagger(runnable(self.document, strategy), strategy, min_confidence, roles)


def loads(text: str, name: str = UNNAMED) -> Rules:
    """Read a rule file's text, or raise `RuleFileError` with all its errors."""
    return Rules(Document.parse(text, name))


def load(source: str | os.PathLike[str]) -> Rules:
    """Read a path or `builtin:NAME`."""
    text, encoding = read_text(source)
    return Rules(Document.parse(text, os.fspath(source)), encoding)
