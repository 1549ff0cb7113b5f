"""Learns on top of a file. It starts from the file, and changes a line only on evidence from held-out dialogues."""

from collections.abc import Iterable, Mapping

import attrs
import numpy as np

from corpora_adapters.advice import either
from cuegrammar.comparing.diff import Change
from cuegrammar.compile.tables import runnable
from cuegrammar.evaluation.fingerprint import Fingerprint
from cuegrammar.evaluation.intervals import FEWEST_DIALOGUES
from cuegrammar.learning.learn import describe_corpus
from cuegrammar.learning.matrix.arrays import Mask
from cuegrammar.learning.matrix.measuring import engine_tags
from cuegrammar.learning.matrix.splits import validation_sets
from cuegrammar.learning.preparation import Prepared, prepare
from cuegrammar.learning.selective.tuning import SMOOTHING
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.model.utterance import Utterance
from cuegrammar.refining.news import added_dialogues, news_for, stated_size
from cuegrammar.refining.revising import EVIDENCE, Changes, Reviser, Scope, deviations
from cuegrammar.refining.rewriting import rewritten
from cuegrammar.syntax.document import Document

_SLIGHT_GROWTH = 1.1  # a corpus that has grown less cannot justify a long diff,
_SLIGHT_CHURN, _SLIGHT_REFIT_CHURN = 0.045, 0.09  # so no more than this share of the rules is added or dropped
_OUTGROWN = 1.8  # lines that were chosen on about half of the corpus, or less, are better chosen again
_ENOUGH_TO_RECOUNT = 0.75  # of the old corpus's size; new counts from much less would be worse than the old
_ENOUGH_DIALOGUES = 5  # for their agreement to be evidence
_ENOUGH_UNSEEN = 500  # rows, to judge on those alone that the file has surely not learned from
_SPARE = 0.2  # of the new rows; so many can be held out at once
# In standard deviations on held-out dialogues. A file is flattered by those that it has learned from, so with them
# less will do. A longer diff must then do clearly better than a shorter.
_PROOF, _PROOF_BESIDE_OLD, _CLEARLY = 2.0, 1.64, 1.0
# Where the file gets fewer right, the rows were picked for being wrong: at any size, and in a sheet of under 200.
_PICKED, _PICKED_IN_SHEET, _SHEET = 0.2, 0.5, 200


@attrs.frozen
class HeldOutGain:
    """Accuracy before and after, on utterances that had no part in choosing or counting the changes scored on them."""

    utterances: int
    before: float
    after: float
    is_flattered: bool  # the file had learned from some of them before, so both figures run high


@attrs.frozen
class Update:
    """What `update` did."""

    document: Document = attrs.field(repr=False)
    changes: tuple[Change[Rule], ...] = ()  # lines added; with `refit`, learned lines changed and removed too
    # Changes not made, each with the `test` line that it would break or the user's rule that it would silence.
    held_back: Mapping[Change[Rule], Example | Rule] = attrs.field(factory=dict)
    held_out: HeldOutGain | None = None  # None if the corpus has nothing that could be held out
    reason: str | None = None  # why nothing was added, or less was done than asked


def update(
    document: Document, utterances: Iterable[Utterance], *, refit: bool = False, strategy: str | None = None
) -> Update:
    """Add learned lines. `refit` also renews the numbers of learned lines, and drops those that no longer help."""
    ruleset = runnable(document, strategy)
    ruleset = attrs.evolve(ruleset, strategy=strategy or ruleset.strategy)
    settings = Settings.of_file(ruleset)
    return _Updater(document, ruleset, settings, prepare(utterances, settings, file=ruleset), refit).run()


class _Updater:
    def __init__(
        self, document: Document, ruleset: RuleSet, settings: Settings, prepared: Prepared, refit: bool
    ) -> None:
        self._document, self._ruleset, self._settings, self._refit = document, ruleset, settings, refit
        self._data, self._disorder = prepared.data, prepared.disorder
        self._all = np.ones(len(self._data), bool)
        self._reviser = reviser = Reviser(ruleset, self._data, settings, prepared.use_roles)
        self._fingerprint = Fingerprint(self._data.utterances)
        self._is_last_learned = bool(reviser.learned) and self._fingerprint.is_last_learned(ruleset.meta)
        news = news_for(ruleset, reviser.learned, *reviser.counts(self._all), int(self._data.scored.sum()))
        self._news = news._replace(holds_old=True) if self._is_last_learned and news.size >= news.learned_from else news
        self._is_right = reviser.tags == self._data.act
        self._added = added_dialogues(reviser.learned, reviser.learned_matrix, self._data, self._news)
        self._scope = self._scope_allowed()

    def run(self) -> Update:
        if self._has_nothing_new():
            return self._only_recounted()
        if reason := self._why_unfit():
            return Update(self._document, held_out=self._unchanged_accuracy(), reason=reason)
        parts, is_flattered = self._held_out_parts()
        held = np.logical_or.reduce([~self._all, *parts])
        rights = np.sum([self._rights_on(part) for part in parts], axis=0) > 0 if parts else self._is_right[None]
        choice = self._choose(rights, held, is_flattered)
        done = self._written(self._plans(self._all)[choice], choice > len(EVIDENCE)) if choice else self._least_change()
        # Where the file is flattered, the fairer "before" is its lines as counted without the rows that score them.
        before = rights[0] if is_flattered else self._is_right
        held_out = self._gain(held, before, rights[choice] if done.changes else before, is_flattered) if parts else None
        if is_flattered and not done.changes:
            held_out = self._unchanged_accuracy() or held_out
        reasons = [] if choice and done.changes else ["no new line helps on held-out dialogues"]
        if self._refit and not self._scope.recounts:
            sizes = f"{self._news.size:,} utterances are too few to replace counts from {self._news.counted_on:,}"
            reasons.append(f"{sizes}, so give the old corpus too")
        return attrs.evolve(done, held_out=held_out, reason="; ".join(reasons) or None)

    # What the corpus can be used for

    def _scope_allowed(self) -> Scope:
        news, ruleset = self._news, self._ruleset
        recounts = self._refit and news.size >= _ENOUGH_TO_RECOUNT * news.counted_on
        smoothing = ruleset.smoothing or (SMOOTHING if recounts and not self._settings.method else 0)
        scope = Scope(smoothing, self._refit, recounts)
        if self._is_slight():
            share = _SLIGHT_REFIT_CHURN if self._refit else _SLIGHT_CHURN
            return scope._replace(most=max(1, int(share * len(ruleset.live_rules))))
        return scope

    def _is_slight(self) -> bool:
        news = self._news
        return news.holds_old and news.size <= _SLIGHT_GROWTH * (news.counted_on if self._refit else news.learned_from)

    def _has_nothing_new(self) -> bool:
        news = self._news
        if self._is_last_learned:
            return news.counts_agree or not self._scope.recounts
        is_relabelled = news.size == news.learned_from and Fingerprint.is_in(self._ruleset.meta)
        return news.counts_agree and news.size <= news.learned_from and not is_relabelled

    def _why_unfit(self) -> str | None:
        news, data = self._news, self._data
        in_context = any(rule.condition(key) for rule in self._reviser.learned for key in ("after", "turn", "echo"))
        if in_context and self._disorder:
            return f"the rows seem to be {self._disorder}, and the file's rules need them as they were said"
        if in_context and self._scope.recounts and not data.follows.any():
            return "the corpus names no dialogues, so the lines that use context cannot be counted again"
        if news.holds_old:
            return None
        suggest = either("suggest()", "`cuegrammar suggest`")
        cure = f"give the corpus that the file was learned from too, or let {suggest} propose lines for you to judge"
        least = _PICKED_IN_SHEET if news.size < _SHEET else _PICKED
        if news.size < news.learned_from and self._is_right[data.scored].mean() < least:
            return f"the file gets most of these rows wrong, so they cannot show what a new line would break; {cure}"
        if data.count_dialogues(self._all) < _ENOUGH_DIALOGUES and news.size < news.learned_from:
            return f"there are too few dialogues to tell whether a new line helps; {cure}"
        return None

    def _is_flattered(self) -> bool:
        return bool(self._reviser.learned) and (self._news.holds_old or self._fingerprint.overlaps(self._ruleset.meta))

    def _held_out_parts(self) -> tuple[list[Mask], bool]:
        """Dialogues that the file has not learned from, if enough are known; and whether others had to do."""
        data, seed = self._data, self._settings.seed
        if not self._is_flattered():
            return validation_sets(data, self._all, seed), False
        if data.count_dialogues(self._added) >= FEWEST_DIALOGUES:
            return validation_sets(data, self._added, seed), False
        new = self._fingerprint.surely_new(self._ruleset.meta)
        sample = np.fromiter((row.dialogue in new for row in data.utterances), bool, len(data))
        size, new_rows = (sample & data.scored).sum(), self._news.size - self._news.learned_from
        if data.count_dialogues(sample) < FEWEST_DIALOGUES or size < min(_ENOUGH_UNSEEN, _SPARE * self._news.size):
            return validation_sets(data, self._all, seed), True
        return [sample] if size <= _SPARE * new_rows else validation_sets(data, sample, seed), False

    # The choice between plans

    def _plans(self, training: Mask) -> list[Changes]:
        """From the least change to the most: none but new numbers, each degree of evidence, and perhaps all anew."""
        reviser, scope = self._reviser, self._scope
        fresh = reviser.learn_afresh(training)
        plans = [reviser.recounted(training, scope), *reviser.by_evidence(fresh, training, scope)]
        return [*plans, reviser.afresh(fresh, training, scope)] if self._is_outgrown() or not reviser.learned else plans

    def _is_outgrown(self) -> bool:
        return self._scope.recounts and not self._is_slight() and self._news.size >= _OUTGROWN * self._chosen_on() > 0

    def _chosen_on(self) -> int:
        """Refits in small steps count the lines on ever more rows, but the choice of them is as old as it was."""
        return min(self._news.counted_on, stated_size(self._ruleset, "chosen-on") or self._news.counted_on)

    def _rights_on(self, part: Mask) -> list[Mask]:
        """For each plan that the other rows suggest, which of these it gets right."""
        tags: dict[tuple[Change[Rule], ...], Mask] = {(): self._is_right & part}
        plans = list(map(tuple, self._plans(~part)))
        for plan in plans:
            if plan not in tags:
                tags[plan] = part & (engine_tags(self._reviser.model(list(plan)), self._data, part) == self._data.act)
        return [tags[plan] for plan in plans]

    def _choose(self, rights: Mask, held: Mask, is_flattered: bool) -> int:
        def lead(plan: int, other: int) -> float:
            """Rows of one dialogue go together, so where there are enough dialogues, they must agree too."""
            outcomes = self._reviser.worth * held * (rights[plan].astype(int) - rights[other])
            by_dialogue = deviations(np.bincount(self._data.dialogue, outcomes).astype(float))
            is_enough = self._data.count_dialogues(held) >= _ENOUGH_DIALOGUES
            return min(deviations(outcomes), by_dialogue) if is_enough else deviations(outcomes)

        best, proof = 0, _PROOF_BESIDE_OLD if self._news.holds_old else _PROOF
        for plan in range(1, len(rights)):
            if lead(plan, 0) >= proof and lead(plan, best) >= _CLEARLY:
                best = plan
        if self._is_outgrown() and (is_flattered or lead(-1, best) > -_PROOF):
            return len(rights) - 1
        return best

    def _gain(self, held: Mask, before: Mask, after: Mask, is_flattered: bool) -> HeldOutGain:
        rows = held & self._data.scored
        return HeldOutGain(int(rows.sum()), float(before[rows].mean()), float(after[rows].mean()), is_flattered)

    def _unchanged_accuracy(self) -> HeldOutGain | None:
        """On whatever the file has not learned from, however little that is."""
        rows = self._data.scored & (self._added if self._is_flattered() else self._all)
        return self._gain(rows, self._is_right, self._is_right, False) if rows.any() else None

    # The result

    def _least_change(self) -> Update:
        """No plan helps. If that is because a test bars the lines that would, its user should know."""
        done = self._written(self._reviser.recounted(self._all, self._scope))
        if not self._ruleset.tests:
            return done
        barred = self._reviser.guard.holds_back([each for each in self._plans(self._all)[1] if not each.old])
        return attrs.evolve(done, held_back={**done.held_back, **barred})

    def _only_recounted(self) -> Update:
        """Counts that an edit has made stale are renewed, but what `after=` sees always drifts a little."""
        changes = self._reviser.recounted(self._all, self._scope)
        held_back = self._reviser.guard.holds_back(changes)
        if any(each.new and not each.new.condition("after") and each not in held_back for each in changes):
            return self._written(changes)
        return Update(self._document, reason="the file has already learned from this corpus")

    def _written(self, changes: Changes, is_afresh: bool = False) -> Update:
        held_back = self._reviser.guard.holds_back(changes)
        made = tuple(change for change in changes if change not in held_back)
        if not made:
            return Update(self._document, held_back=held_back)
        news, earlier = self._news, self._ruleset.meta
        if (news.holds_old and news.size >= news.learned_from) or self._scope.recounts:
            corpus = describe_corpus(self._data, self._all)
        else:
            corpus = f"{news.learned_from + news.size * (not news.holds_old):,} labelled utterances"
        meta = self._fingerprint.as_meta(earlier if self._reviser.learned else None)
        if " labelled utterances" in earlier.get("corpus", corpus):  # else they are the user's words
            meta = {"corpus": corpus} | meta
        chosen_on = news.size if is_afresh else self._chosen_on()
        if self._scope.recounts and (0 < chosen_on < news.size or "chosen-on" in earlier):
            meta["chosen-on"] = f"{chosen_on:,} labelled utterances"
        return Update(rewritten(self._document, made, meta, self._scope.smoothing), made, held_back)
