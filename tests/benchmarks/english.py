"""Learns the counted lines of grammars/en.cues, and keeps those that can be trusted beside its written ones."""

from collections import Counter

import attrs

import cuegrammar
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.model.rule import Pattern, Rule
from cuegrammar.syntax.printer import rule_line
from tests.benchmarks import everyday

MOST_RULES = 600
FEWEST_IN_ALL, FEWEST_FROM_A_SOURCE = 6, 2  # utterances
LOWEST_PREDICTIVITY = 0.65


def without_learned(rules, is_unwanted=lambda rule: True):
    unwanted = {rule.line for rule in rules.ruleset.rules if rule.learned and is_unwanted(rule)}
    lines = rules.dumps().split("\n")
    return cuegrammar.loads("\n".join(line for number, line in enumerate(lines, 1) if number not in unwanted))


def phrases_of(ruleset):
    phrases = {rule.pattern.tokens for rule in ruleset.live_rules}
    return phrases | {phrase for rule in ruleset.rules for each in rule.conditions for phrase in each.phrases}


def words_of(ruleset):
    spellings = [*ruleset.ignored, *(spelling for line in ruleset.aliases for spelling in line)]
    phrases = [*phrases_of(ruleset), *(spelling.replace("+", "").split() for spelling in spellings)]
    return {word for phrase in phrases for word in phrase}


def is_in_bounds(rule):
    _, at_start, at_end = rule.pattern
    return {
        "yes": at_start and at_end,  # a part of an utterance may stand beside a refusal,
        "backchannel": False,  # or beside a word of substance
        "request": at_start,  # the typed sources ask for so much that any verb seems to be a cue
        "inform": False,  # a line for the default can only hide a cue
    }.get(rule.act, True)


class Vetting:
    """Judges a learned line beside the written ones, on the training rows and on the written phrases themselves."""

    def __init__(self, written, rows):
        self._written = written.ruleset
        tag = written.tagger().tag
        self._rows = [(row, tag(row.text)) for row in rows]
        self._phrases = [(" ".join(phrase), tag(" ".join(phrase))) for phrase in phrases_of(self._written)]

    def accepts(self, rule):
        barred = (rule.act, Pattern(rule.pattern.tokens))
        if any(
            rule.identity == own.identity or (own.off and own.identity[:2] == barred) for own in self._written.rules
        ):
            return False
        tag = compile_tagger(attrs.evolve(self._written, rules=(rule,))).tag
        matched = [(row, result) for row, result in self._rows if tag(row.text).line]

        def overrules(result):
            return result.act != rule.act and result.confidence <= rule.predictivity

        support = Counter(row.file for row, _ in matched if row.act == rule.act)
        changed = [(row, result) for row, result in matched if overrules(result)]
        return (
            sum(count >= FEWEST_FROM_A_SOURCE for count in support.values()) >= 2  # else it is one source's quirk
            and sum(row.act == rule.act for row, _ in changed) >= sum(row.act == old.act for row, old in changed)
            and not any(result.line and overrules(result) and tag(phrase).line for phrase, result in self._phrases)
        )


def relearned(old, sources=tuple(everyday.SOURCES)):
    """The written lines of `old`, with new learned lines: the best supported, as many as there is room for."""
    rules = without_learned(old)
    rows = everyday.training_sample(sources, keep=words_of(rules.ruleset))
    limits = {"min_count": FEWEST_IN_ALL, "min_predictivity": LOWEST_PREDICTIVITY}
    header = cuegrammar.loads(rules.dumps().partition("\nact ")[0])  # for its aliases and fillers
    learned = cuegrammar.learn(rows, independent=True, balance=True, replacing=header, **limits).ruleset.rules
    vetting, room = Vetting(rules, rows), MOST_RULES - len(rules.ruleset.rules)
    kept = [rule for rule in learned if is_in_bounds(rule) and vetting.accepts(rule)]
    for rule in sorted(kept, key=lambda rule: -rule.count)[:room]:
        counted = Rule.counted(*rule.identity, rule.count, rule.total, smoothing=rules.ruleset.smoothing)
        trial = cuegrammar.loads(rules.dumps())
        trial.add(rule.act, rule_line(counted).strip())
        rules = rules if trial.check() else trial  # it would shadow a line, or be shadowed
    return rules
