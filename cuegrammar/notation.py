"""Rules and their parts as a rule file writes them, for programs that show them to people."""

from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example
from cuegrammar.syntax.diagnostics import brief, did_you_mean
from cuegrammar.syntax.parser import split_lines
from cuegrammar.syntax.printer import (
    act_line,
    example_fields,
    name_field,
    rule_line,
    rule_text,
    string_field,
    weight_field,
)

__all__ = [
    "act_line",
    "brief",
    "did_you_mean",
    "name_field",
    "rule_line",
    "split_lines",
    "string_field",
    "weight_field",
    "written",
]


def written(subject: Rule | Example | str) -> str:
    """A rule or `test` line without its columns. A setting is text already."""
    if isinstance(subject, str):
        return subject
    return rule_text(subject) if isinstance(subject, Rule) else " ".join(example_fields(subject))
