"""Searches for an utterance that two rule files tag differently."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random

import attrs

from cuegrammar.compile.tables import compile_tagger
from cuegrammar.model.rule import ANY, Condition, Pattern, Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.testing.cases import END_MARKS, Case, CaseBuilder, Source, ruleset_of

_ATTEMPTS_PER_RULE, _MOST_ATTEMPTS = 200, 60_000


def witness(old: Source, new: Source, strategy: str | None = None) -> Example | None:
    """A `test` line that the old file passes and the new one fails, from which no word or context can be dropped.

    The search is repeatable, and aimed at what changed. It is not exhaustive: None is evidence, not proof.
    """
    old, new = ruleset_of(old), ruleset_of(new)
    tag_old, tag_new = compile_tagger(old, strategy).tag, compile_tagger(new, strategy).tag
    suspects = _suspects(old, new, strategy)
    if not suspects:
        return None

    def differs(case: Case) -> bool:
        return tag_old(*case).act != tag_new(*case).act

    builder = CaseBuilder([old, new])
    attempts = min(_MOST_ATTEMPTS, _ATTEMPTS_PER_RULE * (len(builder.rules) + len(suspects)))
    found = next(filter(differs, islice(_cases(builder, suspects), attempts)), None)
    if found is None:
        return None
    found = _shrunk(found, differs)
    return Example(tag_old(*found).act or "", *found)


def _suspects(old: RuleSet, new: RuleSet, strategy: str | None) -> list[Rule]:
    """Rules of which one must match wherever the files differ. Changed settings add stand-ins."""
    rules = old.live_rules + new.live_rules
    changed = set(old.live_rules) ^ set(new.live_rules)
    suspects = [rule for rule in rules if rule in changed or (not strategy and old.strategy != new.strategy)]
    for spellings in sorted(set(old.aliases) ^ set(new.aliases)):
        suspects += [Rule("", Pattern(spellings[:1])), *(rule for rule in rules if spellings[0] in rule.pattern.tokens)]
    for role in (None, *sorted(old.roles | new.roles)):
        only = (Condition.among("speaker", [role]),) if role else ()
        if old.default_for(role) != new.default_for(role):
            suspects.append(Rule("", ANY, only))
        moved = {act for _, act in set(enumerate(old.order_for(role))) ^ set(enumerate(new.order_for(role)))}
        if moved:
            suspects += [attrs.evolve(rule, conditions=rule.conditions + only) for rule in rules if rule.act in moved]
    return list(dict.fromkeys(suspects))


def _cases(builder: CaseBuilder, suspects: list[Rule]) -> Iterator[Case]:
    """Each suspect alone, against each rule in turn, and in a crowd: a changed number may show only in a contest."""
    random = Random(0)
    rules = builder.rules or suspects
    for suspect, rival in zip(cycle(random.sample(suspects, len(suspects))), cycle(random.sample(rules, len(rules)))):
        crowd = [random.choice(suspects), *random.choices(rules, k=random.randrange(4))]
        for targets in ([suspect], [suspect, rival], [random.choice(suspects), rival], [suspect, *crowd]):
            yield builder.case(targets, random.choice)


def _shrunk(case: Case, differs: Callable[[Case], bool]) -> Case:
    while simpler := next(filter(differs, _simpler(case)), None):
        case = simpler
    return case


def _simpler(case: Case) -> Iterator[Case]:
    text, speaker, after, turn = case
    bare = text.rstrip("".join(END_MARKS.values()))
    words, mark = bare.split(), text[len(bare) :]
    texts = [" ".join(words[:at] + words[at + size :]) + mark for size in (1, 2, 3) for at in range(len(words))]
    contexts = [(None, after, turn), (speaker, None, turn), (speaker, after, None)]
    options = [Case(each, speaker, after, turn) for each in (*texts, bare)] + [Case(text, *each) for each in contexts]
    return (option for option in options if option != case)
