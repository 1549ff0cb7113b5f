"""The tagger and its live sessions. They check their arguments, and stay plain Python where the engine is compiled."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from corpora_adapters.roles import Roles
from cuegrammar.runtime.context import NOBODY, TURNS
from cuegrammar.runtime.engine import Dialogue, Dialogues, Engine, tag_turns
from cuegrammar.runtime.errors import CuegrammarError, WrongTypeError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import END, Tables
from cuegrammar.runtime.tokens import spaced
from cuegrammar.runtime.vote import Vote

_MOST_WARNINGS = 1000
_LONGEST_NAME_COMPARED = 100


class Tagger:
    """Tags utterances and dialogues. It can be pickled, and shared between threads."""

    def __init__(self, tables: Tables, min_confidence: float = 0.0, roles: Mapping[str, str] | None = None) -> None:
        if not hasattr(min_confidence, "__float__"):
            raise WrongTypeError(f"min_confidence must be a number, not {min_confidence!r}")
        if not 0 <= min_confidence <= 1:
            raise CuegrammarError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        if roles is not None and not hasattr(roles, "items"):
            raise WrongTypeError(f"roles must map speakers to roles, as in {{'Ana': 'agent'}}, not be {roles!r}")
        self._arguments = (tables, min_confidence, dict(roles or {}))
        self.roles = Roles(roles)
        self._engine = Engine(tables, float(min_confidence), self.roles)
        self.code = self._engine.code
        self.roles_asked = frozenset(role for role in self.code.speaker.bits if role)  # folded
        self._acts = tables.acts
        self._needs_no_warning = {None, *tables.acts}
        self._speaker_bits = lru_cache(maxsize=4096)(self._bits_of_speaker)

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
        """Tag one utterance. A condition on anything not given is false.

        Args:
            after: The act of the preceding utterance.
            turn: `first`, `new` or `same`.
            previous: The text of the preceding utterance, for `echo=`.
        """
        if not isinstance(text, str):
            raise _not_text("text", text)
        engine = self._engine
        try:
            context = self._speaker_bits(speaker, turn)
        except TypeError:
            raise WrongTypeError("speaker and turn must each be a string or None") from None
        context |= self.code.after.bit(None if after is None else self._known_act(after))
        said = None if previous is None else engine.tokens_to_echo(_checked_text("previous", previous))
        tokens, context = engine.read(spaced(text), context)
        return engine.strategy.decide(tokens, context, said)[0]

    def tag_dialogue(self, utterances: Iterable[tuple[str | None, str] | str]) -> list[Result]:
        """Tag a dialogue of (speaker, text) pairs, or of texts alone, from left to right."""
        if isinstance(utterances, str) or not isinstance(utterances, Iterable):
            raise WrongTypeError("tag_dialogue takes a list of utterances; tag takes one text")
        return tag_turns(self._engine, list(utterances))

    def session(self) -> Session:
        """Begin a live dialogue."""
        return Session(self)

    def dialogues(self, independent: bool = False) -> Dialogues:
        """Begin to tag a table by its columns. With `independent`, no row has a context."""
        return Dialogues(self._engine, bool(independent))

    def reading(
        self,
        text: str,
        role: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
    ) -> tuple[list[str], int]:
        """What rules see of an utterance: its tokens after aliases, and its context in the bits of `code`."""
        engine = self._engine
        context = engine.situation(role, _checked_turn(turn)) | self.code.after.bit(after)
        tokens, context = engine.read(spaced(_checked_text("text", text)), context)
        context = self.code.answered(context, self.code.slow, tokens, engine.tokens_to_echo(previous))
        return tokens[:-1], context

    def decide(self, tokens: list[str], context: int) -> Result:
        """The result for what `reading` gave."""
        return self._engine.strategy.decide([*tokens, END], context, None)[0]

    def vote_sums(self, tokens: list[str], context: int) -> dict[str, int]:
        """Under vote, each act's sum in hundredths for what `reading` gave, pins aside; the acts are in order."""
        strategy = self._engine.strategy
        return strategy.sums_by_act([*tokens, END], context) if isinstance(strategy, Vote) else {}

    def _bits_of_speaker(self, speaker: str | None, turn: str | None) -> int:
        return self._engine.situation(self.roles.of(speaker), _checked_turn(turn))

    def _known_act(self, act: object) -> str:
        """Warns the caller's caller, once, of an act that the file never names."""
        name = str(act)
        if name not in self._needs_no_warning and len(self._needs_no_warning) <= len(self._acts) + _MOST_WARNINGS:
            self._needs_no_warning.add(name)
            warnings.warn(unknown_act_message(name, self._acts), stacklevel=3)
        return name


class Session:
    """One live dialogue: remembers the preceding act, speaker and text."""

    __slots__ = ("_dialogue", "_tagger", "previous_text")

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._dialogue = Dialogue(tagger._engine, None, NOBODY, None)
        self.previous_text: str | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Session, (self._tagger,), (self.after, self.previous_speaker, self.previous_text)

    def __setstate__(self, state: tuple[str | None, str | None, str | None]) -> None:
        self._dialogue.observe(*state)
        self.previous_text = state[2]

    @property
    def after(self) -> str | None:
        """The preceding act."""
        return self._dialogue.act

    @after.setter
    def after(self, act: str | None) -> None:
        self._dialogue.act = None if act is None else self._tagger._known_act(act)

    @property
    def previous_speaker(self) -> Any:
        return self._dialogue.speaker

    def tag(self, text: str, speaker: str | None = None, role: str | None = None) -> Result:
        """Tag the next utterance. `role` is the speaker's, if it is known; the tagger's `roles` are then not used."""
        if not isinstance(text, str):
            raise _not_text("text", text)
        result = self._dialogue.tag(text, speaker, role)
        self.previous_text = text
        return result

    def peek(self, text: str, speaker: str | None = None, role: str | None = None) -> Result:
        """What `tag` would give, without moving on: for a speech recogniser's interim results."""
        now = self._dialogue
        copy = Dialogue(now.engine, now.act, now.speaker, now.tokens)
        return copy.tag(_checked_text("text", text), speaker, role)

    def observe(self, act: str | None, speaker: str | None = None, text: str | None = None) -> None:
        """Record an utterance whose act the caller knows, such as a bot's own. What is None is then unknown."""
        act = None if act is None else self._tagger._known_act(act)
        self._dialogue.observe(act, speaker, None if text is None else _checked_text("text", text))
        self.previous_text = text


def unknown_act_message(name: str, acts: Iterable[str]) -> str:
    from difflib import get_close_matches

    name = name[:_LONGEST_NAME_COMPARED]
    by_folded = {act.casefold(): act for act in acts}
    nearest = [by_folded[each] for each in get_close_matches(name.casefold(), by_folded, n=1, cutoff=0)]
    return f"the rules never name the act {name!r}" + "".join(f"; the nearest is {act!r}" for act in nearest)


def _checked_turn(turn: str | None) -> str | None:
    if turn is not None and turn not in TURNS:
        raise CuegrammarError(f"turn must be one of {', '.join(TURNS)}, not {turn!r}")
    return turn


def _checked_text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise _not_text(name, text)
    return text


def _not_text(name: str, value: object) -> WrongTypeError:
    return WrongTypeError(f"{name} must be a string, not {type(value).__name__}")
