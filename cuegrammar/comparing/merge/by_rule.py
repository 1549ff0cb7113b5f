"""Merges valid files by rule.

The merge is made twice, with every conflict going our way and then theirs. Markers go around the lines in which the
two results differ, so keeping one side of them all gives a valid file that has nothing of the other's losing changes.
"""

from collections.abc import Mapping, Sequence

from cuegrammar.comparing.merge.by_text import Merged, with_differences_marked
from cuegrammar.comparing.merge.merger import Merger
from cuegrammar.comparing.merge.version import versions_of
from cuegrammar.comparing.renames import renamed_acts
from cuegrammar.editing.lookup import EditError
from cuegrammar.editing.renaming import with_acts_renamed
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import act_line


def merge_by_rule(ancestors: Sequence[Document], ours: Document, theirs: Document, marker_size: int) -> Merged:
    """`ancestors` are the readings of the base: none, one, or two if it holds conflicts.

    Raises `EditError` if the versions cannot be given the same names for their acts.
    """
    if len({frozenset(each.ruleset.acts) for each in ancestors}) > 1:
        raise EditError("the ancestor has a conflict over an act")
    acts = ancestors[0].ruleset.acts if ancestors else ()
    mine, other = (renamed_acts(ancestors[0].ruleset, side.ruleset) if ancestors else {} for side in (ours, theirs))

    def merger_with(names: Mapping[str, str]) -> Merger:
        bases = [_with_names(each, {}, names) for each in ancestors]
        sides = _with_names(ours, mine, names), _with_names(theirs, other, names)
        # A join switches off the weaker of two users' lines. Those of the base were seen by whoever joined the acts.
        seen = _off_lines(bases[0]) - _off_lines(ancestors[0]) if bases else 0
        if any(_off_lines(new) - _off_lines(old) > seen for old, new in zip((ours, theirs), sides, strict=True)):
            raise EditError("one side joined two acts in which the other has rival rules")
        return Merger(*versions_of(bases, *sides))

    our_names, their_names = _final_names(acts, mine, other), _final_names(acts, other, mine)
    for_ours = merger_with(our_names)
    for_theirs = for_ours if their_names == our_names else merger_with(their_names)
    disputed_acts = [act_line(our_names[act]) for act in acts if our_names[act] != their_names[act]]
    for _ in range(2):
        conflicts = (*disputed_acts, *for_ours.conflicts)
        try:
            our_way, notes = for_ours.result("ours")
            their_way = for_theirs.result("theirs")[0] if conflicts else our_way
        except RuleFileError as refusal:
            fault = refusal.diagnostics[0].message
            for merger in {for_ours, for_theirs}:
                merger.dispute_what_may_clash(fault)
            continue
        if our_way == their_way:
            return Merged(our_way, (), notes)
        return Merged(with_differences_marked(our_way, their_way, marker_size), conflicts, notes)
    return Merged(with_differences_marked(ours.text, theirs.text, marker_size), (f"together, {fault}",))


def _final_names(acts: Sequence[str], favoured: Mapping[str, str], other: Mapping[str, str]) -> dict[str, str]:
    """The name of each of the base's acts after both sides' renames."""
    names = {}
    for act in acts:
        first, then = (favoured, other) if act in favoured else (other, favoured)
        name = first.get(act, act)
        is_join = name not in first  # into an act that the other side may have renamed
        names[act] = then.get(name, name) if is_join else name
    return names


def _off_lines(document: Document) -> int:
    return sum(rule.off for rule in document.ruleset.rules)


def _with_names(document: Document, own: Mapping[str, str], final: Mapping[str, str]) -> Document:
    """A version that has made its `own` renames, with the final names instead."""
    names: dict[str, str] = {}
    for act, name in final.items():
        if names.setdefault(own.get(act, act), name) != name:
            raise EditError("one side joined two acts that the other keeps apart")
    renames = {act: name for act, name in names.items() if act != name}
    return with_acts_renamed(document, renames) if renames else document
