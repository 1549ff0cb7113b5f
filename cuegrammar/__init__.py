"""Dialogue act tagging from a plain-text rule file."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cuegrammar.evaluation.running import TaggedUtterance
from cuegrammar.learner import crossval, learn
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import STRATEGIES, Example, RuleSet
from cuegrammar.rules import Rules, check, edit, load, loads
from cuegrammar.runtime import is_compiled
from cuegrammar.runtime.context import TURNS
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Session, Tagger
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.files import check_output, is_rule_file, open_output
from cuegrammar.versions import diff, merge

if TYPE_CHECKING:
    from cuegrammar.checking.examples import TestReport
    from cuegrammar.checking.search import Search
    from cuegrammar.comparing.comparison import Comparison
    from cuegrammar.comparing.diff import Change
    from cuegrammar.comparing.impact import Impact
    from cuegrammar.comparing.merge import Merged, merge_files
    from cuegrammar.evaluation.evidence import Evidence
    from cuegrammar.evaluation.explanation import Explanation
    from cuegrammar.evaluation.scores import Scores
    from cuegrammar.evaluation.summary import Summary, Tally
    from cuegrammar.learning.crossval import CrossValidation
    from cuegrammar.learning.learn import Learned
    from cuegrammar.learning.outcome import HeldOut
    from cuegrammar.learning.published.presets import PRESETS
    from cuegrammar.refining.suggest import Suggestion
    from cuegrammar.refining.update import HeldOutGain, Update

# These load when they are first named, so that tagging starts without them.
_MODULE_OF = {
    "Change": "comparing.diff",
    "Comparison": "comparing.comparison",
    "CrossValidation": "learning.crossval",
    "Evidence": "evaluation.evidence",
    "Explanation": "evaluation.explanation",
    "HeldOut": "learning.outcome",
    "HeldOutGain": "refining.update",
    "Impact": "comparing.impact",
    "Learned": "learning.learn",
    "merge_files": "comparing.merge",
    "Merged": "comparing.merge",
    "PRESETS": "learning.published.presets",
    "Scores": "evaluation.scores",
    "Search": "checking.search",
    "Suggestion": "refining.suggest",
    "Summary": "evaluation.summary",
    "Tally": "evaluation.summary",
    "TestReport": "checking.examples",
    "Update": "refining.update",
}

__all__ = [
    "PRESETS",
    "STRATEGIES",
    "TURNS",
    "Change",
    "Comparison",
    "CrossValidation",
    "CuegrammarError",
    "Diagnostic",
    "Evidence",
    "Example",
    "Explanation",
    "HeldOut",
    "HeldOutGain",
    "Impact",
    "Learned",
    "Merged",
    "Result",
    "Rule",
    "RuleFileError",
    "RuleSet",
    "Rules",
    "Scores",
    "Search",
    "Session",
    "Suggestion",
    "Summary",
    "TaggedUtterance",
    "Tagger",
    "Tally",
    "TestReport",
    "Update",
    "check",
    "check_output",
    "crossval",
    "diff",
    "edit",
    "is_compiled",
    "is_rule_file",
    "learn",
    "load",
    "loads",
    "merge",
    "merge_files",
    "open_output",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'cuegrammar' has no attribute {name!r}")
    return getattr(import_module(f"cuegrammar.{_MODULE_OF[name]}"), name)
