"""Remembers the outcomes of one-word utterances. They are a quarter of a conversation, and few of them differ."""

from __future__ import annotations

from typing import Final

from cuegrammar.runtime.bits import ContextCode
from cuegrammar.runtime.ranked import Ranked
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.vote import Vote

LONGEST_LONE_WORD: Final = 12  # characters, with its punctuation
MOST_WORDS_AND_OUTCOMES: Final = 1 << 14


class LoneWord:
    __slots__ = ("bits", "outcomes", "tokens")

    def __init__(self, tokens: list[str], bits: int) -> None:
        self.tokens = tokens  # the word and END
        self.bits = bits  # for its length and ending
        self.outcomes: dict[int, tuple[Result, str]] = {}  # by the rest of the context


class LoneWords:
    """Those that one engine has met. When it has met too many, it forgets them all."""

    def __init__(self, strategy: Ranked | Vote, code: ContextCode) -> None:
        self.by_spaced_text: dict[str, LoneWord] = {}
        self._strategy = strategy
        self._bits_of_text = code.words.all | code.end.all
        self._echoed, self._not_echoed = code.echo.bit("all"), code.echo.bit("none")
        self._remembered = 0

    def remember(self, spaced_text: str, tokens: list[str], context: int) -> None:
        self._make_room()
        self.by_spaced_text[spaced_text] = LoneWord(tokens, context & self._bits_of_text)

    def decide(self, word: LoneWord, context: int, previous_tokens: list[str] | None) -> tuple[Result, str]:
        """As the strategy does. The context need not have the bits of the text."""
        if previous_tokens is not None:
            context |= self._echoed if word.tokens[0] in previous_tokens else self._not_echoed
        outcome = word.outcomes.get(context)
        if outcome is None:
            self._make_room()
            outcome = word.outcomes[context] = self._strategy.decide(word.tokens, context | word.bits, previous_tokens)
        return outcome

    def _make_room(self) -> None:
        self._remembered += 1
        if self._remembered > MOST_WORDS_AND_OUTCOMES:
            self.by_spaced_text, self._remembered = {}, 0
