"""Renames and joins acts everywhere, and remembers it."""

from collections.abc import Mapping, Sequence

import attrs

from cuegrammar.editing.collisions import settle_collisions
from cuegrammar.editing.draft import Draft
from cuegrammar.editing.edits import finished
from cuegrammar.editing.formatting import format_document
from cuegrammar.editing.lines import renumbered, with_fields
from cuegrammar.editing.lookup import EditError, require_act
from cuegrammar.model.conditions import Condition
from cuegrammar.model.rule import Identity, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.runtime.context import fold_name
from cuegrammar.syntax.conditions import conditions_in
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.fields import name_value
from cuegrammar.syntax.parser import Statement, split_list
from cuegrammar.syntax.printer import lay_out, name_field, string_field

LABEL_PREFIX = "label:"  # `meta label:OLD NEW`: a corpus's label OLD is the act NEW


def rename_act(document: Document, old: str, new: str) -> Document:
    """Rename an act in `act`, `default` and `order` lines and in `after=`. If the new act exists, the two are joined.

    The file remembers it, so that a corpus's label `old` is read as `new`.
    """
    if not new:
        raise EditError("a name cannot be empty", "write the name of an act")
    renamed = with_acts_renamed(document, {old: new}) if old != new else document
    if renamed.lines == document.lines:
        require_act(document, old)
    # A label that is already read as another act was never this one's.
    is_mapped = fold_name(old) in map(fold_name, label_map(document.ruleset))
    draft = Draft(renamed)
    if old != new and not is_mapped and old in document.ruleset.acts:
        draft.add_setting("meta", lay_out("meta", ["meta", name_field(LABEL_PREFIX + old), string_field(new)]))
    # Learned lines are sorted by their conditions too, so a new name can move one.
    was_formatted = format_document(document) is document
    return format_document(finished(draft)) if was_formatted else finished(draft)


def label_map(ruleset: RuleSet) -> dict[str, str]:
    """The act that the file reads each of these labels as."""
    return {key.removeprefix(LABEL_PREFIX): act for key, act in ruleset.meta.items() if key.startswith(LABEL_PREFIX)}


def with_acts_renamed(document: Document, names: Mapping[str, str]) -> Document:
    """Make all these renames at once, joining acts that meet. No new label is remembered."""
    if document.ruleset.strategy == "vote":
        document = _with_votes_ready_to_join(document, names)
    joining = Draft(document)
    settle_collisions(joining, {rule: _renamed_identity(rule, names) for rule in document.ruleset.rules})
    return _renamed(finished(joining), names)


def _with_votes_ready_to_join(document: Document, names: Mapping[str, str]) -> Document:
    """Joined acts add their votes, and would count twice what speaks for both. So a learned line of any but the
    commonest keeps only the share of its weight that its predictivity gives to its own act."""
    learned = [rule for rule in document.ruleset.rules if rule.learned]
    commonest = {names.get(rule.act, rule.act): rule.act for rule in sorted(learned, key=lambda rule: rule.count or 0)}
    draft = Draft(document)
    for rule in learned:
        if rule.act != commonest[names.get(rule.act, rule.act)]:
            lighter = attrs.evolve(rule, weight=round((rule.weight or 0) * (rule.predictivity or 0)))
            draft.replace(rule.line or 0, renumbered(document, lighter))
    return finished(draft)


def _renamed_identity(rule: Rule, names: Mapping[str, str]) -> Identity:
    def renamed(condition: Condition) -> Condition:
        if condition.kind.values != "act":
            return condition
        return Condition.among(condition.key, (names.get(act, act) for act in condition.names), condition.negated)

    return Identity(names.get(rule.act, rule.act), rule.pattern, tuple(map(renamed, rule.conditions)))


def _renamed(document: Document, names: Mapping[str, str]) -> Document:
    draft, labels = Draft(document), label_map(document.ruleset)
    for line, statement in enumerate(document.statements, 1):
        fields = _renamed_fields(statement, names)
        if statement.kind == "meta" and (key := name_value(fields[1])).startswith(LABEL_PREFIX):
            label = key.removeprefix(LABEL_PREFIX)
            if names.get(labels[label]) == label:
                draft.drop(line)
            elif labels[label] in names:
                fields = (*fields[:2], string_field(names[labels[label]]))
        if fields != statement.fields:
            draft.replace(line, with_fields(document, line, fields))
    return finished(draft)


def _renamed_fields(statement: Statement, names: Mapping[str, str]) -> tuple[str, ...]:
    def renamed(items: Sequence[str]) -> tuple[str, ...]:
        """Acts that become one keep the first's place."""
        acts = list(map(name_value, items))
        if names.keys().isdisjoint(acts):
            return tuple(items)
        written: dict[str, str] = {}
        for act, item in zip(acts, items, strict=True):
            written.setdefault(names.get(act, act), name_field(names[act]) if act in names else item)
        return tuple(written.values())

    fields = list(statement.fields)
    if statement.kind in ("act", "default", "order"):
        fields[1] = ",".join(renamed(split_list(fields[1])))
    for at, written in conditions_in(statement):
        if written.kind and written.kind.values == "act":
            fields[at] = str(written._replace(items=renamed(written.items)))
    return tuple(fields)
