"""Writes an update's changes into a file. Every other line keeps its bytes."""

from collections.abc import Mapping, Sequence

import attrs

from cuegrammar.comparing.diff import Change
from cuegrammar.editing.draft import Draft
from cuegrammar.editing.edits import finished
from cuegrammar.editing.lines import renumbered, with_fields
from cuegrammar.learning.opening_comment import opening_comment
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.refining.guard import applied
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import content_of
from cuegrammar.syntax.printer import rule_line, string_field


def rewritten(document: Document, changes: Sequence[Change[Rule]], meta: Mapping[str, str], smoothing: int) -> Document:
    draft, ruleset = Draft(document), document.ruleset
    for change in changes:
        _make(draft, change)
    for key, value in meta.items():
        _set(draft, ["meta", key], string_field(value))
    if smoothing != ruleset.smoothing:
        _set(draft, ["smoothing"], str(smoothing))
        for rule in ruleset.rules:  # a number that the user chose may happen to be the smoothed one
            if not rule.learned and attrs.evolve(rule, smoothing=smoothing).learned:
                draft.replace(rule.line or 0, renumbered(document, attrs.evolve(rule, count=None, total=None)))
    _renew_opening_comment(draft, attrs.evolve(applied(ruleset, changes), smoothing=smoothing))
    return finished(draft)


def _make(draft: Draft, change: Change[Rule]) -> None:
    old, new, document = change.old, change.new, draft.document
    if old and new:
        draft.replace(old.line or 0, renumbered(document, attrs.evolve(new, line=old.line)))
    elif old:
        draft.drop(old.line or 0)
    elif new:
        draft.add_learned(new, rule_line(new))
        for act in after.values if (after := new.condition("after")) else ():
            if act not in document.ruleset.declared and act not in document.ruleset.defaults.values():
                draft.end_of(act)  # declares it


def _set(draft: Draft, opening: list[str], value: str) -> None:
    """Give the header line that opens with these fields another value, or add it after the `meta` lines."""
    last = 0
    for line, statement in enumerate(draft.document.statements, 1):
        if [field.strip('"') for field in statement.fields[: len(opening)]] == opening:
            draft.replace(line, with_fields(draft.document, line, [*statement.fields[: len(opening)], value]))
            return
        if statement.fields[:1] and statement.fields[0] in ("cues", "strategy", "meta"):
            last = line
    draft.insert_after(last, " ".join([*opening, value]))


def _renew_opening_comment(draft: Draft, ruleset: RuleSet) -> None:
    """If it stands as `learn` wrote it, it comes to explain what the file has gained."""
    old, new = ([f"# {line}" for line in opening_comment(each)] for each in (draft.document.ruleset, ruleset))
    lines = list(map(content_of, draft.document.lines)) if old != new else []
    if old[0] in lines and lines[(first := lines.index(old[0])) : first + len(old)] == old:
        for line in range(first + 1, first + len(old)):
            draft.replace(line)
        draft.replace(first + len(old), *new)
