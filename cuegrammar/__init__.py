"""Dialogue act tagging from a plain-text rule file."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cuegrammar.evaluation.running import TaggedUtterance
from cuegrammar.learner import crossval, learn
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import STRATEGIES, Example, RuleSet
from cuegrammar.rules import Rules, check, edit, load, loads
from cuegrammar.runtime.context import TURNS
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Session, Tagger
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.files import check_output, is_rule_file, open_output
from cuegrammar.versions import merge

if TYPE_CHECKING:
    from cuegrammar.checking.examples import TestReport
    from cuegrammar.comparing.diff import Change
    from cuegrammar.comparing.impact import Impact
    from cuegrammar.comparing.merge import Merged
    from cuegrammar.learning.crossval import CrossValidation
    from cuegrammar.learning.learn import Learned
    from cuegrammar.learning.published.presets import PRESETS
    from cuegrammar.refining.suggest import Suggestion
    from cuegrammar.refining.update import Update

# These load when they are first named, so that tagging starts without them.
_MODULE_OF = {
    "TestReport": "checking.examples",
    "Change": "comparing.diff",
    "Impact": "comparing.impact",
    "Merged": "comparing.merge",
    "CrossValidation": "learning.crossval",
    "Learned": "learning.learn",
    "PRESETS": "learning.published.presets",
    "Suggestion": "refining.suggest",
    "Update": "refining.update",
}

__all__ = [
    "PRESETS",
    "STRATEGIES",
    "TURNS",
    "Change",
    "CrossValidation",
    "CuegrammarError",
    "Diagnostic",
    "Example",
    "Impact",
    "Learned",
    "Merged",
    "Result",
    "Rule",
    "RuleFileError",
    "RuleSet",
    "Rules",
    "Session",
    "Suggestion",
    "TaggedUtterance",
    "Tagger",
    "TestReport",
    "Update",
    "check",
    "check_output",
    "crossval",
    "edit",
    "is_rule_file",
    "learn",
    "load",
    "loads",
    "merge",
    "open_output",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'cuegrammar' has no attribute {name!r}")
    return getattr(import_module(f"cuegrammar.{_MODULE_OF[name]}"), name)
