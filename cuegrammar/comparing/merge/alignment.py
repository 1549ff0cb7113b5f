"""Brings three versions to common terms, so that one rule has one identity in all of them."""

from collections.abc import Iterator
from typing import NamedTuple

from cuegrammar.comparing.diff import rule_changes
from cuegrammar.editing.renaming import following_renames, renamed_acts
from cuegrammar.model.rule import Identity
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.document import Document


class Versions(NamedTuple):
    base: Document | None
    ours: Document
    theirs: Document


def usable(base: Document) -> Document | None:
    """What can be read of the ancestor. Git gives an empty one if there is none, and its own merges may conflict."""
    faulty = {error.line for error in base.errors}
    try:
        return base.with_lines(line for at, line in enumerate(base.lines, 1) if at not in faulty) if faulty else base
    except RuleFileError:
        return None


def with_common_names(versions: Versions) -> tuple[Versions, dict[str, str]]:
    """Apply each side's renames to the other two versions. Where they differ, ours stand, mapped to theirs."""
    base, ours, theirs = versions
    if base is None:
        return versions, {}
    mine, other = (renamed_acts(base.ruleset, side.ruleset) for side in (ours, theirs))
    disputed = {mine[act]: other[act] for act in mine if other.get(act, mine[act]) != mine[act]}
    disputed = {name: rival for name, rival in disputed.items() if name in ours.ruleset.declared}
    agreed = {act: name for act, name in {**other, **mine}.items() if other.get(act, name) == name or name in disputed}
    theirs = following_renames(theirs, {**agreed, **{rival: name for name, rival in disputed.items()}})
    return Versions(following_renames(base, agreed), following_renames(ours, agreed), theirs), disputed


def comparable_rulesets(versions: Versions) -> list[RuleSet | None]:
    """If the aliases differ, so would the tokens of untouched lines; then phrases are read as they are spelled."""
    if len({frozenset(each.ruleset.aliases) for each in versions if each}) == 1:
        return [each.ruleset if each else None for each in versions]
    return [each.with_lines(_without_aliases(each)).ruleset if each else None for each in versions]


def _without_aliases(document: Document) -> Iterator[str]:
    for line, statement in zip(document.lines, document.statements, strict=True):
        yield "#\n" if statement.kind == "alias" else line


def successors(base: RuleSet, side: RuleSet) -> dict[Identity, Identity]:
    """The new identity of each rule that a side has moved or given other conditions."""
    before, after = [{rule.identity for rule in each.live_rules} for each in (base, side)]
    gone = [rule for rule in base.live_rules if rule.identity not in after]
    come = [rule for rule in side.live_rules if rule.identity not in before] if gone else []
    changes = rule_changes(gone, come)
    return {change.old.identity: change.new.identity for change in changes if change.old and change.new}
