"""Finds rules' phrases again in the text as it was written."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import category

from cuegrammar.model.rule import Pattern, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.tokens import fold, tokenise

Span = tuple[int, int]

_fold_character = lru_cache(maxsize=1 << 14)(fold)


class PhraseFinder:
    """Reads text with a file's `alias` and `ignore` lines."""

    def __init__(self, ruleset: RuleSet) -> None:
        self._aliases = Aliases(ruleset.aliases, ruleset.ignored) if ruleset.aliases or ruleset.ignored else None

    def spans(self, text: str, rules: Sequence[Rule]) -> list[Span]:
        """The slices of the text where these rules' patterns and `with=` phrases first occur, joined and in order."""
        patterns = [rule.pattern for rule in rules if rule.pattern.tokens]
        beside = [phrase for rule in rules if (condition := rule.condition("with")) for phrase in condition.values]
        if not (patterns or beside):
            return []
        tokens = tokenise(text)
        read = self._aliases.apply(tokens) if self._aliases else tokens
        patterns += (Pattern(phrase) for phrase in beside if phrase[0] in read)
        found = [span for pattern in patterns if (span := _first_occurrence(pattern, read))]
        if self._aliases and read != tokens:
            origins = self._aliases.origins(tokens)
            found = [(origins[start][0], origins[end - 1][1]) for start, end in found]
        joined: list[Span] = []
        for start, end in sorted(written_span(text, tokens, *span) for span in found):
            if joined and start <= joined[-1][1]:
                joined[-1] = joined[-1][0], max(end, joined[-1][1])
            else:
                joined.append((start, end))
        return joined


def _first_occurrence(pattern: Pattern, tokens: list[str]) -> Span | None:
    """The slice of the tokens where the pattern first matches."""
    phrase = list(pattern.tokens)
    last = len(tokens) - len(phrase)
    for start in range(max(last, 0) if pattern.at_end else 0, 1 if pattern.at_start else last + 1):
        if tokens[start : start + len(phrase)] == phrase:
            return start, start + len(phrase)
    return None


def written_span(text: str, tokens: list[str], start: int, end: int) -> Span:
    """The slice of a text that reads as `tokens[start:end]`, which is not empty; `tokens` are the text's own."""
    if text.isascii():
        return _in_folded(text.lower(), tokens, start, end)
    pieces = list(map(_fold_character, text))
    if (folded := fold(text)) == "".join(pieces) and "ʼ" not in folded:  # which is read as another character
        origins = [at for at, piece in enumerate(pieces) for _ in piece]
        first, last = _in_folded(folded, tokens, start, end)
        first, last = origins[first], origins[last - 1] + 1
    else:  # folding joined characters, so ask the tokeniser what it makes of prefixes
        cuts = range(len(text) + 1)
        last = bisect_left(cuts, True, key=lambda cut: tokenise(text[:cut])[:end] == tokens[:end])
        first = bisect_left(cuts, True, hi=last, key=lambda cut: len(tokenise(text[:cut])) > start) - 1
    while last < len(text) and category(text[last]) == "Mn":  # folded away, but drawn with the last character
        last += 1
    return first, last


def _in_folded(folded: str, tokens: list[str], start: int, end: int) -> Span:
    first = last = 0
    for at, token in enumerate(tokens[:end]):
        place = folded.index(token, last)
        last = place + len(token)
        if at == start:
            first = place
    return first, last
