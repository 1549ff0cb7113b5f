"""Three-way merge of rule files: by rule where the versions can be read, and otherwise as git merges text."""

from pathlib import Path

from cuegrammar.comparing.merge.by_rule import merge_by_rule
from cuegrammar.comparing.merge.by_text import Merged, both_sides_of, merge_by_text, with_differences_marked
from cuegrammar.editing.lookup import EditError
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.document import BYTE_ORDER_MARK, UNNAMED, Document
from cuegrammar.syntax.files import FileText, PathName, read_bytes, replacing

__all__ = ["Merged", "merge", "merge_files"]


def merge(base: str, ours: str, theirs: str, *, name: str | None = None, marker_size: int = 7) -> Merged:
    """Merge two texts that descend from `base`, which is empty if they have no ancestor. No text makes it raise.

    `name` opens each conflict and note. `marker_size` is the length of a conflict marker.
    """
    texts = [text.removeprefix(BYTE_ORDER_MARK) for text in (base, ours, theirs)]
    base_mark, our_mark, their_mark = (text.startswith(BYTE_ORDER_MARK) for text in (base, ours, theirs))
    merged = _merge(texts[0], texts[1], texts[2], marker_size)
    prefix = "" if name in (None, UNNAMED) else f"{name}: "
    return Merged(
        BYTE_ORDER_MARK * (their_mark if our_mark == base_mark else our_mark) + merged.text,
        tuple(prefix + conflict for conflict in merged.conflicts),
        tuple(prefix + note for note in merged.notes),
    )


def merge_files(
    base: PathName, ours: PathName, theirs: PathName, *, name: str | None = None, marker_size: int = 7
) -> Merged:
    """Merge three files into `ours`, as a merge driver of git does. Bytes that are not text pass through."""
    old, mine, other = map(_read, (base, ours, theirs))
    merged = merge(old.text, mine.text, other.text, name=name, marker_size=marker_size)
    encoding = other.encoding if mine.encoding == old.encoding else mine.encoding
    text = merged.text if encoding == "utf-8" else BYTE_ORDER_MARK + merged.text.removeprefix(BYTE_ORDER_MARK)
    try:
        data = text.encode(encoding)
    except UnicodeEncodeError:
        data = merged.text.encode(errors="surrogateescape")
    with replacing(ours) as stream:
        stream.write(data)
    return merged


def _read(path: PathName) -> FileText:
    import webencodings

    try:
        data = read_bytes(path)
    except RuleFileError:  # too large for a rule file, but not for git
        data = Path(path).read_bytes()
    encoding = webencodings.decode(data[:3], "utf-8")[1].name
    try:
        return FileText(data.decode(encoding), encoding)
    except UnicodeDecodeError:
        return FileText(data.decode(errors="surrogateescape"), "utf-8")


def _merge(base: str, ours: str, theirs: str, marker_size: int) -> Merged:
    if theirs in (base, ours):
        return Merged(ours)
    if ours == base:
        return Merged(theirs)
    try:
        mine = Document.parse(ours, "our side")
        other = Document.recover(theirs, "their side", mine).valid()
    except RuleFileError as refusal:
        return merge_by_text(base, ours, theirs, marker_size, _why_unread(refusal))
    try:
        # After a criss-cross, git's ancestor is itself a merge, and may hold conflicts: then it has two readings.
        readings = dict.fromkeys(both_sides_of(base)) if base.strip() else ()
        ancestors = [Document.recover(text, "the ancestor", mine).valid() for text in readings]
        return merge_by_rule(ancestors, mine, other, marker_size)
    except (RuleFileError, EditError) as refusal:
        reason = _why_unread(refusal) if isinstance(refusal, RuleFileError) else str(refusal)
    merged = merge_by_text(base, ours, theirs, marker_size, reason)
    if merged.conflicts or not Document.recover(merged.text, earlier=mine).errors:
        return merged
    return Merged(with_differences_marked(ours, theirs, marker_size), ("the two sides are not valid together",))


def _why_unread(refusal: RuleFileError) -> str:
    error = refusal.diagnostics[0]
    return f"{error.file} has an error on line {error.line}: {error.message}"
