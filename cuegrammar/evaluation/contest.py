"""The contest between the rules that match one utterance: which of them the decision hangs on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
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
    """Decides as the tagger does, but can also say what it would decide without a rule."""

    __slots__ = ("_by_vote", "_default", "_min_confidence", "decision", "rules", "sums")

    def __init__(self, rules: Sequence[Rule], default: str, by_vote: bool, min_confidence: float) -> None:
        """The rules are those that match, best first."""
        self.rules, self._default, self._by_vote, self._min_confidence = rules, default, by_vote, min_confidence
        self.sums: dict[str, int] = {}  # in hundredths, by the acts' names; empty unless a vote decides
        if rules and (rules[0].pinned or not by_vote):
            confidence = 1 if rules[0].predictivity is None else rules[0].predictivity
            self.decision = Decision(rules[0].act, confidence < min_confidence)
            return
        sums: dict[str, int] = {}
        for rule in rules:
            if rule.weight:
                sums[rule.act] = sums.get(rule.act, 0) + rule.weight
        self.sums = {act: sums[act] for act in sorted(sums)}
        self.decision = self._decided_by(self.sums)

    def tipping(self) -> Iterator[tuple[Rule, Decision]]:
        """Each rule without which the decision would be another, with that other."""
        if not self.sums:
            if self._ranked_winner():
                rest = Contest(self.rules[1:], self._default, self._by_vote, self._min_confidence)
                if rest.decision != self.decision:
                    yield self.rules[0], rest.decision
            return
        # A rival's vote cannot change the act, but it can hold the confidence below the minimum.
        for act in self.sums if self.decision.is_withheld else [self.decision.act]:
            for rule in self.voters(act):
                other = self._decided_by(self.sums | {act: self.sums[act] - (rule.weight or 0)})
                if other == self.decision:
                    break  # the lighter ones matter still less
                yield rule, other

    def needed(self) -> list[Rule]:
        """The fewest rules that carry the decision. It stands whichever of the others go, even all at once."""
        if not self.sums:
            return self._ranked_winner()
        act, needed = self.decision.act, []
        sums, runner_up = self.sums | {act: 0}, self._runner_up()
        for rule in self.voters(act):
            needed.append(rule)
            sums[act] += rule.weight or 0
            if sums[act] >= sums.get(runner_up, 0) and self._decided_by(sums) == self.decision:
                break
        return needed

    def cues(self) -> list[Rule]:
        """The rule that decided; in a vote, one for each of the few phrases that made the margin, `any` last."""
        if not self.sums:
            return self._ranked_winner()
        act, runner_up = self.decision.act, self._runner_up()
        margin = self.sums[act] - self.sums.get(runner_up, 0)
        leads: Counter[tuple[str, ...]] = Counter()  # how much more each phrase gave the winner than the runner-up
        heaviest: dict[tuple[str, ...], Rule] = {}
        for rule in self.voters(act):
            leads[rule.pattern.tokens] += rule.weight or 0
            heaviest.setdefault(rule.pattern.tokens, rule)
        for rule in self.voters(runner_up):
            if rule.pattern.tokens in leads:
                leads[rule.pattern.tokens] -= rule.weight or 0
        ranking = [phrase for phrase, _ in leads.most_common()]
        telling = [phrase for phrase in ranking if leads[phrase] > _LEAST_PART_OF_MARGIN * margin] or ranking[:1]
        cues = []
        for phrase in sorted(telling, key=lambda phrase: not phrase)[:_MOST_CUES]:
            cues.append(heaviest[phrase])
            margin -= leads[phrase]
            if margin <= 0:
                break
        return cues

    def voters(self, act: str) -> Iterator[Rule]:
        """The act's rules that have a weight, heaviest first."""
        return (rule for rule in self.rules if rule.act == act and rule.weight)

    def _runner_up(self) -> str:
        """The act with the second highest sum; "" if no other has a vote."""
        others = self.sums | {self.decision.act: 0}
        act = max(others, key=others.__getitem__)
        return act if others[act] else ""

    def _ranked_winner(self) -> list[Rule]:
        """Where no vote decides: the rule that does, if any."""
        return [rule for rule in self.rules[:1] if rule.pinned or not self._by_vote]

    def _decided_by(self, sums: Mapping[str, int]) -> Decision:
        act = max(sums, key=sums.__getitem__, default="")  # of equals, the first by name
        if not sums.get(act):
            return Decision(self._default, self._min_confidence > 0)
        return Decision(act, self._min_confidence > 0 and confidence_of(list(sums.values())) < self._min_confidence)
