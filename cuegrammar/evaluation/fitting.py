"""Reads a corpus for a rule file, and stops or speaks up where the two do not fit and accuracy would suffer."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, Literal

from corpora_adapters import Batch, Corpus, Utterance, read
from corpora_adapters.advice import option
from cuegrammar.evaluation.remembered import remembered_options
from cuegrammar.evaluation.running import Run
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance as AnyUtterance
from cuegrammar.model.utterance import respeller
from cuegrammar.runtime.context import fold_name
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.diagnostics import brief

CorpusSource = Corpus | str | os.PathLike[str] | Iterable[AnyUtterance] | Iterable[Mapping[str, object]]
"""A corpus from `read`; a path, a frame or dicts, as `read` takes them; or utterances."""

Purpose = Literal["tagging", "comparing", "scoring", "learning"]  # only the last two need labels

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
        if purpose in ("scoring", "learning"):
            arguments["need_labels"] = True
        if run.roles:
            arguments["roles"] = run.roles
        self.corpus = corpus = as_corpus(source, **arguments)
        self._ruleset, self._run, self._purpose = ruleset, run, purpose
        self.names, self.live, self.note = corpus.names, corpus.live, corpus.note

    def __iter__(self) -> Iterator[Utterance]:
        rows = chain.from_iterable(self.batches())
        return standing_alone(rows) if self._run.independent and self._purpose == "learning" else rows

    def batches(self) -> Iterator[Batch]:
        batches = self.corpus.batches()
        if self._ruleset.roles and not self._run.ignore_roles:
            batches = self._noting_strangers(batches) if self.live else self._once_a_role_matches(batches)
        uses_context = any(map(self._ruleset.values_asked, ("after", "echo", "turn")))
        if uses_context and not self._run.independent and self._purpose != "learning":
            batches = self._noting_an_assumed_dialogue(batches)
        return self._with_known_labels(batches)

    def _once_a_role_matches(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        """All rows, but none until one is known to have a role that the rules ask for."""
        ruleset, asked = self._ruleset, self._ruleset.roles
        conditions = filter(None, (rule.condition("speaker") for rule in ruleset.live_rules))
        only_excluded = not (any(ruleset.defaults) or any(ruleset.orders)) and all(each.negated for each in conditions)
        held: list[Batch] = []
        speakers: dict[str | None, None] = {}
        rows, holds_all = 0, True
        for batch in batches:
            holds_all = rows < _MOST_HELD_BACK or not self.corpus.repeatable
            if holds_all:
                held.append(batch)
            rows += len(batch)
            roles = [role for role in dict.fromkeys(batch.role) if role]
            matches = not asked.isdisjoint(map(fold_name, roles))
            if roles and only_excluded and not matches:
                cure = f"{option('roles')} says who is who"
                self.note(f"{brief(roles[0])} counts as other than {_listed(sorted(asked))}; {cure}")
            if matches or (roles and only_excluded):
                return chain(held, batches) if holds_all else self.corpus.batches()
            speakers |= dict.fromkeys(batch.speaker)
        if rows:
            advice = f"{role_advice(asked, speakers)}, or pass {option('ignore_roles', True)}"
            raise CuegrammarError(f"{self.names[0]}: {advice}")
        return iter(())

    def _noting_strangers(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        """A pipe cannot wait for a role to turn up, so its first rows have to do."""
        for batch in islice(batches, 1):
            if self._ruleset.roles.isdisjoint(fold_name(role) for role in batch.role if role):
                self.note(role_advice(self._ruleset.roles, batch.speaker))
            yield batch
        yield from batches

    def _noting_an_assumed_dialogue(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        for batch in batches:
            if None in batch.dialogue:
                file = batch.file[batch.dialogue.index(None)] or "the corpus"
                self.note(
                    f"the rules use context and {file} names no dialogues, so its rows are assumed to be one "
                    f"dialogue, in order. If they are unrelated, pass {option('independent', True)}"
                )
            yield batch

    def _with_known_labels(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        known = {None, *self._ruleset.acts}
        respell = respeller(self._ruleset.acts)
        unknown: Counter[str | None] = Counter()
        respelled: dict[str | None, str] = {}
        for batch in batches:
            if not known.issuperset(batch.act):
                respelled |= {act: respell(act) for act in dict.fromkeys(batch.act) if act and respell(act) != act}
                batch.act = list(map(respelled.get, batch.act, batch.act, strict=True))
                scored = (act for act, given in zip(batch.act, batch.given, strict=True) if not given)
                unknown.update(act for act in scored if act not in known)
            yield batch
        if respelled:
            changes = _listed(f"{old} as {new}" for old, new in respelled.items())
            self.note(f"labels read as the rules spell them: {changes}")
        if unknown and self._purpose in ("comparing", "scoring"):  # to a learner, an unknown label is a new act
            labels = _listed(f"{label} ({count:,})" for label, count in unknown.most_common())
            cure = f"{option('labels', {'OLD': 'NEW'})} renames one"
            self.note(f"labels that the rules do not know count as wrong: {labels}. {cure}")


def role_advice(roles: Iterable[str], present: Iterable[str | None]) -> str:
    """What to do when no speaker has a role that the rules ask for."""
    wanted, speakers = sorted(roles), [speaker for speaker in dict.fromkeys(present) if speaker]
    example = option("roles", dict(zip(speakers[:2] or ["*"], wanted, strict=False)))
    found = f"the input has {_listed(speakers)}" if speakers else "the input names no speakers"
    return f"the rules ask for the speaker roles {_listed(wanted)}, but {found}. Say who is who, as in {example}"


def _listed(names: Iterable[str]) -> str:
    names = [brief(name) for name in names]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
