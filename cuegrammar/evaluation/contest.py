"""The contest between the rules that match one utterance: which of them the decision hangs on."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cuegrammar.model.rule import Rule
from cuegrammar.runtime.vote import confidence_of

_MOST_CUES = 3
_LEAST_PART_OF_MARGIN = 0.1  # a phrase that brought less is not said to have made it


class Decision(NamedTuple):
    act: str  # as the next utterance's `after=` sees it
    is_withheld: bool  # for its confidence is below the minimum

    @property
    def tag(self) -> str | None:
        return None if self.is_withheld else self.act


class Contest:
    """Decides as the tagger does, but can also say what it would decide without a rule.

    Hundreds of rules may vote on an utterance, so they are looked up only for the acts that matter.
    """

    def __init__(
        self,
        ranked: Sequence[Rule],
        sums: dict[str, int],
        matching: Callable[[str | None], list[Rule]],
        default: str,
        min_confidence: float,
    ) -> None:
        """`ranked` are the matching rules of which the first decides: all, or under vote the pinned ones.

        `sums` are each act's votes in hundredths, in the order of the acts' names. `matching` gives the rules of an
        act, or for None of all acts, best first.
        """
        self._ranked, self._sums, self._matching = ranked, sums, matching
        self._default, self._min_confidence = default, min_confidence
        self._rules_by_act: dict[str, list[Rule]] = {}
        self.decision = self._decided_by_rank(ranked)
        self.is_vote = not ranked and bool(sums.get(self.decision.act))
        """Whether votes decide it, and not one rule or the default."""
        if self.is_vote:
            others = sums | {self.decision.act: 0}
            self._runner_up = max(others, key=others.__getitem__)
            self._margin = sums[self.decision.act] - others[self._runner_up]

    @property
    def rules(self) -> list[Rule]:
        """All that match, best first."""
        return self._matching(None)

    def standings(self) -> list[tuple[str, int]]:
        """If votes decide: each act that has any, with its sum, the winner first."""
        voted = [(act, total) for act, total in self._sums.items() if total and self.is_vote]
        return sorted(voted, key=lambda each: -each[1])

    def rules_of(self, act: str) -> list[Rule]:
        """The matching rules of an act, best first, which in a vote is heaviest first."""
        if act not in self._rules_by_act:
            self._rules_by_act[act] = self._matching(act)
        return self._rules_by_act[act]

    def tipping(self) -> Iterator[tuple[Rule, Decision]]:
        """Each rule without which the decision would be another, with that other."""
        if self._ranked and (other := self._decided_by_rank(self._ranked[1:])) != self.decision:
            yield self._ranked[0], other
        if self.is_vote:
            # A rival's vote cannot change the act, but it can hold the confidence below the minimum.
            for act, _ in self.standings() if self.decision.is_withheld else [(self.decision.act, 0)]:
                for rule in self.rules_of(act):
                    if (other := self._after_losing(act, rule.weight or 0)) == self.decision:
                        break  # the lighter ones matter still less
                    yield rule, other

    def needed(self) -> list[Rule]:
        """The fewest rules that carry the decision. It stands whichever of the others go, even all at once."""
        if not self.is_vote:
            return list(self._ranked[:1])
        act = self.decision.act
        needed, spared = self.rules_of(act).copy(), 0
        while self._after_losing(act, spared := spared + (needed[-1].weight or 0)) == self.decision:
            if len(needed) == 1:  # the default agrees, but the rule is what decided
                break
            needed.pop()
        return needed

    def cues(self) -> list[Rule]:
        """The rule that decided; in a vote, one for each of the few phrases that made the margin, `any` last."""
        if not self.is_vote:
            return list(self._ranked[:1])
        leads: dict[tuple[str, ...], int] = {}  # how much more each phrase gave the winner than the runner-up
        heaviest: dict[tuple[str, ...], Rule] = {}
        for rule in self.rules_of(self.decision.act):
            phrase = rule.pattern.tokens
            leads[phrase] = leads.get(phrase, 0) + (rule.weight or 0)
            heaviest.setdefault(phrase, rule)
        for rule in self.rules_of(self._runner_up) if self._runner_up != self.decision.act else ():
            if rule.pattern.tokens in leads:
                leads[rule.pattern.tokens] -= rule.weight or 0
        ranking, margin = sorted(leads, key=leads.__getitem__, reverse=True), self._margin
        telling = [phrase for phrase in ranking if leads[phrase] > _LEAST_PART_OF_MARGIN * margin] or ranking[:1]
        cues = []
        for phrase in sorted(telling, key=lambda phrase: not phrase)[:_MOST_CUES]:
            cues.append(heaviest[phrase])
            margin -= leads[phrase]
            if margin <= 0:
                break
        return cues

    def _after_losing(self, act: str, weight: int) -> Decision:
        """The decision of the vote if an act had this much less."""
        if not self._min_confidence:  # then only the winner's loss is asked about, and mostly the margin tells
            if weight < self._margin:
                return self.decision
            if weight > self._margin:
                return Decision(self._runner_up, False)
        return self._decided_by_vote(self._sums | {act: self._sums[act] - weight})

    def _decided_by_rank(self, ranked: Sequence[Rule]) -> Decision:
        if not ranked:
            return self._decided_by_vote(self._sums)
        confidence = 1 if ranked[0].predictivity is None else ranked[0].predictivity
        return Decision(ranked[0].act, confidence < self._min_confidence)

    def _decided_by_vote(self, sums: dict[str, int]) -> Decision:
        act = max(sums, key=sums.__getitem__, default="")  # of equals, the first by name
        if not sums.get(act):
            return Decision(self._default, self._min_confidence > 0)
        return Decision(act, self._min_confidence > 0 and confidence_of(list(sums.values())) < self._min_confidence)
