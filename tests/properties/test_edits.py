"""Any sequence of edits does to a file what it does to a plain list of rules."""

from collections import Counter

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import cuegrammar
from cuegrammar.model.rule import Condition, Rule
from cuegrammar.syntax.printer import rule_text
from cuegrammar.testing.strategies import rule_files, rules, rulesets

positions = st.integers(0, 20)
has_rules = precondition(lambda machine: machine.model)


def without_count(old, **changes):
    return attrs.evolve(old, count=None, total=None, **changes)


class Edits(RuleBasedStateMachine):
    @initialize(ruleset=rulesets(max_rules=5), data=st.data())
    def open_a_file(self, ruleset, data):
        self.file = cuegrammar.loads(data.draw(rule_files(ruleset)))
        self.model = list(ruleset.rules)
        self.votes = ruleset.strategy == "vote"

    def edit(self, action, old, new, refused=False):
        """The edit puts the `new` rules in place of the `old`, unless that would be invalid."""
        model = list((Counter(self.model) - Counter(old)).elements()) + new
        live = [each for each in model if not each.off]
        unweighted = self.votes and any(not each.pinned and each.weight is None for each in live)
        if refused or unweighted or len({each.identity for each in live}) < len(live):
            before = self.file.dumps()
            with pytest.raises(cuegrammar.CuegrammarError):
                action()
            assert self.file.dumps() == before
        else:
            action()
            self.model = model

    def pick(self, at):
        found = self.file.find()
        return found[at % len(found)]

    @rule(new=rules())
    def add(self, new):
        twins = [each for each in self.file.find() if each.identity == new.identity]
        replaced = sorted(twins, key=lambda each: each.off)[:1]
        is_taken = any(not (each.learned or each.off or each == new) for each in replaced)
        self.edit(lambda: self.file.add(new.act, rule_text(new)), replaced, [new], is_taken)

    @has_rules
    @rule(at=positions)
    def remove(self, at):
        old = self.pick(at)
        self.edit(lambda: self.file.remove(old), [old], [attrs.evolve(old, off=True)] if old.learned else [])

    @has_rules
    @rule(at=positions)
    def switch(self, at):
        old = self.pick(at)
        if old.off:
            self.edit(lambda: self.file.switch_on(old), [old], [without_count(old, off=False)])
        else:
            self.edit(lambda: self.file.switch_off(old), [old], [attrs.evolve(old, off=True)])

    @has_rules
    @rule(at=positions, priority=st.none() | st.integers(-1, 1))
    def pin(self, at, priority):
        old = self.pick(at)
        new = Rule(*old.identity, priority=old.priority if priority is None else priority)
        self.edit(lambda: self.file.pin(old, priority=priority), [old], [new])

    @has_rules
    @rule(at=positions, predictivity=st.floats(0, 1))
    def rescore(self, at, predictivity):
        old = self.pick(at)
        new = without_count(old, predictivity=predictivity, priority=0)
        self.edit(lambda: self.file.set(old, predictivity=predictivity), [old], [new])

    @has_rules
    @rule(at=positions, hundredths=st.integers(0, 10_000))
    def reweigh(self, at, hundredths):
        old = self.pick(at)
        new = without_count(old, weight=hundredths)
        self.edit(lambda: self.file.set(old, weight=hundredths / 100), [old], [new], refused=old.pinned)

    @has_rules
    @rule(at=positions, narrow=st.booleans())
    def set_conditions(self, at, narrow):
        old = self.pick(at)
        new = without_count(old, conditions=(Condition("after", True, ("x",)),) * narrow)
        self.edit(lambda: self.file.set(old, conditions="after!=x" * narrow), [old], [new])

    @has_rules
    @rule(at=positions, act=st.sampled_from(["x", "y", "a new act"]))
    def move(self, at, act):
        old = self.pick(at)
        left_behind = [Rule(*old.identity, off=True)] * old.learned
        new = [old] if act == old.act else [without_count(old, act=act), *left_behind]
        arriving = old.identity._replace(act=act) if act != old.act and not old.off else None
        replaced = [each for each in self.model if each.off and each.identity == arriving]
        self.edit(lambda: self.file.move(old, to=act), [old, *replaced], new)

    @has_rules
    @rule(at=positions, name=st.sampled_from(["x", "#renamed", "test"]))
    def rename_act(self, at, name):
        old = self.pick(at).act

        def renamed(act):
            return name if act == old else act

        def following(condition):
            key, negated, values = condition
            return Condition.among(key, map(renamed, values), negated) if key == "after" else condition

        new = [
            attrs.evolve(each, act=renamed(each.act), conditions=tuple(map(following, each.conditions)))
            for each in self.model
        ]
        joined = Counter(each.identity for each in set(new))
        if len({each.identity for each in self.model}) == len(joined):
            self.edit(lambda: self.file.rename_act(old, name), self.model, new)
            return
        self.file.rename_act(old, name)
        self.model = list(self.file.ruleset.rules)
        survivors = {attrs.evolve(each, off=False) for each in self.model}
        assert {attrs.evolve(each, off=False) for each in new if not each.learned} <= survivors
        assert {each.identity for each in self.model} == joined.keys()

    @invariant()
    def the_file_and_its_text_say_what_the_model_says(self):
        assert Counter(self.file.ruleset.rules) == Counter(self.model)
        assert cuegrammar.loads(self.file.dumps()).ruleset == self.file.ruleset


TestEdits = Edits.TestCase
TestEdits.settings = settings(stateful_step_count=12)
