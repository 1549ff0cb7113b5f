"""A corpus as arrays, in an order that depends only on its content."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from hashlib import blake2b
from itertools import chain, count
from typing import Any

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask, spans
from cuegrammar.learning.matrix.privacy import Words, private_words
from cuegrammar.learning.matrix.role_names import names_nobody
from cuegrammar.model.utterance import Utterance, is_given, place_of, respeller, role_of
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.context import ECHOES, ENDINGS, NOBODY, TURNS, fold_name, turn_between
from cuegrammar.runtime.errors import CuegrammarError, LimitError
from cuegrammar.runtime.tables import END, START
from cuegrammar.runtime.tokens import ending, spaced, spaced_all

UNKNOWN = -1
_SHORT_TEXT = 40  # characters; lone utterances such as "okay" recur by nature
_BATCH = 256  # texts that are tokenised at once
_ECHO_BATCH = 50_000  # rows; bounds the memory that comparing them takes


@attrs.frozen(eq=False, repr=False)
class Dataset:
    """One element a row. The rows of a dialogue are adjacent; a row with no dialogue is a dialogue of its own."""

    utterances: Sequence[Utterance]
    vocabulary: list[str]  # sorted, the anchors among them
    acts: list[str]  # sorted
    roles: list[str]  # folded and sorted
    tokens: Integers  # all rows' tokens, each row between START and END
    length: Integers  # in tokens, without the anchors
    act: Integers  # these five index their names, or are UNKNOWN
    role: Integers
    turn: Integers
    end: Integers
    echo: Integers
    dialogue: Integers
    place: Integers  # in the corpus as it was read
    given: Mask
    is_dev: Mask
    private: Mask  # over the vocabulary: words that no rule may hold
    private_roles: Mask  # over the roles: those that may be people's names, so that no `speaker=` may hold them
    aliases: tuple[tuple[str, ...], ...] = ()  # the tokens are read through these two, so the rules must have them
    ignored: tuple[str, ...] = ()
    in_order: bool = True  # if not, `dialogue` only tells which rows belong together
    shared_with_dev: int = 0  # dialogues that stand in both corpora

    def __len__(self) -> int:
        return len(self.length)

    @property
    def scored(self) -> Mask:
        return (self.act != UNKNOWN) & ~self.given

    @property
    def follows(self) -> Mask:
        """Which rows come after another of their dialogue."""
        return (np.diff(self.dialogue, prepend=-1) == 0) & self.in_order

    @property
    def alone(self) -> Mask:
        """Which rows have no context: they belong to no dialogue, or their order is lost."""
        return (self.turn == UNKNOWN) & ~self.follows

    def preceding(self, tags: Integers) -> Integers:
        """What `after=` sees at each row when the tagger gives these tags."""
        return np.where(self.follows, np.roll(np.where(self.given, self.act, tags), 1), UNKNOWN)

    def act_counts(self, rows: Mask) -> Integers:
        return np.bincount(self.act[rows & self.scored], minlength=len(self.acts))

    def count_dialogues(self, rows: Mask) -> int:
        """How many have a label among these rows."""
        return int(np.count_nonzero(np.bincount(self.dialogue[rows & self.scored])))

    def acts_by_frequency(self, rows: Mask) -> tuple[str, ...]:
        """The acts that label these rows, commonest first."""
        counts = self.act_counts(rows)
        return tuple(self.acts[act] for act in np.argsort(-counts, kind="stable") if counts[act])

    def without_context(self) -> Dataset:
        unknown = np.full(len(self), UNKNOWN, np.int8)
        return attrs.evolve(self, turn=unknown, echo=unknown, in_order=False)

    def by_dialogue(self, right: Mask, rows: Mask) -> tuple[tuple[int, int], ...]:
        """For each dialogue with labels among these rows: how many are `right`, and how many are scored."""
        scored = rows & self.scored
        hits, totals = np.bincount(self.dialogue, right & scored), np.bincount(self.dialogue, scored)
        return tuple(zip(hits[totals > 0].astype(int).tolist(), totals[totals > 0].astype(int).tolist(), strict=True))

    def select(self, rows: Integers) -> Dataset:
        """These rows, in this order. A jump between rows starts a new dialogue."""
        starts = np.cumsum(self.length + 2) - self.length - 2
        opens = (np.diff(rows, prepend=-2) != 1) | (np.diff(self.dialogue[rows], prepend=-1) != 0)
        columns = ("length", "act", "role", "turn", "end", "echo", "place", "given", "is_dev")
        per_row = {name: getattr(self, name)[rows] for name in columns}
        return attrs.evolve(
            self,
            utterances=[self.utterances[row] for row in rows.tolist()],
            tokens=self.tokens[spans(starts[rows], self.length[rows] + 2)],
            dialogue=np.cumsum(opens) - 1,
            **per_row,
        )


def encode(
    corpus: Iterable[Utterance],
    dev: Iterable[Utterance] | None = None,
    aliases: Sequence[tuple[str, ...]] = (),
    known_acts: Iterable[str] = (),
    *,
    ignored: Sequence[str] = (),
    known_roles: Iterable[str] = (),
    keep_private: bool = False,
) -> Dataset:
    """`known_acts` and `known_roles` are those of a file that is being extended; labels take its spelling."""
    as_read = list(corpus)
    training_rows = len(as_read)
    as_read += dev or ()
    training = _dialogues_by_content(as_read, range(training_rows))
    held = _dialogues_by_content(as_read, range(training_rows, len(as_read)))
    place = np.fromiter(chain.from_iterable(places for _, places in training + held), np.int32, len(as_read))
    rows = list(map(as_read.__getitem__, place.tolist()))
    sizes = np.array([len(places) for _, places in training + held], int)
    labels = [row.act for row in rows]
    spellings = _label_spellings(labels[:training_rows], labels[training_rows:], known_acts)
    acts = sorted({*spellings.values(), *known_acts})
    speakers = [row.speaker for row in rows]
    role_names = list(map(role_of, rows))
    folded_roles = {name: fold_name(name) for name in set(role_names) if name is not None}
    roles = sorted(set(folded_roles.values()))
    vocabulary, tokens, length, end = _read_texts(rows, aliases, ignored)
    dialogue = np.repeat(np.arange(len(sizes)), sizes)
    act = _indexes(labels, spellings, acts)
    people = set() if keep_private else _people(speakers, role_names, known_roles)
    private = np.zeros(len(vocabulary), bool)
    if rows and not keep_private:
        private = private_words([row.text for row in rows], people, Words(vocabulary, tokens, length, dialogue, act))
    shared = {key for key, each in held if len(each) > 1 or len(as_read[each[0]].text) > _SHORT_TEXT}
    shared &= {key for key, _ in training}
    data = Dataset(
        rows,
        vocabulary,
        acts,
        roles,
        tokens,
        length,
        act=act,
        role=_indexes(role_names, folded_roles, roles),
        turn=_turns(rows, speakers, np.cumsum(sizes) - sizes),
        end=end,
        echo=echoes(tokens, length, dialogue),
        dialogue=dialogue,
        place=place,
        given=np.fromiter(map(is_given, rows), bool, len(rows)),
        is_dev=np.arange(len(rows)) >= training_rows,
        private=private,
        private_roles=np.array([role in people for role in roles], bool),
        aliases=tuple(aliases),
        ignored=tuple(ignored),
        shared_with_dev=len(shared),
    )
    if not data.scored[:training_rows].any():
        raise CuegrammarError("the corpus has no labelled utterance to learn from")
    if dev is not None and not data.scored[training_rows:].any():
        raise CuegrammarError("the dev corpus has no labelled utterance to choose settings on")
    return data


def _dialogues_by_content(rows: list[Utterance], places: range) -> list[tuple[bytes, list[int]]]:
    """Each dialogue's digest and places, in the order of the digests, so that neither ids nor files' order matter."""
    named: dict[Hashable, list[int]] = defaultdict(list)
    alone = []
    for place in places:
        if (dialogue := rows[place].dialogue) is None:
            alone.append([place])
        else:
            named[dialogue].append(place)

    def digest(dialogue: list[int]) -> bytes:
        content = "\0".join([f"{row.speaker}\0{row.act}\0{row.text}" for row in map(rows.__getitem__, dialogue)])
        return blake2b(content.encode(errors="surrogatepass"), digest_size=16).digest()

    return sorted((digest(each), each) for each in (*named.values(), *alone))


def _label_spellings(training: list[Any], dev: list[Any], known_acts: Iterable[str]) -> dict[str, str]:
    spellings = dict(zip(own := set(training) - {None}, map(respeller(known_acts), own), strict=True))
    if wrong := [label for label in own if not isinstance(label, str) or not label]:
        raise CuegrammarError(f"a label must be text, or None for no label; found {wrong[0]!r}")
    respell = respeller(spellings.values())
    return {label: respell(label) for label in set(dev) - {None}} | spellings


def _indexes(values: list[Any], names: dict[str, str], ordered: list[str]) -> Integers:
    places = {name: at for at, name in enumerate(ordered)}
    lookup = {None: UNKNOWN} | {value: places[name] for value, name in names.items()}
    return np.fromiter(map(lookup.__getitem__, values), np.int32, len(values))


def _turns(rows: list[Utterance], speakers: list[str | None], openings: Integers) -> Integers:
    before = [None, *speakers]
    for row in openings.tolist():
        before[row] = None if rows[row].dialogue is None else NOBODY
    turns = {
        pair: TURNS.index(turn) if (turn := turn_between(*pair)) else UNKNOWN
        for pair in set(zip(before, speakers, strict=False))
    }
    return np.fromiter(map(turns.__getitem__, zip(before, speakers, strict=False)), np.int8, len(rows))


def _people(speakers: list[str | None], their_roles: list[str | None], known_roles: Iterable[str]) -> set[str]:
    """The speakers who may be named as people, folded. A role that the user gave to a speaker is no person."""
    pairs = {(str(speaker), str(role)) for speaker, role in set(zip(speakers, their_roles, strict=True)) if speaker}
    roles = {*known_roles, *(fold_name(role) for speaker, role in pairs if role != speaker)}
    return {name for speaker, _ in pairs if not names_nobody(speaker, name := fold_name(speaker))} - roles


def echoes(tokens: Integers, length: Integers, dialogue: Integers) -> Integers:
    """`echo_between` each row and the one before, as an index of ECHOES."""
    bounds, size = np.concatenate([[0], np.cumsum(length + 2)]), int(tokens.max(initial=0)) + 1
    echoed = np.zeros(len(length), int)
    for first in range(0, len(length), _ECHO_BATCH):
        last = min(first + _ECHO_BATCH + 1, len(length))
        row = np.repeat(np.arange(last - first), length[first:last] + 2)
        said = np.sort(row * size + tokens[bounds[first] : bounds[last]])  # by row, so `row` still fits
        was_said = said[np.searchsorted(said, said - size)] == said - size
        echoed[first + 1 : last] = np.bincount(row[was_said], minlength=last - first)[1:] - 2  # the anchors
    shares = {"all": echoed == length, "most": 2 * echoed >= length, "some": echoed > 0, "none": echoed == 0}
    echo = np.select(list(shares.values()), list(map(ECHOES.index, shares)))
    return np.where((np.diff(dialogue, prepend=-1) == 0) & (length > 0), echo, UNKNOWN).astype(np.int8)


def _read_texts(
    rows: list[Utterance], aliases: Sequence[tuple[str, ...]], ignored: Sequence[str]
) -> tuple[list[str], Any, Any, Any]:
    """The vocabulary, the tokens, and each row's length and ending."""
    respell = Aliases(aliases, ignored).apply if aliases or ignored else None
    numbers: dict[str, int] = defaultdict(count(2).__next__, {START: 0, END: 1})
    batches = [np.zeros(0, np.int32)]
    endings: list[str] = []
    for first in range(0, len(rows), _BATCH):
        lines = _spaced_texts(rows[first : first + _BATCH])
        endings += map(ending, lines)
        if respell:
            lines = [" ".join(respell(line.split())) for line in lines]
        words = f"{START} {f' {END} {START} '.join(lines)} {END}".split()
        batches.append(np.fromiter(map(numbers.__getitem__, words), np.int32, len(words)))
    met = np.concatenate(batches)
    batches.clear()
    vocabulary = sorted(numbers)
    tokens = np.argsort([numbers[word] for word in vocabulary]).astype(np.int32)[met]
    length = np.flatnonzero(met == 1) - np.flatnonzero(met == 0) - 1
    return vocabulary, tokens, length, np.fromiter(map(ENDINGS.index, endings), np.int8, len(endings))


def _spaced_texts(rows: list[Utterance]) -> list[str]:
    try:
        return spaced_all([row.text for row in rows])
    except LimitError:
        for row in rows:
            try:
                spaced(row.text)
            except LimitError as error:
                raise CuegrammarError(f"{place_of(row) or 'the corpus'}: {error}") from None
        raise
