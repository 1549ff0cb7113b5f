"""Takes utterances from text to result, alone or as the turns of dialogues. `tagger` is its public face."""

from __future__ import annotations

from typing import Any, Final

from corpora_adapters.roles import Roles
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.bits import ContextCode
from cuegrammar.runtime.context import NOBODY, UNNAMED, fold_name, turn_between
from cuegrammar.runtime.errors import WrongTypeError
from cuegrammar.runtime.lone_words import LONGEST_LONE_WORD, LoneWords
from cuegrammar.runtime.ranked import Ranked
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tables import END, Tables
from cuegrammar.runtime.tokens import ending, spaced, spaced_all
from cuegrammar.runtime.vote import Vote

_TABULATED_LENGTHS: Final = 128
_MOST_REMEMBERED_SPEAKERS: Final = 1 << 14


class Engine:
    """A compiled rule file. It remembers only what would come out the same again, so threads can share it."""

    def __init__(self, tables: Tables, min_confidence: float, roles: Roles) -> None:
        code = ContextCode(tables)
        self.code = code
        self.roles = roles
        self.strategy: Ranked | Vote = (
            Vote(tables, code, min_confidence)
            if tables.strategy == "vote"
            else Ranked(list(tables.rows), tables.orders, code, min_confidence)
        )
        self.lone_words = LoneWords(self.strategy, code)
        self.asks_echo = bool(code.echo.all)
        # By the previous speaker; then by the speaker, who is paired with their role if one was given.
        self.speaker_bits: dict[object, dict[object, int]] = {}
        self._speakers_remembered = 0
        self._aliases = Aliases(tables.aliases, tables.ignored) if tables.aliases or tables.ignored else None
        self._length_bits = [code.words.bit(length) for length in range(_TABULATED_LENGTHS)]
        self._end_bits = {tail: code.end.bit(ending(tail)) for tail in [spaced(mark) for mark in ("", *".?!,")]}

    def read(self, spaced_text: str, context: int) -> tuple[list[str], int]:
        """The tokens, closed by END, and the context with the bits for the text's length and ending."""
        tokens = spaced_text.split()
        if self._aliases is not None:
            tokens = self._aliases.apply(tokens)
        length = len(tokens)
        context |= self._length_bits[length] if length < _TABULATED_LENGTHS else self.code.words.bit(length)
        tail = spaced_text.removeprefix(spaced_text.rstrip())
        end_bit = self._end_bits.get(tail)
        tokens.append(END)
        return tokens, context | (self.code.end.bit(ending(tail)) if end_bit is None else end_bit)

    def tokens_to_echo(self, text: str | None) -> list[str] | None:
        """The tokens of a preceding utterance, if there is one and any rule asks about it."""
        return self.read(spaced(text), 0)[0] if self.asks_echo and text is not None else None

    def situation(self, role: object, turn: str | None) -> int:
        """The bits for who speaks."""
        return self.code.speaker.bit(None if role in UNNAMED else fold_name(role)) | self.code.turn.bit(turn)

    def remember_speaker(self, previous: object, speaker: object, role: object) -> int:
        self._speakers_remembered += 1
        if self._speakers_remembered > _MOST_REMEMBERED_SPEAKERS:
            self.speaker_bits, self._speakers_remembered = {}, 0
        bits = self.situation(self.roles.of(speaker) if role in UNNAMED else role, turn_between(previous, speaker))
        self.speaker_bits.setdefault(previous, {})[speaker if role is None else (speaker, role)] = bits
        return bits


class Dialogue:
    """Where a dialogue stands: the act, speaker and tokens of its latest utterance."""

    __slots__ = ("act", "engine", "speaker", "tokens")

    def __init__(self, engine: Engine, act: str | None, speaker: object, tokens: list[str] | None) -> None:
        self.engine = engine
        self.act = act
        self.speaker = speaker
        self.tokens = tokens

    def tag(self, text: str, speaker: object, role: object) -> Result:
        return self.tag_spaced(spaced(text), speaker, role)

    def tag_spaced(self, spaced_text: str, speaker: object, role: object) -> Result:
        engine = self.engine
        try:
            try:
                context = engine.speaker_bits[self.speaker][speaker if role is None else (speaker, role)]
            except KeyError:
                context = engine.remember_speaker(self.speaker, speaker, role)
        except TypeError:
            raise WrongTypeError("a speaker or role must be a string, a number or None") from None
        after = engine.code.after
        context |= after.bits.get(self.act, after.other)
        is_short = len(spaced_text) <= LONGEST_LONE_WORD
        word = engine.lone_words.by_spaced_text.get(spaced_text) if is_short else None
        if word is None:
            tokens, context = engine.read(spaced_text, context)
            result, self.act = engine.strategy.decide(tokens, context, self.tokens)
            if is_short and len(tokens) == 2:  # a word and END
                engine.lone_words.remember(spaced_text, tokens, context)
        else:
            tokens = word.tokens
            result, self.act = engine.lone_words.decide(word, context, self.tokens)
        self.speaker = speaker
        self.tokens = tokens if engine.asks_echo else None
        return result

    def observe(self, act: str | None, speaker: object, text: str | None) -> None:
        self.tokens = self.engine.tokens_to_echo(text)
        self.act = act
        self.speaker = speaker


def tag_turns(engine: Engine, utterances: list[Any]) -> list[Result]:
    """The results for one whole dialogue of (speaker, text) pairs, or of texts alone."""
    speakers: list[object] = []
    texts: list[str] = []
    speaker: object
    text: object
    for each in utterances:
        if isinstance(each, str):
            speaker, text = None, each
        else:
            try:
                speaker, text = each
            except (TypeError, ValueError):
                raise _not_an_utterance(len(texts) + 1) from None
            if not isinstance(text, str) or isinstance(each, dict):
                raise _not_an_utterance(len(texts) + 1)
        speakers.append(speaker)
        texts.append(text)
    dialogue = Dialogue(engine, None, NOBODY, None)
    return [dialogue.tag_spaced(text, speaker, None) for text, speaker in zip(spaced_all(texts), speakers)]


def _not_an_utterance(number: int) -> WrongTypeError:
    return WrongTypeError(f"utterance {number} is neither a string nor a pair of a speaker and a string")


class Dialogues:
    """Tags the rows of a table, whose dialogues may be interleaved and may go on from one call to the next."""

    def __init__(self, engine: Engine, independent: bool) -> None:
        self._engine = engine
        self._independent = independent
        self._by_key: dict[object, Dialogue] = {}

    def tag(
        self,
        texts: list[str],
        speakers: list[object] | None = None,
        roles: list[object] | None = None,
        keys: list[object] | None = None,
        given: list[str | None] | None = None,
    ) -> list[Result]:
        """One result for each row of these columns.

        Args:
            roles: Where a row has none, its speaker's is looked up.
            keys: Rows with equal keys form a dialogue.
            given: A row's act, if it is known. It is passed on with the source `given`.
        """
        results = []
        for row, text in enumerate(spaced_all(texts)):
            key = None if keys is None or self._independent else keys[row]
            dialogue = self._by_key.get(key)
            if dialogue is None:
                dialogue = self._by_key[key] = Dialogue(self._engine, None, NOBODY, None)
            if self._independent:
                dialogue.observe(None, None, None)
            speaker = None if speakers is None else speakers[row]
            act = None if given is None else given[row]
            if act is None:
                results.append(dialogue.tag_spaced(text, speaker, None if roles is None else roles[row]))
            else:
                dialogue.observe(act, speaker, texts[row])
                results.append(Result(act, 1.0, "given", None))
        return results
