"""Runs a tagger over a corpus, with one session for each dialogue."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypedDict

import attrs

import corpora_adapters
from corpora_adapters import Batch
from cuegrammar.compile.tables import checked_strategy
from cuegrammar.model.utterance import Utterance, is_given, place_of, role_of
from cuegrammar.runtime.context import turn_between
from cuegrammar.runtime.errors import CuegrammarError, LimitError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Session, Tagger


class Running(TypedDict, total=False):
    """The fields of `Run`, as keyword arguments."""

    strategy: str | None
    min_confidence: float
    roles: Mapping[str, str] | None
    independent: bool
    ignore_roles: bool


@attrs.frozen(kw_only=True)
class Run:
    """How to run rules over a corpus."""

    strategy: str | None = None  # instead of the file's own
    min_confidence: float = 0.0  # below it, an utterance gets no act
    roles: Mapping[str, str] | None = None  # instead of those that the corpus was read with
    independent: bool = False  # the rows are no conversation
    ignore_roles: bool = False  # go on even if no speaker has a role that the rules name

    def __attrs_post_init__(self) -> None:
        if self.strategy is not None:
            checked_strategy(self.strategy)
        if not 0 <= self.min_confidence <= 1:
            raise CuegrammarError(f"min_confidence must be from 0 to 1, not {self.min_confidence}")


class TaggedUtterance(NamedTuple):
    """A row of a corpus, and what the rules say of it."""

    utterance: corpora_adapters.Utterance
    result: Result


class Tagged[Row: Utterance](NamedTuple):
    """An utterance, its result, and the context in which it was tagged."""

    utterance: Row
    result: Result
    after: str | None
    previous_speaker: str | None
    previous: str | None = None  # the preceding text

    @property
    def turn(self) -> str | None:
        return turn_between(self.previous_speaker, self.utterance.speaker)


def tag_corpus[Row: Utterance](
    tagger: Tagger, corpus: Iterable[Row], independent: bool = False
) -> Iterator[Tagged[Row]]:
    """One result a row, in order, each before the next row is read. Dialogues may be interleaved.

    A given role's known act is passed on with the source `given`. With `independent`, no row has a context.
    """
    sessions: dict[Hashable, Session] = {}
    for utterance in corpus:
        key = utterance.dialogue
        session = sessions.get(key) or sessions.setdefault(key, tagger.session())
        if independent:
            session.observe(None)
        context = session.after, session.previous_speaker, session.previous_text
        if is_given(utterance):
            session.observe(utterance.act, utterance.speaker, utterance.text)
            result = Result(utterance.act, 1.0, "given", None)
        else:
            try:
                result = session.tag(utterance.text, utterance.speaker, role_of(utterance))
            except LimitError as error:
                raise LimitError(f"{place_of(utterance) or 'the corpus'}: {error}") from None
        yield Tagged(utterance, result, *context)


def tag_batches(
    tagger: Tagger, batches: Iterable[Batch], independent: bool = False
) -> Iterator[tuple[Batch, list[Result]]]:
    """The results of `tag_corpus` without their contexts, several times as fast."""
    dialogues = tagger.dialogues(independent)
    for batch in batches:
        keys: list[object] = list(batch.dialogue)
        given = None
        if True in batch.given:
            given = [act if is_known else None for act, is_known in zip(batch.act, batch.given, strict=True)]
        try:
            results = dialogues.tag(list(batch.text), list(batch.speaker), list(batch.role), keys, given)
        except LimitError as error:
            raise LimitError(f"{place_of(list(batch)[error.row or 0]) or 'the corpus'}: {error}") from None
        yield batch, results
