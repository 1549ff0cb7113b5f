"""Tags a corpus row by row, with one session for each dialogue."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from cuegrammar.model.utterance import Utterance, dialogue_of, is_given, place_of, role_of
from cuegrammar.runtime.context import turn_between
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Session, Tagger
from cuegrammar.runtime.tokens import LimitError

Row = TypeVar("Row", bound=Utterance)


class Tagged(NamedTuple, Generic[Row]):
    """An utterance, its result, and the context in which it was tagged."""

    utterance: Row
    result: Result
    after: str | None
    previous_speaker: str | None

    @property
    def turn(self) -> str | None:
        return turn_between(self.previous_speaker, self.utterance.speaker)


def tag_corpus(tagger: Tagger, corpus: Iterable[Row], independent: bool = False) -> Iterator[Tagged[Row]]:
    """One result a row, in order, each before the next row is read. Dialogues may be interleaved.

    A given role's known act is passed on with the source `given`. With `independent`, no row has a context.
    """
    sessions: dict[Hashable, Session] = {}
    for utterance in corpus:
        key = dialogue_of(utterance)
        session = sessions.get(key) or sessions.setdefault(key, tagger.session())
        if independent:
            session.after = session.previous_speaker = None
        after, previous_speaker = session.after, session.previous_speaker
        if is_given(utterance):
            session.observe(utterance.act or "", utterance.speaker)
            result = Result(utterance.act, 1.0, "given", None)
        else:
            try:
                result = session.tag(utterance.text, utterance.speaker, role_of(utterance))
            except LimitError as error:
                raise CuegrammarError(f"{place_of(utterance) or 'the corpus'}: {error}") from None
        yield Tagged(utterance, result, after, previous_speaker)
