"""Hypothesis strategies for rule sets, rule files, utterances and dialogues."""

from importlib.util import find_spec

if find_spec("hypothesis") is None:
    raise ModuleNotFoundError(
        "these strategies need Hypothesis: in a clone of cuegrammar, run pip install '.[testing]'", name="hypothesis"
    )

from cuegrammar.testing.strategies.layouts import rule_files
from cuegrammar.testing.strategies.models import rules, rulesets
from cuegrammar.testing.strategies.speech import dialogues, utterances

__all__ = ["dialogues", "rule_files", "rules", "rulesets", "utterances"]
