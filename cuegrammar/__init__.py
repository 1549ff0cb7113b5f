"""Dialogue act tagging from a plain-text rule file."""

from cuegrammar.learner import learn
from cuegrammar.rules import Rules, load, loads
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Session, Tagger
from cuegrammar.syntax.diagnostics import RuleFileError

__all__ = ["CuegrammarError", "Result", "RuleFileError", "Rules", "Session", "Tagger", "learn", "load", "loads"]
