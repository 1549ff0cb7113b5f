"""What the functions of this package take for a rule file."""

from cuegrammar.model.ruleset import RuleSet
from cuegrammar.rules import Rules

Source = Rules | RuleSet


def ruleset_of(source: Source) -> RuleSet:
    return source.ruleset if isinstance(source, Rules) else source
