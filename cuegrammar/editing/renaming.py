"""Renames acts everywhere, and recognises that another version of a file has done so."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from cuegrammar.editing.draft import Draft
from cuegrammar.editing.edits import finished
from cuegrammar.editing.lines import with_fields
from cuegrammar.editing.lookup import EditError, require_act
from cuegrammar.model.ruleset import RuleSet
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
        if statement.kind in ("act", "default", "order") or "AFTER" in statement.types:
            fields = _renamed_fields(statement, names)
            if fields != statement.fields:
                draft.replace(line, with_fields(document, line, fields))
    return finished(draft)


def _renamed_fields(statement: Statement, names: Mapping[str, str]) -> tuple[str, ...]:
    def renamed(listed: str) -> str:
        items = ((item, name_value(item)) for item in split_list(listed))
        return ",".join(name_field(names[name]) if name in names else item for item, name in items)

    fields = list(statement.fields)
    if "AFTER" in statement.types:
        at = statement.types.index("AFTER")
        operator, _, listed = fields[at].partition("=")
        fields[at] = f"{operator}={renamed(listed)}"
    else:
        fields[1] = renamed(fields[1])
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
