"""Prints changes to rules, and the utterances that they bear on."""

from collections.abc import Iterable, Sequence
from typing import Any

from corpora_adapters import Utterance
from cuegrammar import Change, Example, Impact, Rule, RuleSet
from cuegrammar.cli.console import counted, note, percent, show
from cuegrammar.notation import brief, did_you_mean, name_field, string_field, written

MOST_EXAMPLES = 3


def change_text(change: Change[Any]) -> str:
    """The kind, the act and the line; with both sides of whatever differs."""
    sides = [side for side in (change.old, change.new) if side is not None]
    acts = dict.fromkeys(name_field(side.act) for side in sides if not isinstance(side, str))
    parts = [change.kind.ljust(7), " -> ".join(acts), "  ->  ".join(dict.fromkeys(map(written, sides)))]
    return "  ".join(filter(None, parts))


def change_json(change: Change[Any]) -> dict[str, Any]:
    def side(subject: Rule | Example | str | None) -> object:
        if subject is None or isinstance(subject, str):
            return subject
        return {"act": subject.act, "text": written(subject), "line": subject.line}

    return {"kind": change.kind, "old": side(change.old), "new": side(change.new)}


def note_new_acts(before: RuleSet, after: RuleSet) -> None:
    """A new act may be a slip of the keyboard. One that has only been renamed is not new."""
    known = dict.fromkeys(before.acts)
    for act in after.acts if len(after.acts) > len(known) else ():
        if act not in known:
            guess = did_you_mean(act, known)
            note(f"{name_field(act)} is a new act" + (guess and f"; {guess}"))


def tally_text(impact: Impact) -> str:
    return f"fixes {len(impact.fixed):,}, breaks {len(impact.broken):,}"


def accuracy_text(before: float | None, after: float | None, utterances: int) -> str:
    """Of a corpus that has labels."""
    return f"accuracy {percent(before or 0)} -> {percent(after or 0)} on {counted(utterances, 'utterance')}"


def _place(utterance: Utterance) -> str:
    return ":".join(str(part) for part in (utterance.file, utterance.line) if part)


def utterance_text(row: Any) -> str:
    return "  ".join(filter(None, [_place(row.utterance), string_field(brief(row.utterance.text))]))


def varied(rows: Iterable[Any], most: int) -> list[Any]:
    """The first rows, passing over those that repeat an earlier one's text and label."""
    distinct: dict[tuple[str, str], Any] = {}
    for row in rows:
        distinct.setdefault((row.utterance.text, row.utterance.act), row)
        if len(distinct) == most:
            break
    return list(distinct.values())


def show_examples(impact: Impact, prefix: str) -> None:
    unlabelled = [(old, new) for old, new in impact.changed if old.utterance.act is None]
    for outcome, pairs in (("fixed", impact.fixed), ("broken", impact.broken), ("changed", unlabelled)):
        later = {id(old): new for old, new in pairs}
        for old in varied((old for old, _ in pairs), MOST_EXAMPLES):
            acts = (name_field(row.result.act or "(none)") for row in (old, later[id(old)]))
            show(f"{prefix}{outcome:<6}  {utterance_text(old)}  {' -> '.join(acts)}")


def examples_json(impact: Impact) -> dict[str, Any]:
    def listed(pairs: Sequence[Any]) -> list[dict[str, Any]]:
        return [
            {key: getattr(old.utterance, key) for key in ("file", "line", "text")}
            | {"gold": old.utterance.act, "old": old.result.act, "new": new.result.act}
            for old, new in pairs
        ]

    return {"fixed": listed(impact.fixed), "broken": listed(impact.broken), "changed": listed(impact.changed)}
