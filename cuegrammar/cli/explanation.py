"""Prints the trace of a decision."""

from collections import Counter

from cuegrammar.cli.changes import utterance_text, varied
from cuegrammar.cli.console import counted, show
from cuegrammar.evaluation.evidence import Evidence
from cuegrammar.evaluation.reasons import why_lost
from cuegrammar.evaluation.trace import Match, Trace, Tracer
from cuegrammar.syntax.printer import name_field, rule_text, weight_field

_MOST_SHOWN, _MOST_UTTERANCES = 12, 6


def show_trace(trace: Trace, tracer: Tracer, file: str) -> None:
    def cited(match: Match) -> str:
        return f"{file}:{match.rule.line}  {name_field(match.rule.act)}  {rule_text(match.rule)}"

    result, winner = trace.result, trace.winner
    given = {"speaker": trace.role, "after": trace.after, "turn": trace.turn}
    context = [f"{key}={name_field(value)}" if value else f"{key} unknown" for key, value in given.items()]
    show(f"tokens   {' '.join(trace.tokens) or '(none)'}")
    show(f"context  {', '.join(context)}, words={len(trace.tokens)}, end={trace.ending}")
    show(f"act      {result.act or '(none)'}  (confidence {result.confidence:.3f}, {result.source})")
    if winner is None:
        show("winner   no rule decides, so the default applies")
    else:
        show(f"winner   {cited(winner)}")
    if winner and tracer.strategy == "vote" and not winner.rule.pinned:
        show("\nvotes")
        for act, total in trace.sums:
            show(f"  {weight_field(total)}  {name_field(act)}")
            for match in (match for match in trace.matches if match.rule.act == act):
                show(f"      {cited(match)}")
    elif winner:
        lost = [
            f"{cited(match)}\n      {why_lost(match.rule, winner.rule, tracer.ruleset, tracer.strategy, trace.role)}"
            for match in trace.matches[1:]
        ]
        _show_list("runners-up, and why each lost", lost)
    unmet = [cited(match) for match in trace.unmet if match.rule.pattern.tokens]
    _show_list("the phrase occurs, but a condition does not hold", unmet)


def show_evidence(evidence: Evidence, trace: Trace) -> None:
    subject = f"line {trace.winner.rule.line} matches" if trace.winner else "this default decides"
    show(f"\n{subject} {counted(sum(map(len, evidence)), 'labelled utterance')}")
    for side, rows in zip(("for", "against"), evidence, strict=True):
        labels = Counter(row.utterance.act for row in rows).most_common(_MOST_UTTERANCES)
        shares = ", ".join(f"{name_field(act)} {count:,}" for act, count in labels)
        show(f"\n{side}: {len(rows):,}" + (f" ({shares})" if rows and side == "against" else ""))
        for row in varied(rows, _MOST_UTTERANCES):
            show(f"  {utterance_text(row)}  {name_field(row.utterance.act)}")


def _show_list(title: str, entries: list[str]) -> None:
    if entries:
        show(f"\n{title}")
    for entry in entries[:_MOST_SHOWN]:
        show(f"  {entry}")
    if len(entries) > _MOST_SHOWN:
        show(f"  and {len(entries) - _MOST_SHOWN:,} more")
