"""Renames acts everywhere, and recognises that another version of a file has done so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from cuegrammar.editing.draft import Draft
from cuegrammar.editing.edits import finished
from cuegrammar.editing.lines import with_fields
from cuegrammar.editing.lookup import EditError, require_act
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.syntax.conditions import conditions_in
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.fields import name_value
from cuegrammar.syntax.parser import Statement, split_list
from cuegrammar.syntax.printer import name_field


def rename_act(document: Document, old: str, new: str) -> Document:
    """Rename an act in `act`, `default` and `order` lines and in `after=`. Counts stay, as they are still true."""
    acts = document.ruleset.acts
    if old != new and old in acts and new in acts:
        hint = "to join two acts, move the rules of one to the other"
        raise EditError(f"{document.name}: there is already an act {name_field(new)}", hint)
    renamed = _rename_acts(document, {old: new})
    if renamed.lines == document.lines:
        require_act(document, old)
    return renamed


def following_renames(document: Document, names: Mapping[str, str]) -> Document:
    """A version of a file with the renames of another version; as it is, if they would make two of its rules one."""
    try:
        return _rename_acts(document, names) if names else document
    except EditError:
        return document


def _rename_acts(document: Document, names: Mapping[str, str]) -> Document:
    draft = Draft(document)
    for line, statement in enumerate(document.statements, 1):
        if statement.kind in ("act", "default", "order") or "CONDITION" in statement.types:
            fields = _renamed_fields(statement, names)
            if fields != statement.fields:
                draft.replace(line, with_fields(document, line, fields))
    return finished(draft)


def _renamed_fields(statement: Statement, names: Mapping[str, str]) -> tuple[str, ...]:
    def renamed(items: Iterable[str]) -> tuple[str, ...]:
        return tuple(name_field(names[name]) if (name := name_value(item)) in names else item for item in items)

    fields = list(statement.fields)
    if statement.kind in ("act", "default", "order"):
        fields[1] = ",".join(renamed(split_list(fields[1])))
    for at, written in conditions_in(statement):
        if written.kind and written.kind.values == "act":
            fields[at] = str(written._replace(items=renamed(written.items)))
    return tuple(fields)


def renamed_acts(old: RuleSet, new: RuleSet) -> dict[str, str]:
    """For each act that is gone, the new act that has more than half of what marked it, if there is one."""
    gone, come = _marks(old, set(old.acts) - set(new.acts)), _marks(new, set(new.acts) - set(old.acts))
    heirs = {mark: act for act, marks in come.items() for mark in marks}
    names: dict[str, str] = {}
    for act, marks in gone.items():
        for heir, shared in Counter(heirs[mark] for mark in marks if mark in heirs).most_common(1):
            if 2 * shared > len(marks):
                names.setdefault(heir, act)
    return {act: heir for heir, act in names.items()}


def _marks(ruleset: RuleSet, acts: set[str]) -> dict[str, dict[object, None]]:
    """What marks each of these acts, its name aside: its phrases, tests and defaults, else the rules it precedes."""
    marks: dict[str, dict[object, None]] = defaultdict(dict)
    if not acts:
        return marks
    owned: list[tuple[str, object]] = [(rule.act, rule.pattern) for rule in ruleset.rules]
    owned += ((test.act, test.text) for test in ruleset.tests)
    owned += ((act, ("default", role)) for role, act in ruleset.defaults.items())
    for act, mark in owned:
        if act in acts:
            marks[act][mark] = None
    bare = acts - marks.keys()
    for rule in ruleset.rules:
        for act in bare.intersection(after.values) if bare and (after := rule.condition("after")) else ():
            marks[act]["before", rule.pattern] = None
    return marks
