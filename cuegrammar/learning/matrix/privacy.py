"""Finds the words that a rule must not hold, because they may tell who spoke or who was spoken of."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask
from cuegrammar.runtime.tokens import is_unspaced, tokenise

_NEARLY_ALWAYS = 0.75  # of a name's uses have a capital; people who type leave some out
_LONE_CAPITAL_SHARE = 0.05  # one stray capital does not make a name of a word that opens many sentences
_TITLE_CASE_SHARE = 0.6  # where more of all words have a capital, it says nothing; German has about 0.35
_ADDRESS_SHARE = 0.2  # a word with more of its uses in addresses could be learned for their sake
# Grammar, such as German "Sie": this share of all tokens, in half of the dialogues, before this many different words,
_GRAMMAR_SHARE, _GRAMMAR_FOLLOWERS = 0.01, 12
_GRAMMAR_IN_ONE_ACT = (
    0.75  # and with no more of its uses in one act: a firm's name is common too, but only in greetings
)
# "OK", "I" and "I'll" always have a capital, and transcripts have speakers such as "You", "All" and "The Chair".
_NO_NAME = re.compile(r"ok|okay|[a-z]('\w\w?)?|you|me|all|both|the|of|and")
_BATCH = 4096  # texts that are searched at once

# A word that does not begin in lower-case ASCII, and the character before its space.
_find_capitals = re.compile(r" (?<=(.) )([^\sa-z]\S*)", re.DOTALL).findall
_drop_stops_of_titles = re.compile(r"\.(?:(?<=\b[MD][rsx]\.)|(?<=\bMrs\.)|(?<=\bProf\.))").sub

_STREETS = ["street", "st", "road", "rd", "avenue", "ave", "lane", "boulevard", "blvd", "crescent", "terrace"]
_STREETS_AFTER_A_NUMBER = ["drive", "dr", "way", "court", "place", "close", "square", "gardens", "highway", "parkway"]
_STREETS_BEFORE_THE_NAME = ["rue", "calle", "avenida", "rua", "улица", "ул"]
_DOMAINS = "com|org|net|edu|gov|info|biz|app|dev|online|shop|example|test|[a-z][a-z]"
_SIGNS_OF_AN_ADDRESS = {*_STREETS, *_STREETS_AFTER_A_NUMBER, *_STREETS_BEFORE_THE_NAME, "dot", "http", "https"}
_has_inner_dot = re.compile(r"\.(?<=\w\.)\w\w").search
_find_addresses = re.compile(
    rf"""(?<![\w.+'-]) (?:
        [\w.+'-]* @ [\w.-]+                                                       # e-mail, or a handle
      | (?: https?:// | www\. ) \S+
      | [\w-]+ (?: \.[\w-]+ ){{0,5}} \. (?:{_DOMAINS}) \b (?: /\S* )?
      | (?: (?: \w+ \s dot \s )? \w+ \s at \s )? \w+ (?: \s dot \s \w+ ){{1,4}}   # either, read aloud
      | \d\w* ,? (?: \s [\w'-]+ ){{1,3}} \s (?:{"|".join(_STREETS + _STREETS_AFTER_A_NUMBER)}) \b
        (?: \.? (?: , | \s in ) \s \w+ )?                                         # and its town
      | [\w'-]+ \s (?:{"|".join(_STREETS)}) \b
      | (?:{"|".join(_STREETS_BEFORE_THE_NAME)}) \.? (?: \s [\w'-]+ ){{1,3}}
    )""",
    re.VERBOSE | re.IGNORECASE,
).findall


def private_words(texts: Sequence[str], names: Iterable[str], words: Words) -> Mask:
    """Over the vocabulary: words with digits, parts of addresses, the speakers' `names`, and proper names."""
    spelled = [tokenise(name) for name in names]
    named = {word for name in spelled for word in name if not is_unspaced(word[0])}
    named |= {word for word in _proper_names(texts, words) if not words.is_grammar(word)}
    named = {word for word in named if not _NO_NAME.fullmatch(word)}
    found = named | _parts_of_addresses(texts, words)
    # Where each letter is a token, a name cannot be spelled without its rarest one.
    found |= {min(name, key=words.uses) for name in spelled if name and is_unspaced(name[0][0])}
    return np.array(
        [word in found or word.removesuffix("'s") in named or any(map(str.isdigit, word)) for word in words.vocabulary]
    )


class Words:
    """How a corpus uses its words."""

    def __init__(
        self, vocabulary: list[str], tokens: Integers, length: Integers, dialogue: Integers, act: Integers
    ) -> None:
        self.vocabulary, self._act = vocabulary, act
        self._numbers = {word: number for number, word in enumerate(vocabulary)}
        self._tokens, self._dialogue, self._row_ends = tokens, dialogue, np.cumsum(length + 2)
        self._uses = np.bincount(tokens, minlength=len(vocabulary))
        self.total = int(length.sum())

    def uses(self, word: str) -> int:
        return int(self._uses[self._numbers[word]]) if word in self._numbers else 0

    def uses_of_pair(self, first: str, second: str) -> int:
        return int((self._tokens[self._places([first]) + 1] == self._numbers[second]).sum())

    def rows_with(self, words: Iterable[str]) -> Integers:
        return np.searchsorted(self._row_ends, self._places(words), side="right")

    def is_grammar(self, word: str) -> bool:
        if self.uses(word) < max(_GRAMMAR_FOLLOWERS, _GRAMMAR_SHARE * self.total):
            return False
        rows = self.rows_with([word])
        if np.unique(self._act[rows], return_counts=True)[1].max() > _GRAMMAR_IN_ONE_ACT * len(rows):
            return False
        dialogues = np.unique(self._dialogue[rows])
        is_widespread = 2 * len(dialogues) > self._dialogue[-1] or len(self._dialogue) == self._dialogue[-1] + 1
        return is_widespread and len(np.unique(self._tokens[self._places([word]) + 1])) >= _GRAMMAR_FOLLOWERS

    def _places(self, words: Iterable[str]) -> Integers:
        wanted = np.zeros(len(self._numbers), bool)
        wanted[[self._numbers[word] for word in words if word in self._numbers]] = True
        return np.flatnonzero(wanted[self._tokens])


def _proper_names(texts: Sequence[str], words: Words) -> set[str]:
    """The words that nearly always have a capital, where the start of a sentence does not call for one."""
    inside: Counter[str] = Counter()
    opening: Counter[str] = Counter()
    for word, is_inside, count in _capitalised(texts):
        (inside if is_inside else opening)[word] += count
    if inside.total() > _TITLE_CASE_SHARE * (words.total - opening.total()):
        return set()
    return {
        word
        for word, count in inside.items()
        if count >= _NEARLY_ALWAYS * (words.uses(word) - opening[word])
        and (count > 1 or count >= _LONE_CAPITAL_SHARE * opening[word])
    }


def _capitalised(texts: Sequence[str]) -> Iterator[tuple[str, bool, int]]:
    """Words with a capital, whether they stand inside a sentence, and how often."""
    found: Counter[tuple[str, str]] = Counter()
    for first in range(0, len(texts), _BATCH):
        # In a text that is all capitals, each word is read as if it opened a sentence.
        batch = [text.replace(" ", "\n ") if text.isupper() else text for text in texts[first : first + _BATCH]]
        found.update(_find_capitals(_drop_stops_of_titles("", "\n " + "\n ".join(batch))))
    for (before, written), count in found.items():
        letter = next(filter(str.isalnum, written), "")
        if letter.isupper() and (word := tokenise(written)):
            yield word[0], written[0] == letter and (before.isalnum() or before in ",;"), count


def _parts_of_addresses(texts: Sequence[str], words: Words) -> set[str]:
    """The words that addresses account for. Of two everyday words that meet mostly there, the rarer."""
    rows = {row for row, text in enumerate(texts) if "@" in text or _has_inner_dot(text)}
    rows.update(words.rows_with(_SIGNS_OF_AN_ADDRESS).tolist())
    addresses = [tokenise(address) for row in rows for address in _find_addresses(texts[row])]
    singles = Counter(word for address in addresses for word in address)
    found = {word for word, count in singles.items() if count >= _ADDRESS_SHARE * words.uses(word)}
    pairs = Counter(pair for address in addresses for pair in pairwise(address) if found.isdisjoint(pair))
    return found | {
        min(pair, key=words.uses)
        for pair, count in pairs.items()
        if count > 2 and 2 * count > words.uses_of_pair(*pair) and not all(map(words.is_grammar, pair))
    }
