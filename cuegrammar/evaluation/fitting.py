"""Reads a corpus for a rule file, and stops or speaks up where the two do not fit and accuracy would suffer."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, Literal

from corpora_adapters import Corpus, Utterance, read
from corpora_adapters.advice import option
from cuegrammar.evaluation.remembered import remembered_options
from cuegrammar.evaluation.running import Run
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance as AnyUtterance
from cuegrammar.model.utterance import is_scored, respeller
from cuegrammar.runtime.context import fold_name
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.diagnostics import brief

CorpusSource = Corpus | str | os.PathLike[str] | Iterable[AnyUtterance] | Iterable[Mapping[str, object]]
"""A corpus from `read`; a path, a frame or dicts, as `read` takes them; or utterances."""

Purpose = Literal["tagging", "scoring", "learning"]

_MOST_NAMED = 8
_MOST_HELD_BACK = 10_000  # rows; past this, a source that can be read again is


def as_corpus(source: CorpusSource, **arguments: Any) -> Corpus:
    """The source as a corpus, with these further arguments of `read`."""
    if isinstance(source, list | tuple) and source and isinstance(source[0], str):
        raise CuegrammarError(
            "a list of strings is no corpus; read files with corpora_adapters.read, or tag texts with tag_dialogue"
        )
    return source.replace(**arguments) if isinstance(source, Corpus) else read(source, **arguments)


def standing_alone(rows: Iterable[Utterance]) -> Iterator[Utterance]:
    """The rows without their dialogues, so that learners give them no context."""
    for row in rows:
        row.dialogue = None
        yield row


class FittedCorpus:
    """A corpus as a rule file reads it: with the options that the file remembers, and its spelling of labels."""

    def __init__(self, source: CorpusSource, ruleset: RuleSet, run: Run, purpose: Purpose) -> None:
        arguments: dict[str, Any] = {"remembered": remembered_options(ruleset.meta)}
        if purpose != "tagging":
            arguments["need_labels"] = True
        if run.roles:
            arguments["roles"] = run.roles
        self._corpus = corpus = as_corpus(source, **arguments)
        self._ruleset, self._run, self._purpose = ruleset, run, purpose
        self.names, self.live, self.note = corpus.names, corpus.live, corpus.note

    def __iter__(self) -> Iterator[Utterance]:
        rows: Iterator[Utterance] = iter(self._corpus)
        if self._ruleset.roles and not self._run.ignore_roles:
            rows = self._noting_a_stranger(rows) if self.live else self._once_a_role_matches(rows)
        if self._run.independent and self._purpose == "learning":
            rows = standing_alone(rows)
        return self._in_the_rules_terms(rows)

    def _once_a_role_matches(self, rows: Iterator[Utterance]) -> Iterator[Utterance]:
        """All rows, but none until one is known to have a role that the rules ask for."""
        ruleset, roles = self._ruleset, self._ruleset.roles
        conditions = filter(None, (rule.condition("speaker") for rule in ruleset.live_rules))
        only_excluded = not (any(ruleset.defaults) or any(ruleset.orders)) and all(each.negated for each in conditions)
        held: list[Utterance] = []
        speakers: dict[str, None] = {}
        for number, row in enumerate(rows):
            if number < _MOST_HELD_BACK or not self._corpus.repeatable:
                held.append(row)
            if (role := row.role) and (fold_name(role) in roles or only_excluded):
                if fold_name(role) not in roles:
                    cure = f"{option('roles')} says who is who"
                    self.note(f"{brief(role)} counts as other than {_listed(sorted(roles))}; {cure}")
                return chain(held, rows) if len(held) > number else iter(self._corpus)
            if row.speaker:
                speakers[row.speaker] = None
        if held:
            raise CuegrammarError(f"{self.names[0]}: {role_advice(roles, list(speakers))}")
        return iter(())

    def _noting_a_stranger(self, rows: Iterator[Utterance]) -> Iterator[Utterance]:
        """A pipe cannot wait for a role to turn up, so its first row has to do."""
        for row in islice(rows, 1):
            if fold_name(row.role or "") not in self._ruleset.roles:
                self.note(role_advice(self._ruleset.roles, [row.speaker] if row.speaker else []))
            yield row
        yield from rows

    def _in_the_rules_terms(self, rows: Iterator[Utterance]) -> Iterator[Utterance]:
        ruleset, known = self._ruleset, set(self._ruleset.acts)
        uses_context = any(map(ruleset.values_asked, ("after", "turn", "echo")))
        must_say_order = uses_context and not self._run.independent and self._purpose != "learning"
        respell = respeller(known)
        unknown: Counter[str] = Counter()
        respelled: dict[str, str] = {}
        for row in rows:
            if must_say_order and row.dialogue is None:
                must_say_order = False
                self.note(
                    f"the rules use context and {row.file or 'the corpus'} names no dialogues, so its rows are assumed "
                    f"to be one dialogue, in order. If they are unrelated, pass {option('independent', True)}"
                )
            if row.act is not None and row.act not in known:
                if (act := respell(row.act)) != row.act:
                    respelled[row.act] = row.act = act
                elif is_scored(row):
                    unknown[act] += 1
            yield row
        if respelled:
            changes = _listed(f"{old} as {new}" for old, new in respelled.items())
            self.note(f"labels read as the rules spell them: {changes}")
        if unknown and self._purpose == "scoring":  # to a learner, an unknown label is a new act
            labels = _listed(f"{label} ({count:,})" for label, count in unknown.most_common())
            cure = f"{option('labels', {'OLD': 'NEW'})} renames one"
            self.note(f"labels that the rules do not know count as wrong: {labels}. {cure}")


def role_advice(roles: set[str], speakers: Sequence[str]) -> str:
    """What to do when no speaker has a role that the rules ask for."""
    wanted = sorted(roles)
    example = option("roles", dict(zip(speakers[:2] or ["*"], wanted, strict=False)))
    found = f"the input has {_listed(speakers)}" if speakers else "the input names no speakers"
    return (
        f"the rules ask for the speaker roles {_listed(wanted)}, but {found}. "
        f"Say who is who, as in {example}, or pass {option('ignore_roles', True)}"
    )


def _listed(names: Iterable[str]) -> str:
    names = [brief(name) for name in names]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
