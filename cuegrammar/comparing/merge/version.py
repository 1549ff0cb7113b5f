"""One version of a file, as items that can be found again in the other versions."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from cuegrammar.editing.outline import Entry, entries_of
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.syntax import fields
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import Statement, content_of

Key = tuple[Hashable, int]  # what the item is, and how many like it came before


class Item(NamedTuple):
    """A statement with its comments, or a comment line that stands alone. Texts have no line ends."""

    entry: Entry
    value: object  # what it says, whatever its spelling
    statement: Statement
    text: str
    above: tuple[str, ...]
    follows_blank: bool

    @property
    def rule(self) -> Rule | None:
        return self.value if isinstance(self.value, Rule) else None

    @property
    def learned(self) -> bool:
        return isinstance(self.value, Rule) and self.value.learned


def items_of(document: Document, ruleset: RuleSet) -> dict[Key, Item]:
    """The items in the file's order. A live rule has the first key of its identity, wherever `off` twins stand."""
    meanings: dict[int | None, Rule | Example] = {rule.line: rule for rule in ruleset.rules}
    meanings |= {test.line: test for test in ruleset.tests}
    switched_off = {rule.identity for rule in ruleset.rules if rule.off}
    seen: Counter[Hashable] = Counter(switched_off.intersection(rule.identity for rule in ruleset.live_rules))
    items: dict[Key, Item] = {}
    follows_blank = False
    for entry in entries_of(document):
        if entry.kind != "blank":
            statement, value = document.statements[entry.line - 1], meanings.get(entry.line)
            name, said = _name_and_value(entry, statement, value, ruleset)
            is_live = isinstance(value, Rule) and not value.off
            key = name, 0 if is_live else seen[name]
            if not is_live:
                seen[name] += 1
            *above, text = map(content_of, document.lines[entry.first - 1 : entry.line])
            items[key] = Item(entry, said, statement, text, tuple(above), follows_blank)
        follows_blank = entry.kind == "blank"
    return items


def _name_and_value(
    entry: Entry, statement: Statement, meaning: Rule | Example | None, ruleset: RuleSet
) -> tuple[Hashable, object]:
    kind, texts = entry.kind, statement.fields
    if meaning:
        return meaning.identity if isinstance(meaning, Rule) else meaning, meaning
    if kind in ("default", "order"):
        roles = fields.condition_value(texts[2], None).values if len(texts) > 2 else None
        return (kind, roles), fields.names_value(texts[1])
    if kind == "alias":
        first, *others = map(fields.spelling_value, texts[1:])
        return (kind, first), set(others)
    if kind == "meta":
        key = fields.name_value(texts[1])
        return (kind, key), ruleset.meta[key]
    if kind == "strategy":
        return kind, ruleset.strategy
    return (kind, entry.act, (statement.comment or "").rstrip() if kind == "comment" else ""), kind
