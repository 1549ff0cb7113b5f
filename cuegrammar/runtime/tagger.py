"""The tagger and its live sessions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import Any

from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.context import NOBODY, ContextCode, Roles, echo_between, turn_between
from cuegrammar.runtime.ranked import Ranked
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import END, Tables
from cuegrammar.runtime.tokens import ending, spaced, spaced_all
from cuegrammar.runtime.vote import Vote

_TABULATED_LENGTHS = 128


class Tagger:
    """Tags utterances and dialogues. It can be pickled, and shared between threads."""

    def __init__(self, tables: Tables, min_confidence: float = 0.0, roles: Mapping[str, str] | None = None) -> None:
        if not 0 <= min_confidence <= 1:
            raise ValueError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        self._arguments = (tables, min_confidence, dict(roles or {}))
        self.roles = Roles(roles)
        self.code = code = ContextCode(tables)
        self._aliases = Aliases(tables.aliases, tables.ignored) if tables.aliases or tables.ignored else None
        self._after_bits = {act: code.after.bit(act) for act in {None, *(row.act for row in tables.rows)}}
        self._end_bits = {tail: code.end.bit(ending(tail)) for tail in ("", *map(spaced, ".?!,"))}  # the usual ones
        self._length_bits = [code.length(count) for count in range(_TABULATED_LENGTHS)]
        self._situation = lru_cache(maxsize=4096)(self._situation_of)
        self._following = lru_cache(maxsize=4096)(self._situation_after)
        self._decide = (
            Vote(tables, code, min_confidence)
            if tables.strategy == "vote"
            else Ranked(tables.rows, tables.orders, code, min_confidence)
        ).decide

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, self._arguments

    def tag(
        self,
        text: str,
        speaker: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> Result:
        """Tag one utterance. `previous` is the preceding one's text. A condition on anything not given is false."""
        tokens, context = self.read(spaced(text), self._situation(speaker, after, turn), previous)
        return self._decide(tokens, context)[0]

    def reading(
        self,
        text: str,
        role: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> tuple[list[str], int]:
        """What rules see of an utterance: its tokens after aliases, and its context in the bits of `code`."""
        tokens, context = self.read(
            spaced(text), self.code.situation(role, turn) | self.code.after.bit(after), previous
        )
        return tokens[:-1], context

    def tag_dialogue(self, utterances: Iterable[tuple[str | None, str] | str]) -> list[Result]:
        """Tag a dialogue of (speaker, text) pairs, or of texts alone, from left to right."""
        if isinstance(utterances, str):
            raise TypeError("tag_dialogue takes a list of utterances; tag takes one text")
        pairs: Any = list(utterances)
        if set(map(type, pairs)) != {tuple}:
            pairs = [(None, each) if isinstance(each, str) else each for each in pairs]
        speakers = [speaker for speaker, _ in pairs]
        situations = map(self._following, [NOBODY, *speakers], speakers)
        read, decide, after_bits = self.read, self._decide, self._after_bits
        after = after_bits[None]
        results = []
        previous = None
        texts = list(map(itemgetter(1), pairs))
        for raw, text, situation in zip(texts, spaced_all(texts), situations):
            tokens, context = read(text, situation | after, previous)
            previous = raw
            result, act = decide(tokens, context)
            results.append(result)
            after = after_bits[act]
        return results

    def session(self) -> Session:
        """Begin a live dialogue."""
        return Session(self)

    def read(self, spaced_text: str, context: int, previous: str | None = None) -> tuple[list[str], int]:
        """The tokens, closed by END, and the context with the bits that depend on the text."""
        tokens = spaced_text.split()
        if self._aliases:
            tokens = self._aliases.apply(tokens)
        if self.code.asks_echo:
            said = None if previous is None else spaced(previous).split()
            if said and self._aliases:
                said = self._aliases.apply(said)
            context |= self.code.echo.bit(echo_between(said, tokens))
        if self.code.asks_company:
            context |= self.code.company(tokens)
        try:
            context |= self._length_bits[len(tokens)]
        except IndexError:
            context |= self.code.length(len(tokens))
        tokens.append(END)
        tail = spaced_text.removeprefix(spaced_text.rstrip())
        return tokens, context | (self._end_bits.get(tail) or self.code.end.bit(ending(tail)))

    def _situation_of(self, speaker: str | None, after: str | None, turn: str | None) -> int:
        return self.code.situation(self.roles.of(speaker), turn) | self.code.after.bit(after)

    def _situation_after(self, previous: str | None, speaker: str | None, role: str | None = None) -> int:
        """The bits for who speaks, given who spoke before."""
        return self.code.situation(self.roles.of(role or speaker), turn_between(previous, speaker))


class Session:
    """One live dialogue: remembers the preceding act and speaker."""

    __slots__ = ("_tagger", "after", "previous_speaker", "previous_text")

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self.after: str | None = None
        self.previous_speaker: str | None = NOBODY
        self.previous_text: str | None = None

    def tag(self, text: str, speaker: str | None = None, role: str | None = None) -> Result:
        """Tag the next utterance. `role` is for a speaker whose role differs from their name."""
        result, self.after = self._decide(text, speaker, role)
        self.previous_speaker, self.previous_text = speaker, text
        return result

    def peek(self, text: str, speaker: str | None = None, role: str | None = None) -> Result:
        """What `tag` would give, without moving on: for a recogniser's interim results."""
        return self._decide(text, speaker, role)[0]

    def observe(self, act: str, speaker: str | None = None, text: str | None = None) -> None:
        """Record an utterance whose act the caller knows, such as a bot's own."""
        self.after, self.previous_speaker, self.previous_text = act, speaker, text

    def _decide(self, text: str, speaker: str | None, role: str | None) -> tuple[Result, str]:
        tagger = self._tagger
        after = tagger._after_bits.get(self.after) or tagger.code.after.bit(self.after)
        situation = tagger._following(self.previous_speaker, speaker, role) | after
        return tagger._decide(*tagger.read(spaced(text), situation, self.previous_text))
