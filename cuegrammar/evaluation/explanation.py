"""Why one utterance gets its act."""

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from corpora_adapters.roles import Roles
from cuegrammar.compile.tables import acts_named, runnable
from cuegrammar.evaluation.contest import Contest
from cuegrammar.evaluation.evidence import Evidence, evidence_for, evidence_for_default
from cuegrammar.evaluation.fitting import FittedCorpus
from cuegrammar.evaluation.running import Run, tag_corpus
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.ranking import deciding_field, rank_key
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import respeller
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.context import echo_between
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import unknown_act_message
from cuegrammar.runtime.tokens import tokenise
from cuegrammar.syntax.document import Document

# By the field of the rank key in which a rule first falls behind the winner.
_REASONS = {
    "scored": "the winner is pinned",
    "priority": "lower priority",
    "weight": "lower weight",
    "cascade_tokens": "fewer tokens, and the cascade tries longer phrases first",
    "lacks_after": "no after= condition, which the cascade tries first",
    "place": "its act is later in the order line",
    "predictivity": "lower predictivity",
    "counted": "equal predictivity, and a line with no count goes first",
    "support": "equal predictivity, lower count",
    "tokens": "otherwise equal, fewer tokens",
    "anchors": "otherwise equal, fewer anchors",
    "condition_count": "otherwise equal, fewer conditions",
    "act": "a tie; the last resort is the act's name",
    "pattern": "a tie; the last resort is the order of phrases",
    "conditions": "a tie; the last resort is the order of conditions",
}


class RunnerUp(NamedTuple):
    rule: Rule
    reason: str  # why it lost, in words


class Votes(NamedTuple):
    act: str
    total: float  # the sum of the rules' weights, as they are written
    rules: tuple[Rule, ...]  # heaviest first


@attrs.frozen(kw_only=True)
class Explanation:
    """All that `explain` shows."""

    result: Result
    tokens: tuple[str, ...]
    """As rules see them, after `alias` and `ignore` lines."""
    ignored: tuple[str, ...]
    """The tokens that `ignore` lines dropped."""
    context: Mapping[str, str | int | None]
    """What each condition saw: `speaker` (the role), `after`, `turn`, `words`, `end`, and `echo` where it is known
    or asked for. None is unknown."""
    winner: Rule | None
    """The rule on `result.line`; None for a default."""
    cues: tuple[Rule, ...]
    """The winner; in a vote, a rule for each of the few phrases that made the margin over the second act."""
    runners_up: tuple[RunnerUp, ...]
    """Where no vote decides: the other rules that match, best first."""
    votes: tuple[Votes, ...]
    """Where a vote decides: each act that got any, highest first."""
    unmet: tuple[Rule, ...]
    """The rules whose phrase occurs, but whose conditions do not hold."""
    evidence: Evidence | None
    """With a corpus: what the first cue matches there, or what falls to the same default."""


def explain(
    document: Document,
    text: str,
    corpus: FittedCorpus | None,
    run: Run,
    *,
    speaker: str | None = None,
    after: str | None = None,
    turn: str | None = None,
    previous: str | None = None,
) -> Explanation:
    ruleset = runnable(document, run.strategy)
    tracer = Tracer(ruleset, run.strategy, run.min_confidence)
    role, after = Roles(run.roles).of(speaker), None if after in (None, "") else _named_act(str(after), document)
    trace = tracer.trace(text, role, after, turn, previous)
    contest = tracer.contest(tracer.read(text, role, after, turn, previous))
    cues, evidence = contest.cues(), None
    if corpus is not None:
        rows = tag_corpus(tracer.tagger, corpus, run.independent)
        default = ruleset.default_for(role)
        evidence = evidence_for(cues[:1], ruleset, rows)[0] if cues else evidence_for_default(default, ruleset, rows)
    echo = echo_between(None if previous is None else tracer.read(previous).tokens, trace.tokens)
    return Explanation(
        result=trace.result,
        tokens=tuple(trace.tokens),
        ignored=_ignored(tokenise(text), ruleset),
        context={
            "speaker": role,
            "after": after,
            **({"echo": echo} if echo or ruleset.values_asked("echo") else {}),
            "turn": turn,
            "words": len(trace.tokens),
            "end": trace.ending,
        },
        winner=trace.winner.rule if trace.winner else None,
        cues=tuple(cues),
        runners_up=_runners_up(contest, tracer, role) if cues and not contest.is_vote else (),
        votes=tuple(Votes(act, total / 100, tuple(contest.rules_of(act))) for act, total in contest.standings()),
        unmet=tuple(match.rule for match in trace.unmet if match.rule.pattern.tokens),
        evidence=evidence,
    )


def _named_act(act: str, document: Document) -> str:
    """A slip in the preceding act would else give an explanation of some other case."""
    named = acts_named(document.ruleset)
    if (act := respeller(named)(act)) not in named:
        raise CuegrammarError(f"{document.name}: {unknown_act_message(act, named)}")
    return act


def _ignored(tokens: list[str], ruleset: RuleSet) -> tuple[str, ...]:
    kept = {at for start, end in Aliases(ruleset.aliases, ruleset.ignored).origins(tokens) for at in range(start, end)}
    return tuple(token for at, token in enumerate(tokens) if at not in kept)


def _runners_up(contest: Contest, tracer: Tracer, role: str | None) -> tuple[RunnerUp, ...]:
    key = rank_key(tracer.strategy, tracer.ruleset.order_for(role))
    winner, *others = contest.rules
    return tuple(RunnerUp(rule, _REASONS[deciding_field(key(winner), key(rule))]) for rule in others)
