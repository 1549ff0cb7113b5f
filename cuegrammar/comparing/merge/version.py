"""One version of a file, as items that can be found again in the other versions."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from cuegrammar.editing.outline import Entry, entries_of
from cuegrammar.evaluation.fingerprint import KEY as FINGERPRINT
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.syntax import fields
from cuegrammar.syntax.conditions import condition_value
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import Statement, content_of
from cuegrammar.syntax.printer import name_field


class Key(NamedTuple):
    """What makes an item the same item in another version."""

    name: Hashable
    repeat: int = 0  # how many of that name came before


class Item(NamedTuple):
    """A statement with its comments, or a comment line that stands alone. Texts have no line ends."""

    entry: Entry
    statement: Statement
    value: object  # what it says, whatever its spelling and the file's smoothing
    rule: Rule | None
    text: str
    above: tuple[str, ...]
    follows_blank: bool

    @property
    def learned(self) -> bool:
        return bool(self.rule and self.rule.learned)

    def __str__(self) -> str:
        text = " ".join(self.statement.fields) or self.text.strip()
        return f"{name_field(self.entry.act or '')} {text}" if self.entry.kind in ("rule", "test") else text


class Training(NamedTuple):
    """What a file says of the data that it last learned from. More data sorts later."""

    utterances: int = 0
    fingerprint: str = ""


class Version(NamedTuple):
    document: Document
    items: dict[Key, Item]  # in the file's order
    training: Training
    aliases: Aliases | None  # those still to be applied to its items' phrases


def versions_of(bases: Sequence[Document], ours: Document, theirs: Document) -> tuple[list[Version], Version, Version]:
    """If the aliases differ, so would the tokens of untouched lines; then phrases are read as they are spelled."""
    as_spelled = len({spellings_of(each.ruleset) for each in (*bases, ours, theirs)}) > 1

    def version_of(document: Document) -> Version:
        ruleset = document.ruleset
        training = Training(corpus_size(ruleset.meta.get("corpus", "")), ruleset.meta.get(FINGERPRINT, ""))
        if not as_spelled:
            return Version(document, _items(document, ruleset), training, None)
        items = _items(document, document.with_lines(_without_spellings(document)).ruleset)
        return Version(document, items, training, Aliases(ruleset.aliases, ruleset.ignored))

    return list(map(version_of, bases)), version_of(ours), version_of(theirs)


def spellings_of(ruleset: RuleSet) -> Hashable:
    return frozenset(ruleset.aliases), frozenset(ruleset.ignored)


def corpus_size(description: str) -> int:
    """The utterances that a learner's `meta corpus` counts; 0 if these are a user's words."""
    counted = re.match(r"([0-9][0-9,]{0,14}) labelled utterance", description)
    return int(counted[1].replace(",", "")) if counted else 0


def _without_spellings(document: Document) -> Iterator[str]:
    for line, statement in zip(document.lines, document.statements, strict=True):
        yield "#\n" if statement.kind in ("alias", "ignore") else line


def _items(document: Document, ruleset: RuleSet) -> dict[Key, Item]:
    """A live rule has the first key of its identity, wherever its `off` twins stand."""
    rules = {rule.line: rule for rule in ruleset.rules}
    tests = {test.line: test for test in ruleset.tests}
    repeats: Counter[Hashable] = Counter(rule.identity for rule in ruleset.live_rules)
    items: dict[Key, Item] = {}
    follows_blank = False
    for entry in entries_of(document):
        if entry.kind != "blank":
            statement, rule = document.statements[entry.line - 1], rules.get(entry.line)
            name, value = _name_and_value(entry, statement, rule or tests.get(entry.line), ruleset)
            key = Key(name)
            if not rule or rule.off:
                key = Key(name, repeats[name])
                repeats[name] += 1
            *above, text = map(content_of, document.lines[entry.first - 1 : entry.line])
            items[key] = Item(entry, statement, value, rule, text, tuple(above), follows_blank)
        follows_blank = entry.kind == "blank"
    return items


def _name_and_value(
    entry: Entry, statement: Statement, meaning: Rule | Example | None, ruleset: RuleSet
) -> tuple[Hashable, object]:
    kind, texts = entry.kind, statement.fields
    if isinstance(meaning, Rule):
        return meaning.identity, (meaning.count, meaning.total, meaning.weight) if meaning.learned else meaning
    if meaning:
        return meaning, meaning
    if kind in ("default", "order"):
        roles = condition_value(texts[2], None).names if len(texts) > 2 else None
        return (kind, roles), fields.names_value(texts[1])
    if kind in ("alias", "ignore"):
        spellings = tuple(map(fields.spelling_value, texts[1:]))
        return (kind, spellings[0] if kind == "alias" else frozenset(spellings)), frozenset(spellings)
    if kind == "meta":
        key = fields.name_value(texts[1])
        return (kind, key), ruleset.meta[key]
    if kind in ("strategy", "smoothing"):
        return kind, getattr(ruleset, kind)
    return (kind, entry.act, (statement.comment or "").rstrip() if kind == "comment" else ""), kind
