"""Reads a corpus for a rule file, and stops or speaks up where the two do not fit and accuracy would suffer."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from corpora_adapters import Corpus, Utterance
from cuegrammar.cli.console import note, warn
from cuegrammar.cli.options import Reading, Running
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import is_scored, respeller
from cuegrammar.runtime.context import fold_name
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.diagnostics import brief

_MOST_NAMED = 8
_MOST_HELD_BACK = 10_000


class SuitedCorpus:
    """The corpus that a command runs rules over."""

    def __init__(
        self,
        sources: Sequence[str],
        ruleset: RuleSet,
        reading: Reading,
        running: Running,
        *,
        need_labels: bool = True,
        learning: bool = False,
    ) -> None:
        self._corpus = reading.corpus(sources, need_labels=need_labels)
        self._scoring = need_labels and not learning  # to a learner, an unknown label is a new act
        self._ruleset, self._running = ruleset, running
        self._can_read_again = "-" not in sources
        self.live = self._corpus.live

    def __iter__(self) -> Iterator[Utterance]:
        ruleset = self._ruleset
        rows: Iterator[Utterance] = iter(self._corpus)
        if (roles := ruleset.roles) and not self._running.ignore_roles:
            if self.live:
                rows = _warning_of_roles(rows, roles)
            else:
                rows = _once_a_role_matches(self._corpus, ruleset, self._can_read_again)
        if (ruleset.values_asked("after") or ruleset.values_asked("turn")) and not self._running.independent:
            rows = _noting_assumed_dialogues(rows)
        return _with_known_labels(rows, ruleset, scoring=self._scoring)


def _listed(names: Iterable[str]) -> str:
    names = [brief(name) for name in names]
    return ", ".join(names[:_MOST_NAMED]) + (
        f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    )


def _role_advice(roles: set[str], speakers: Sequence[str]) -> str:
    wanted = sorted(roles)
    pairs = [f"{speaker}={role}" for speaker, role in zip(speakers[:2] or ["*"], wanted, strict=False)]
    found = f"the input has {_listed(speakers)}" if speakers else "the input names no speakers"
    options = " ".join(f"--role {shlex.quote(pair)}" for pair in pairs)
    return (
        f"the rules ask for the speaker roles {_listed(wanted)}, but {found}. "
        f"Say who is who, as in {options}, or pass --ignore-roles"
    )


def _once_a_role_matches(corpus: Corpus, ruleset: RuleSet, can_read_again: bool) -> Iterator[Utterance]:
    """All rows, but none until one is known to have a role that the rules ask for."""
    roles = ruleset.roles
    named_positively = any(ruleset.defaults) or any(ruleset.orders)
    named_positively |= any(not each.negated for rule in ruleset.live_rules if (each := rule.condition("speaker")))
    rows = iter(corpus)
    held: list[Utterance] = []
    speakers: dict[str, None] = {}
    for number, row in enumerate(rows):
        if number < _MOST_HELD_BACK or not can_read_again:
            held.append(row)
        if row.role and (fold_name(row.role) in roles or not named_positively):
            if fold_name(row.role) not in roles:
                note(f"{brief(row.role)} counts as other than {_listed(sorted(roles))}; --role says who is who")
            return chain(held, rows) if len(held) > number else iter(corpus)
        if row.speaker:
            speakers[row.speaker] = None
    if held:
        raise CuegrammarError(f"{held[0].file}: {_role_advice(roles, list(speakers))}")
    return iter(())


def _warning_of_roles(rows: Iterator[Utterance], roles: set[str]) -> Iterator[Utterance]:
    for row in rows:
        if not row.role or fold_name(row.role) not in roles:
            warn(_role_advice(roles, [row.speaker] if row.speaker else []))
        yield row
        break
    yield from rows


def _noting_assumed_dialogues(rows: Iterator[Utterance]) -> Iterator[Utterance]:
    for row in rows:
        if row.dialogue is None:
            note(
                f"the rules use context and {row.file} names no dialogues, so its rows are assumed to be one "
                "dialogue, in order. If they are unrelated, pass --independent"
            )
        yield row
        if row.dialogue is None:
            break
    yield from rows


def _with_known_labels(rows: Iterator[Utterance], ruleset: RuleSet, scoring: bool) -> Iterator[Utterance]:
    known = set(ruleset.acts)
    respell = respeller(known)
    unknown: Counter[str] = Counter()
    respelled: dict[str, str] = {}
    for row in rows:
        if row.act is not None and row.act not in known:
            if (act := respell(row.act)) != row.act:
                respelled[row.act] = row.act = act
            elif is_scored(row):
                unknown[act] += 1
        yield row
    if respelled:
        note(f"labels read as the rules spell them: {_listed(f'{old} as {new}' for old, new in respelled.items())}")
    if unknown and scoring:
        labels = _listed(f"{label} ({count:,})" for label, count in unknown.most_common())
        warn(f"labels that the rules do not know count as wrong: {labels}. --label OLD=NEW renames one")
