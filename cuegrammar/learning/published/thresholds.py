"""The published way to learn: keep every n-gram that passes a count and a predictivity threshold."""

from itertools import product

import attrs
import numpy as np

from cuegrammar.learning.matrix.arrays import Floats, Integers, Mask, first_of_each
from cuegrammar.learning.matrix.candidates import Candidates
from cuegrammar.learning.matrix.conditions import where_all_hold
from cuegrammar.learning.matrix.counting import tally
from cuegrammar.learning.matrix.dataset import Dataset
from cuegrammar.learning.matrix.measuring import engine_tags
from cuegrammar.learning.matrix.phrases import find_phrases
from cuegrammar.learning.published.presets import AfterCase, Preset
from cuegrammar.model.rule import Condition, Conditions, Rule, in_canonical_order
from cuegrammar.model.ruleset import RuleSet

# Webb's grid.
GRID_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10)
GRID_PREDICTIVITIES = tuple(percent / 100 for percent in range(0, 101, 5))


def best_cell(surface: Floats) -> tuple[int, int]:
    """Of equally good cells, the one with the highest thresholds and so the fewest rules."""
    row, column = np.argwhere(surface == surface.max())[-1].tolist()
    return row, column


class ThresholdLearner:
    """Finds the n-grams once, and then learns from any rows of the dataset."""

    def __init__(self, data: Dataset, preset: Preset, use_roles: bool, lowest_count: int) -> None:
        self._data, self._preset = data, preset
        self._phrases = find_phrases(
            data, most_tokens=preset.longest, most_parts=preset.longest, min_count=lowest_count
        )
        self._roles = data.roles if preset.by_role and use_roles else []
        by_role: list[Conditions] = [(Condition.among("speaker", [role]),) for role in self._roles]
        by_length: list[Conditions] = [(Condition("words", False, lengths),) for lengths in preset.lengths]
        self._cells = [role + length for role, length in product(by_role or [()], by_length or [()])]

    def fit(self, training: Mask, min_count: int, min_predictivity: float, only_for: Mask | None = None) -> RuleSet:
        """With `only_for`, rules that cannot match one of those rows are left out, which saves time."""
        cues = self._cues(training, self._cells, min_count)
        cues = cues.where(cues.reaching(min_count, min_predictivity))
        header = self._header(training)
        cases = [case for case in self._preset.after_cases if set(case.gives) <= set(header.declared)]
        if cases and self._data.follows.any():
            plain = attrs.evolve(header, rules=tuple(cues.rules()))
            after = self._data.preceding(engine_tags(plain, self._data, training))
            overrides = (self._overrides(case, plain, training, after, min_count, min_predictivity) for case in cases)
            rules = (*plain.rules, *(rule for each in overrides for rule in each))
            return attrs.evolve(header, rules=rules)
        if only_for is not None:
            cues = cues.where((self._phrases.matrix @ only_for.astype(np.float32) > 0)[cues.phrase])
        return attrs.evolve(header, rules=tuple(cues.rules()))

    def surface(self, training: Mask, held_out: Mask) -> Floats:
        """Accuracy on `held_out` over the whole grid, counts by predictivities, from one count; `after=` aside."""
        data, header = self._data, self._header(training)
        rows = np.flatnonzero(held_out & data.scored)
        occurs = self._phrases.matrix[:, rows]
        cues = self._cues(training, self._cells, 1)
        cues = cues.where(np.diff(occurs.indptr)[cues.phrase] > 0)
        cues = cues.where(cues.best_first(header.strategy, self._places(header, cues)))
        cue, row = occurs[cues.phrase].tocsc().nonzero()
        holds = np.array([where_all_hold(data, cell)[rows] for cell in self._cells])[cues.conditions[cue], row]
        order = np.lexsort((cue[holds], row[holds]))
        cue, row = cue[holds][order], row[holds][order]
        roles = [*data.roles, None]
        defaults = np.array([data.acts.index(header.default_for(role)) for role in roles])[data.role[rows]]
        accuracy = np.zeros((len(GRID_COUNTS), len(GRID_PREDICTIVITIES)))
        for at in np.ndindex(accuracy.shape):
            kept = np.flatnonzero(cues.reaching(GRID_COUNTS[at[0]], GRID_PREDICTIVITIES[at[1]])[cue])
            winners = kept[np.diff(row[kept], prepend=-1) != 0]
            tags = defaults.copy()
            tags[row[winners]] = cues.act[cue[winners]]
            accuracy[at] = np.mean(tags == data.act[rows])
        return accuracy

    def _cues(
        self, training: Mask, cells: list[Conditions], min_count: int, after: Integers | None = None
    ) -> Candidates:
        """Each phrase in each cell, with its commonest act."""
        data = self._data
        groups = [where_all_hold(data, cell, after) for cell in cells]
        counts = tally(self._phrases.matrix, groups, data, training & data.scored, min_count)
        best = counts.where(first_of_each(counts.cue * len(cells) + counts.group, -counts.count, counts.act))
        return Candidates(self._phrases, cells, data.acts, *best)

    def _overrides(
        self, case: AfterCase, plain: RuleSet, training: Mask, after: Integers, min_count: int, min_predictivity: float
    ) -> list[Rule]:
        """The rules with `after=` that change what a cue says, in one of the preset's cases."""
        preceding = [Condition.among("after", [act]) for act in case.after or plain.declared if act in plain.declared]
        if not preceding:
            return []
        cells = [in_canonical_order((*cell, each)) for cell, each in product(self._cells, preceding)]
        cues = self._cues(training, cells, min_count, after)
        says = {(rule.pattern, rule.conditions): rule.act for rule in plain.rules}

        def changes_the_cue(rule: Rule) -> bool:
            said = says.get((rule.pattern, tuple(each for each in rule.conditions if each.key != "after")))
            return rule.act in case.gives and said != rule.act and (case.instead_of is None or said in case.instead_of)

        return list(filter(changes_the_cue, cues.where(cues.reaching(min_count, min_predictivity)).rules()))

    def _header(self, training: Mask) -> RuleSet:
        data = self._data
        rows = {None: training} | {role: training & (data.role == at) for at, role in enumerate(self._roles)}
        orders = {role: order for role, each in rows.items() if (order := data.acts_by_frequency(each))}
        return RuleSet(
            strategy=self._preset.strategy,
            defaults={role: order[0] for role, order in orders.items()},
            orders=orders if self._preset.by_role and self._preset.strategy == "cascade" else {},
            aliases=data.aliases,
            ignored=data.ignored,
            declared=tuple(sorted(orders[None])),
        )

    def _places(self, header: RuleSet, cues: Candidates) -> Integers:
        """Each cue's place in its role's `order` line."""
        roles = (next((each.values[0] for each in cell if each.key == "speaker"), None) for cell in self._cells)
        orders = [{act: place for place, act in enumerate(header.order_for(role))} for role in roles]
        places = np.array([[order.get(act, len(order)) for act in self._data.acts] for order in orders])
        return places[cues.conditions, cues.act]
