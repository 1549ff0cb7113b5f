"""Three-way merge by rule. The result is our file with their changes; our untouched lines keep their bytes."""

import attrs

from cuegrammar.comparing.merge.alignment import Versions, usable, with_common_names
from cuegrammar.comparing.merge.merger import Merger, conflict_lines
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.document import BYTE_ORDER_MARK, Document
from cuegrammar.syntax.parser import content_of, split_lines


@attrs.frozen
class Merged:
    text: str  # a valid file, unless there are conflicts: then it has git's markers
    conflicts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def merge(base: Document, ours: Document, theirs: Document) -> Merged:
    """Both sides must be valid. The base may come from `Document.recover`."""
    ours, theirs = ours.valid(), theirs.valid()
    if theirs.text in (base.text, ours.text):
        return Merged(ours.text)
    if ours.text == base.text:
        return Merged(theirs.text)
    versions, disputed_names = with_common_names(Versions(usable(base), ours, theirs))
    merger = Merger(versions, disputed_names)
    lines = merger.lines()
    conflicts = merger.conflicts or _mark_errors(lines := split_lines("".join(lines)), versions.ours)
    return Merged(BYTE_ORDER_MARK * ours.has_byte_order_mark + "".join(lines), tuple(conflicts), tuple(merger.notes))


def _mark_errors(lines: list[str], ours: Document) -> list[str]:
    """Changes that are valid apart may not be so together. Each line at fault becomes a conflict."""
    try:
        ours.with_lines(lines)
    except RuleFileError as refusal:
        errors = {error.line: error for error in refusal.diagnostics}
        own = set(map(content_of, ours.lines))
        for line, error in errors.items():
            sides = ([error.text], []) if error.text in own else ([], [error.text])
            lines[line - 1] = "".join(each + ours.line_end for each in conflict_lines(*sides))
        return [
            f"{' '.join(error.text.split())}: together with the other side, {error.message}"
            for error in errors.values()
        ]
    return []
