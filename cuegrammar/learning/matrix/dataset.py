"""A corpus as arrays, in an order that depends only on its content."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from hashlib import blake2b
from itertools import count
from typing import Any

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Integers, Mask, spans
from cuegrammar.model.utterance import Utterance, is_given, place_of, respeller, role_of
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.runtime.context import ENDINGS, NOBODY, TURNS, fold_name, turn_between
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tables import END, START
from cuegrammar.runtime.tokens import LimitError, ending, spaced, spaced_all

UNKNOWN = -1
_BATCH = 256


@attrs.frozen(eq=False, repr=False)
class Dataset:
    """One element a row. The rows of a dialogue are adjacent; a row with no dialogue is a dialogue of its own."""

    utterances: Sequence[Utterance]
    vocabulary: list[str]  # sorted, the anchors among them
    acts: list[str]  # sorted
    roles: list[str]  # folded and sorted
    tokens: Integers  # all rows' tokens, each row between START and END
    length: Integers  # in tokens, without the anchors
    act: Integers  # these four index their names, or are UNKNOWN
    role: Integers
    turn: Integers
    end: Integers
    dialogue: Integers
    given: Mask
    is_dev: Mask
    shared_with_dev: int = 0  # dialogues that stand in both corpora

    def __len__(self) -> int:
        return len(self.length)

    @property
    def scored(self) -> Mask:
        return (self.act != UNKNOWN) & ~self.given  # type: ignore[no-any-return]

    @property
    def follows(self) -> Mask:
        """Which rows come after another of their dialogue."""
        return np.diff(self.dialogue, prepend=-1) == 0  # type: ignore[no-any-return]

    @property
    def alone(self) -> Mask:
        """Which rows belong to no dialogue, and so have no context."""
        return (self.turn == UNKNOWN) & ~self.follows  # type: ignore[no-any-return]

    def preceding(self, tags: Integers) -> Integers:
        """What `after=` sees at each row when the tagger gives these tags."""
        return np.where(self.follows, np.roll(np.where(self.given, self.act, tags), 1), UNKNOWN)

    def act_counts(self, rows: Mask) -> Integers:
        return np.bincount(self.act[rows & self.scored], minlength=len(self.acts))

    def acts_by_frequency(self, rows: Mask) -> tuple[str, ...]:
        """The acts that label these rows, commonest first."""
        counts = self.act_counts(rows)
        return tuple(self.acts[act] for act in np.argsort(-counts, kind="stable") if counts[act])

    def select(self, rows: Integers) -> "Dataset":
        """These rows, in this order. A jump between rows starts a new dialogue."""
        starts = np.cumsum(self.length + 2) - self.length - 2
        opens = (np.diff(rows, prepend=-2) != 1) | ~self.follows[rows]
        per_row = {
            name: getattr(self, name)[rows] for name in ("length", "act", "role", "turn", "end", "given", "is_dev")
        }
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
) -> Dataset:
    """`known_acts` are those of a file that is being extended; labels take their spelling."""
    training, held = _dialogues_by_content(corpus), _dialogues_by_content(dev or ())
    dialogues = [dialogue for _, dialogue in training + held]
    rows = [row for dialogue in dialogues for row in dialogue]
    training_rows = sum(len(dialogue) for _, dialogue in training)
    labels = [row.act for row in rows]
    spellings = _label_spellings(labels[:training_rows], labels[training_rows:], known_acts)
    acts = sorted({*spellings.values(), *known_acts})
    role_names = list(map(role_of, rows))
    folded_roles = {name: fold_name(name) for name in set(role_names) if name is not None}
    roles = sorted(set(folded_roles.values()))
    vocabulary, tokens, length, end = _read_texts(rows, aliases)
    # Short lone utterances such as "okay" recur by nature.
    shared = {key for key, each in held if len(each) > 1 or len(each[0].text) > 40} & {key for key, _ in training}
    data = Dataset(
        rows,
        vocabulary,
        acts,
        roles,
        tokens,
        length,
        act=_indexes(labels, spellings, acts),
        role=_indexes(role_names, folded_roles, roles),
        turn=_turns(dialogues),
        end=end,
        dialogue=np.repeat(np.arange(len(dialogues)), [len(dialogue) for dialogue in dialogues]),
        given=np.fromiter(map(is_given, rows), bool, len(rows)),
        is_dev=np.arange(len(rows)) >= training_rows,
        shared_with_dev=len(shared),
    )
    if not data.scored[:training_rows].any():
        raise CuegrammarError("the corpus has no labelled utterance to learn from")
    if dev is not None and not data.scored[training_rows:].any():
        raise CuegrammarError("the dev corpus has no labelled utterance to choose settings on")
    return data


def _dialogues_by_content(corpus: Iterable[Utterance]) -> list[tuple[bytes, list[Utterance]]]:
    """Dialogues in the order of a digest of what is said, so that neither ids nor the input's order matter."""
    named: dict[Hashable, list[Utterance]] = defaultdict(list)
    alone = []
    for row in corpus:
        if isinstance(row, str | dict):
            raise TypeError("a corpus is made of utterances; corpora_adapters.read gets them from a path or from dicts")
        if row.dialogue is None:
            alone.append([row])
        else:
            named[row.dialogue].append(row)

    def digest(dialogue: list[Utterance]) -> bytes:
        content = "\0".join([f"{row.speaker}\0{row.act}\0{row.text}" for row in dialogue])
        return blake2b(content.encode(errors="surrogatepass"), digest_size=16).digest()

    return sorted(((digest(each), each) for each in (*named.values(), *alone)), key=lambda pair: pair[0])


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


def _turns(dialogues: list[list[Utterance]]) -> Integers:
    pairs: list[tuple[str | None, str | None]] = []
    for dialogue in dialogues:
        speakers = [row.speaker for row in dialogue]
        pairs += zip([None if dialogue[0].dialogue is None else NOBODY, *speakers], speakers, strict=False)
    turns = {pair: TURNS.index(turn) if (turn := turn_between(*pair)) else UNKNOWN for pair in set(pairs)}
    return np.fromiter(map(turns.__getitem__, pairs), np.int8, len(pairs))


def _read_texts(rows: list[Utterance], aliases: Sequence[tuple[str, ...]]) -> tuple[list[str], Any, Any, Any]:
    """The vocabulary, the tokens, and each row's length and ending."""
    numbers: dict[str, int] = defaultdict(count(2).__next__, {START: 0, END: 1})
    batches = [np.zeros(0, np.int32)]
    endings: list[str] = []
    for first in range(0, len(rows), _BATCH):
        lines = _spaced_texts(rows[first : first + _BATCH])
        endings += map(ending, lines)
        words = f"{START} {f' {END} {START} '.join(lines)} {END}".split()
        batches.append(np.fromiter(map(numbers.__getitem__, words), np.int32, len(words)))
    met = np.concatenate(batches)
    spelled = Aliases(aliases).apply(list(numbers))
    vocabulary = sorted(set(spelled))
    tokens = _indexes(spelled, dict(zip(vocabulary, vocabulary, strict=True)), vocabulary)[met]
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
