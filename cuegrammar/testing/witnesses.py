"""Searches for an utterance that two rule files tag differently."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random

import attrs

from cuegrammar.compile.tables import compile_tagger
from cuegrammar.model.rule import ANY, Condition, Pattern, Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.testing.cases import END_MARKS, AnyCase, CaseBuilder, Source, case_of, ruleset_of

MOST_ATTEMPTS = 60_000
_ATTEMPTS_PER_RULE = 200


def witness(old: Source, new: Source, strategy: str | None = None) -> Example | None:
    """A `test` line that the old file passes and the new one fails, from which no word or context can be dropped.

    The search is repeatable, and aimed at what changed. It is not exhaustive: None is evidence, not proof.
    """
    old, new = ruleset_of(old), ruleset_of(new)
    # Either file may be told that an act of the other came before, which is no mistake to warn of.
    acts = tuple(sorted({*old.acts, *new.acts, *old.values_asked("after"), *new.values_asked("after")}))
    tag_old, tag_new = (compile_tagger(attrs.evolve(each, declared=acts), strategy).tag for each in (old, new))
    suspects = _suspects(old, new, strategy)
    if not suspects:
        return None

    def differs(case: AnyCase) -> bool:
        return tag_old(*case).act != tag_new(*case).act

    builder = CaseBuilder([old, new])
    attempts = min(MOST_ATTEMPTS, _ATTEMPTS_PER_RULE * (len(builder.rules) + len(suspects)))
    found = next(filter(differs, islice(contests(builder, suspects), attempts)), None)
    if found is None:
        return None
    found = shrunk(found, differs)
    return example_of(tag_old(*found).act or "", found)


def _suspects(old: RuleSet, new: RuleSet, strategy: str | None) -> list[Rule]:
    """Rules of which one must match wherever the files differ. Changed settings add stand-ins."""
    rules = old.live_rules + new.live_rules
    changed = set(old.live_rules) ^ set(new.live_rules)
    suspects = [rule for rule in rules if rule in changed or (not strategy and old.strategy != new.strategy)]
    for spellings in sorted(set(old.aliases) ^ set(new.aliases)):
        suspects += _touching(spellings, rules)
    if ignored := sorted(set(old.ignored) ^ set(new.ignored)):
        suspects += [stand_in for spelling in ignored for stand_in in _touching((spelling,), rules)]
    for role in (None, *sorted(old.roles | new.roles)):
        only = (Condition.among("speaker", [role]),) if role else ()
        if old.default_for(role) != new.default_for(role):
            suspects.append(Rule("", ANY, only))
        moved = {act for _, act in set(enumerate(old.order_for(role))) ^ set(enumerate(new.order_for(role)))}
        if moved:
            suspects += [attrs.evolve(rule, conditions=rule.conditions + only) for rule in rules if rule.act in moved]
    return list(dict.fromkeys(suspects))


def _touching(spellings: tuple[str, ...], rules: list[Rule]) -> list[Rule]:
    """For a changed `alias` or `ignore`: stand-ins for its first spelling, and the rules that have its words."""
    first = tuple(spellings[0].replace("+", "").split())
    words = {word for spelling in spellings for word in spelling.replace("+", "").split()}
    stand_ins = [Rule("", Pattern(first, *anchors)) for anchors in ((False, False), (True, False), (False, True))]
    return [*stand_ins, *(rule for rule in rules if not words.isdisjoint(rule.pattern.tokens))]


def contests(builder: CaseBuilder, suspects: list[Rule]) -> Iterator[AnyCase]:
    """Each suspect alone, against each rule in turn, and in a crowd: a changed number may show only in a contest."""
    random = Random(0)
    rules = builder.rules or suspects
    for suspect, rival in zip(cycle(random.sample(suspects, len(suspects))), cycle(random.sample(rules, len(rules)))):
        crowd = [random.choice(suspects), *random.choices(rules, k=random.randrange(4))]
        for targets in ([suspect], [suspect, rival], [random.choice(suspects), rival], [suspect, *crowd]):
            yield builder.case(targets, random.choice)


def example_of(act: str, case: AnyCase) -> Example:
    return Example(act, case.text, case.speaker, case.after, case.turn, previous=case.previous)


def shrunk(case: AnyCase, holds: Callable[[AnyCase], bool]) -> AnyCase:
    """A case that still holds, and from which nothing more can be dropped."""
    while simpler := next(filter(holds, _simpler(case)), None):
        case = simpler
    return case


def _simpler(case: AnyCase) -> Iterator[AnyCase]:
    context = (case.speaker, case.after, case.turn, case.previous)
    for text in _shorter(case.text):
        yield case_of(text, *context)
    for dropped, value in enumerate(context):
        if value is not None:
            yield case_of(case.text, *(None if at == dropped else each for at, each in enumerate(context)))
    for previous in _shorter(case.previous or ""):
        yield case_of(case.text, case.speaker, case.after, case.turn, previous)


def _shorter(text: str) -> Iterator[str]:
    """The text without one, two or three adjacent words, and without its final mark."""
    bare = text.rstrip("".join(END_MARKS.values()))
    words, mark = bare.split(), text[len(bare) :]
    for size in (1, 2, 3):
        yield from (" ".join(words[:at] + words[at + size :]) + mark for at in range(len(words)))
    if mark:
        yield bare
