"""The rows that the selective learners train on."""

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, spans
from cuegrammar.learning.matrix.dataset import UNKNOWN, Dataset
from cuegrammar.learning.selective import tuning
from cuegrammar.runtime.context import ENDINGS

OPEN = ENDINGS.index("open")


@attrs.frozen(eq=False, repr=False)
class Sample:
    """Training rows, then altered copies of them, which weigh in the choice of rules but are never counted.

    *Bare* copies have lost their punctuation and *lone* ones their speaker and context, as users' input often has.
    *Guessed* rows have no label: the corpus's own such rows, and copies spliced to end as another utterance does.
    They show what a rule would do to text that a small corpus lacks.
    """

    data: Dataset
    source: Integers  # each row's number in the dataset that it was drawn from
    original: Integers  # the row that it copies, or itself
    bare: Mask
    lone: Mask
    guessed: Mask
    counted: Mask
    weight: Floats  # in the choice of rules

    @classmethod
    def draw(
        cls, data: Dataset, training: Mask, bare_share: float, with_lone: bool, with_guesses: bool, needs_role: Mask
    ) -> Sample:
        """At least `bare_share` of the rows get a bare copy. Lone copies keep their role if their act `needs_role`."""
        rows = np.flatnonzero(training)
        # Dialogues stand in the order of their digests, so the first ones are a fair sample.
        own = np.arange(len(rows))
        shares = (bare_share, tuning.LONE_WEIGHT * with_lone)
        blocks = [own, *(own[: max(tuning.ENOUGH_COPIES, round(share * len(own))) if share else 0] for share in shares)]
        # A role that is never labelled talks in its own way, and nobody has asked for its acts.
        is_asked_for = (np.isin(data.role, data.role[training & data.scored]) & ~data.given)[rows]
        splices = min(tuning.SPLICES_A_ROW * len(own), tuning.MOST_SPLICES)
        blocks.append(np.resize(own, splices if with_guesses and len(own) < tuning.LARGE_CORPUS else 0))
        original, block = np.concatenate(blocks), np.repeat(range(4), list(map(len, blocks)))
        bare, lone, spliced = block == 1, block == 2, (block == 3) & is_asked_for[original]
        drawn = data.select(rows[original])
        counted = drawn.scored & (block == 0)
        guessed = spliced | (block == 0) & ~counted & is_asked_for[original] & with_guesses
        drawn = attrs.evolve(
            _splice(drawn, spliced, np.flatnonzero(is_asked_for)) if spliced.any() else drawn,
            end=np.where(bare, OPEN, drawn.end),
            role=np.where(lone & ~needs_role[drawn.act], UNKNOWN, drawn.role),
            turn=np.where(lone, UNKNOWN, drawn.turn),
            echo=np.where(lone, UNKNOWN, drawn.echo),
            dialogue=np.cumsum(lone | (np.diff(drawn.dialogue, prepend=-1) != 0)) - 1,
        )
        return cls(drawn, rows[original], original, bare, lone, guessed, counted, counted.astype(np.float32))

    def weighted(self, training: Mask, bare_weight: float) -> Sample:
        """Only these rows of the dataset count, and the bare copies together weigh `bare_weight` of the rest."""
        weight = ((self.data.scored | self.guessed) & training[self.source]).astype(np.float32)
        guessed = float(tuning.GUESS_WEIGHT * self.guessed.sum() / self.counted.sum())
        guessed = min(guessed, tuning.MOST_GUESSED_WEIGHT)
        sample = attrs.evolve(self, counted=self.counted & (weight > 0), weight=weight)
        shares = (bare_weight * (1 + guessed), tuning.LONE_WEIGHT * (1 + guessed), guessed)
        for copies, share in zip((self.bare, self.lone, self.guessed), shares, strict=True):
            sample = sample._with_share(copies, share)
        return sample

    def with_bare_weight_of_at_least(self, share: float) -> Sample:
        present = float(self.weight[self.bare].sum()) / max(1, int(self.counted.sum()))
        return self._with_share(self.bare, max(share, present))

    def _with_share(self, copies: Mask, share: float) -> Sample:
        weight = self.weight.copy()
        weight[copies] *= share * self.counted.sum() / max(1e-9, float(weight[copies].sum()))
        return attrs.evolve(self, weight=weight)


def _splice(data: Dataset, rows: Mask, originals: Integers) -> Dataset:
    """Cut these rows at a random point, and give each the rest of one of the `originals`, cut in the same proportion.

    From its second copy on, a row also starts as another with its act does. Otherwise the words and the context of
    one utterance would seem to belong together.
    """
    random, length, spliced = np.random.default_rng(0), data.length, np.flatnonzero(rows)

    def one_alike(*columns: Integers) -> Integers:
        """For each row an original that agrees with it in these columns; itself if it is not spliced."""
        kind = np.ravel_multi_index([column - UNKNOWN for column in columns], [each.max() + 2 for each in columns])
        by_kind = originals[np.argsort(kind[originals], kind="stable")]
        low, high = (np.searchsorted(kind[by_kind], kind[spliced], side) for side in ("left", "right"))
        alike = np.arange(len(data))
        alike[spliced] = by_kind[random.integers(low, high)]
        return alike

    first, second = one_alike(data.role, data.act), one_alike(data.role)
    first[spliced[: len(originals)]] = spliced[: len(originals)]
    share = np.where(rows, random.random(len(data)), 1)
    head = np.maximum(np.minimum(length[first], 1), np.rint(share * length[first])).astype(int)
    tail = np.rint((1 - share) * length[second]).astype(int)
    starts = np.cumsum(length + 2) - length - 2
    piece_starts = np.column_stack([starts[first], starts[second] + length[second] + 1 - tail])
    piece_lengths = np.column_stack([head, tail]) + 1  # each with its anchor
    return attrs.evolve(
        data, tokens=data.tokens[spans(piece_starts.ravel(), piece_lengths.ravel())], length=head + tail
    )
