"""The public rules object: a facade over the lossless document."""

import os
from collections.abc import Mapping

from cuegrammar.compile.tables import compile_tagger, runnable
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.runtime.tagger import Tagger
from cuegrammar.syntax.document import UNNAMED, Document
from cuegrammar.syntax.files import read_text, write_text


class Rules:
    """A rule file. Get one from `load`, `loads` or `learn`.

    The edit verbs change it in place, or raise and leave it as it was. They take an act and a rule as it is written,
    numbers aside, or a rule from `find`. They import their code when called, so that tagging starts without it.
    """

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

    def find(self, phrase: str = "", act: str | None = None) -> list[Rule]:
        """The rules, `off` lines too, whose pattern holds these words."""
        from cuegrammar.editing.lookup import find

        return find(self.document, phrase, act)

    def add(self, act: str, line: str) -> None:
        """Add a rule or `test` line, written as in the file. It replaces a learned or `off` line with its identity."""
        from cuegrammar.editing.edits import add

        self._source = add(self.document, act, line)

    def add_test(
        self, act: str, text: str, speaker: str | None = None, after: str | None = None, turn: str | None = None
    ) -> None:
        """Add a `test` line: this utterance should get this act."""
        from cuegrammar.editing.edits import add_test

        self._source = add_test(self.document, Example(act, text, speaker, after, turn))

    def remove(self, act: str | Rule, rule: str | None = None) -> None:
        """Delete a line with its comments. A learned line is switched off instead."""
        from cuegrammar.editing.edits import remove

        self._source = remove(self.document, self._target(act, rule))

    def switch_off(self, act: str | Rule, rule: str | None = None) -> None:
        """Keep a rule from firing, and learners from adding its phrase to its act again."""
        from cuegrammar.editing.edits import switch_off

        self._source = switch_off(self.document, self._target(act, rule))

    def switch_on(self, act: str | Rule, rule: str | None = None) -> None:
        """Let an `off` line fire again."""
        from cuegrammar.editing.edits import switch_on

        self._source = switch_on(self.document, self._target(act, rule))

    def pin(self, act: str | Rule, rule: str | None = None, *, priority: int | None = None) -> None:
        """Drop a rule's numbers, so that it beats every scored rule."""
        from cuegrammar.editing.edits import pin

        self._source = pin(self.document, self._target(act, rule), priority)

    def set(
        self,
        act: str | Rule,
        rule: str | None = None,
        *,
        predictivity: float | None = None,
        weight: float | None = None,
        conditions: str | None = None,
    ) -> None:
        """Set what is given and keep the rest. `conditions`, written as in the file, replaces all of them."""
        from cuegrammar.editing.edits import change

        self._source = change(self.document, self._target(act, rule), predictivity, weight, conditions)

    def move(self, act: str | Rule, rule: str | None = None, *, to: str) -> None:
        """Move a line and its comments to another act. A learned line leaves an `off` line behind."""
        from cuegrammar.editing.edits import move

        self._source = move(self.document, self._target(act, rule), to)

    def rename_act(self, old: str, new: str) -> None:
        """Rename an act everywhere."""
        from cuegrammar.editing.renaming import rename_act

        self._source = rename_act(self.document, old, new)

    def _target(self, act: str | Rule, rule: str | None) -> Rule:
        from cuegrammar.editing.lookup import current, locate

        if isinstance(act, Rule):
            return current(self.document, act)
        if rule is None:
            raise TypeError("name an act and one of its rules, or pass a rule from find()")
        return locate(self.document, act, rule)


def loads(text: str, name: str = UNNAMED) -> Rules:
    """Read a rule file's text, or raise `RuleFileError` with all its errors."""
    return Rules(Document.parse(text, name))


def load(source: str | os.PathLike[str]) -> Rules:
    """Read a path or `builtin:NAME`."""
    text, encoding = read_text(source)
    return Rules(Document.parse(text, os.fspath(source)), encoding)
