"""Chooses which of many ranked rules to keep, when the best-ranked match decides each row."""

import heapq

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, Sparse, first_of_each

_BLOCK = 1 << 15  # entries worked on at once, so that the arrays stay in the processor's cache
_NEARLY_BEST = 0.8  # a rule whose gain has shrunk, but not below this share of the next one's, is taken at once


class DecisionList:
    """A local search for the rules whose gains exceed their costs. Rules are numbered best rank first."""

    def __init__(self, matrix: Sparse, acts: Integers, costs: Floats, values: Floats, fallback: Integers) -> None:
        """`matrix` is rules by rows, and `values` acts by rows: what each tag is worth on each row.

        `fallback` is each row's tag when no kept rule matches.
        """
        self.acts, self._costs, self._fallback = acts, costs, fallback
        self._bounds: list[int] = matrix.indptr.tolist()
        self._rows = matrix.indices
        self._fallback_value = values[fallback, np.arange(len(fallback))]
        self.kept: Mask = np.zeros(len(acts), bool)
        self.gain: Floats = np.zeros(len(acts))  # of each kept rule, as the last sweep found it
        self.winner: Integers = np.full(len(fallback), len(acts), np.int32)
        self._value = self._fallback_value.copy()
        self._starts, self._sizes = matrix.indptr[:-1], np.diff(matrix.indptr)
        matching = np.flatnonzero(self._sizes).astype(np.int32)
        cuts = np.flatnonzero(np.diff(self._starts[matching] // _BLOCK)) + 1
        self._blocks = np.split(matching, cuts) if len(matching) else []
        self._entry_value = np.zeros(len(self._rows), np.float32)
        for rules in self._blocks:
            entries = self._block_entries(rules)
            first_of_act = np.repeat(acts[rules].astype(np.intp) * len(fallback), self._sizes[rules])
            self._entry_value[entries] = values.take(first_of_act + self._rows[entries])

    def tags(self) -> Integers:
        tags, decided = self._fallback.copy(), self.winner < len(self.acts)
        tags[decided] = self.acts[self.winner[decided]]
        return tags

    def right_beyond(self, share: float, labels: Integers, rows: Mask) -> Floats:
        """How many more than this share each rule gets right, of those of the rows that it decides."""
        lead = np.bincount(self.winner[rows], (self.tags() == labels)[rows] - share, minlength=len(self.acts) + 1)
        return lead[:-1].astype(float)

    def keep(self, rules: Mask) -> None:
        self.kept = rules.copy()
        self._sweep(None)
        self._sweep(None)  # the first placed the winners; now the gains are exact

    def improve(self, price: float, among: Mask | None = None, may_drop: bool = True) -> None:
        """Add the rules that gain at least `price` times their cost, best first; then drop those that no longer do."""
        among = ~self.kept if among is None else among & ~self.kept
        surplus = self._gains_if_added(among) - price * self._costs
        promising = np.flatnonzero((surplus >= 0) & among)
        queue = list(zip((-surplus[promising]).tolist(), promising.tolist(), strict=True))
        heapq.heapify(queue)
        while queue:
            rule = heapq.heappop(queue)[1]
            entries = self._entries(rule)
            rows, values = self._rows[entries], self._entry_value[entries]
            takes = self.winner.take(rows) > rule
            now = float(((values - self._value.take(rows)) * takes).sum() - price * self._costs[rule])
            if now >= 0 and queue and now < -queue[0][0] * _NEARLY_BEST:
                heapq.heappush(queue, (-now, rule))
            elif now >= 0:
                self.kept[rule] = True
                self.winner[rows[takes]], self._value[rows[takes]] = rule, values[takes]
        self._sweep(price if may_drop else None)

    def cover(self, acts: Integers) -> None:
        """Give each of these acts a rule if it has none: the one that helps most, if any helps at all."""
        if len(lacking := np.setdiff1d(acts, self.acts[self.kept])):
            among = np.isin(self.acts, lacking)
            gains = self._gains_if_added(among)
            helpful = np.flatnonzero((gains > 0) & among)
            self.kept[helpful[first_of_each(self.acts[helpful], -gains[helpful])]] = True
            self.keep(self.kept)

    def trim(self, most: int, needed_acts: Integers) -> None:
        """Drop the least helpful rules, but not a needed act's best, until at most `most` are left."""
        while (excess := self.kept.sum() - most) > 0:
            at = np.flatnonzero(self.kept)
            worth = self.gain[at]
            best = first_of_each(self.acts[at], -worth)
            worth[best[np.isin(self.acts[at][best], needed_acts)]] = np.inf
            self.kept[at[np.argsort(worth, kind="stable")[: -(-excess // 3)]]] = False
            self.keep(self.kept)

    def _gains_if_added(self, among: Mask) -> Floats:
        """Those of other rules than these may be left at 0."""
        gains = np.zeros(len(self.acts), np.float32)
        for rules in (block for block in self._blocks if among[block].any()):
            starts, sizes = self._starts[rules], self._sizes[rules]
            entries = self._block_entries(rules)
            rows = self._rows[entries].astype(np.intp)
            changes = self._entry_value[entries] - self._value.take(rows, mode="wrap")
            changes *= self.winner.take(rows, mode="wrap") > np.repeat(rules, sizes)
            gains[rules] = np.add.reduceat(changes, starts - starts[0])
        return gains

    def _entries(self, rule: int) -> slice:
        return slice(self._bounds[rule], self._bounds[rule + 1])

    def _block_entries(self, rules: Integers) -> slice:
        return slice(self._bounds[rules[0]], self._bounds[rules[-1] + 1])

    def _sweep(self, price: float | None) -> None:
        """Walk up from the lowest kept rule. Each is judged on the rows that no higher rule decides."""
        value = self._fallback_value.copy()
        winner = np.full_like(self.winner, len(self.acts))
        for rule in np.flatnonzero(self.kept)[::-1].tolist():
            entries = self._entries(rule)
            rows, values = self._rows[entries], self._entry_value[entries]
            self.gain[rule] = gain = ((values - value.take(rows)) * (self.winner.take(rows) >= rule)).sum()
            if price is None or gain >= price * self._costs[rule]:
                winner[rows], value[rows] = rule, values
            else:
                self.kept[rule] = False
        self.winner, self._value = winner, value
