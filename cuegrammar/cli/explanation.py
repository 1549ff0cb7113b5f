"""Prints why an utterance gets its act, and what rules and phrases match in a corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cuegrammar import Evidence, Explanation, Rule, Search, TaggedUtterance
from cuegrammar.cli.changes import utterance_text, varied
from cuegrammar.cli.console import counted, show
from cuegrammar.notation import name_field, written

_MOST_RULES = 12
_MOST_VOTED_ACTS, _MOST_VOTES = 3, 4
_MOST_ACTS, _MOST_UTTERANCES = 6, 6
_MOST_OF_A_PHRASE, _MOST_OF_A_RULE = 12, 3  # utterances, in a search


def show_explanation(explanation: Explanation, file: str, in_full: bool) -> None:
    result, winner = explanation.result, explanation.winner
    show(f"tokens   {' '.join(explanation.tokens) or '(none)'}")
    if explanation.ignored:
        show(f"ignored  {' '.join(explanation.ignored)}")
    context = (
        f"{key} unknown" if value is None else f"{key}={name_field(str(value))}"
        for key, value in explanation.context.items()
    )
    show(f"context  {', '.join(context)}")
    show(f"act      {result.act or '(none)'}  (confidence {result.confidence:.3f}, {result.source})")
    if explanation.votes:
        _show_votes(explanation, file, in_full)
    else:
        show(f"winner   {_cited(winner, file) if winner else 'no rule decides, so the default applies'}")
    lost = [f"{_cited(rule, file)}\n      {reason}" for rule, reason in explanation.runners_up]
    unmet = [_cited(rule, file) for rule in explanation.unmet]
    most = None if in_full else _MOST_VOTES if explanation.votes else _MOST_RULES
    for title, entries in (
        ("runners-up, and why each lost", lost),
        ("the phrase occurs, but a condition does not hold", unmet),
    ):
        if entries:
            show(f"\n{title}")
            _show_first(entries, most, "  ")
    if explanation.evidence:
        _show_evidence(explanation.evidence)


def _cited(rule: Rule, file: str) -> str:
    return f"{file}:{rule.line}  {name_field(rule.act)}  {written(rule)}"


def _show_first(entries: Sequence[str], most: int | None, indent: str) -> None:
    for entry in entries[:most]:
        show(indent + entry)
    if most and len(entries) > most:
        show(f"{indent}and {len(entries) - most:,} more")


def _show_votes(explanation: Explanation, file: str, in_full: bool) -> None:
    first, *others = votes = explanation.votes
    lead = (
        f"{first.total - others[0].total:+.2f} over {name_field(others[0].act)}"
        if others
        else "no other act has a vote"
    )
    show(f"margin   {lead}")
    for at, rule in enumerate(explanation.cues):
        show(f"{'' if at else 'made by':<9}{_cited(rule, file)}")
    show("\nvotes")
    for act, total, rules in votes if in_full else votes[:_MOST_VOTED_ACTS]:
        show(f"  {total:+.2f}  {name_field(act)}")
        _show_first([_cited(rule, file) for rule in rules], None if in_full else _MOST_VOTES, "      ")
    if not in_full and (len(votes) > _MOST_VOTED_ACTS or any(len(each.rules) > _MOST_VOTES for each in votes)):
        size = f"{counted(sum(len(each.rules) for each in votes), 'vote')} for {counted(len(votes), 'act')}"
        show(f"  --all lists the {size}")


def _show_evidence(evidence: Evidence) -> None:
    subject = f"line {evidence.rule.line} matches" if evidence.rule else "this default decides"
    supporting, opposing, unlabelled = evidence.supporting, evidence.opposing, evidence.unlabelled
    if supporting or opposing:
        show(f"\n{subject} {counted(len(supporting) + len(opposing), 'labelled utterance')}")
        labels = f" ({_tally(row.utterance.act for row in opposing)})" * bool(opposing)
        for title, rows in (
            (f"for: {len(supporting):,}", supporting),
            (f"against: {len(opposing):,}{labels}", opposing),
        ):
            show(f"\n{title}")
            for row in varied(rows, _MOST_UTTERANCES):
                show(f"  {utterance_text(row)}  {name_field(row.utterance.act)}")
    if unlabelled or not evidence.matched:
        show(f"\n{subject} {_matches_text(unlabelled, 'unlabelled utterance' if unlabelled else 'utterance')}")
        _show_tagged(unlabelled, _MOST_UTTERANCES)


def show_search(search: Search, file: str) -> None:
    if search.phrase:
        show(f"{written(search.phrase)} matches {_matches_text(search.matched)}")
        _show_tagged(search.matched, _MOST_OF_A_PHRASE)
        show("\nthe rules that hold its words" if search.rules else "\nno rule holds its words")
    for rule, matched in ((each.rule, each.matched) for each in search.rules if each.rule):
        show(f"{_cited(rule, file)}\n  matches {_matches_text(matched)}")
        _show_tagged(matched, _MOST_OF_A_RULE)


def _matches_text(rows: Sequence[TaggedUtterance], noun: str = "utterance") -> str:
    labels = [row.utterance.act for row in rows if row.utterance.act is not None]
    tagged = f", tagged {_tally(row.result.act for row in rows)}" * bool(rows)
    return counted(len(rows), noun) + tagged + f"; labelled {_tally(labels)}" * bool(labels)


def _tally(acts: Iterable[str | None]) -> str:
    counts = Counter(acts)
    listed = [f"{name_field(act or '(none)')} {count:,}" for act, count in counts.most_common(_MOST_ACTS)]
    return ", ".join(listed + ["..."] * (len(counts) > _MOST_ACTS))


def _show_tagged(rows: Sequence[TaggedUtterance], most: int) -> None:
    for row in varied(rows, most):
        show(f"  {utterance_text(row)}  {name_field(row.result.act or '(none)')}")
