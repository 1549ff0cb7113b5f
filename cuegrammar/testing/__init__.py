"""Proves things about rule files. `cuegrammar.testing.strategies` adds generators, and needs the `testing` extra."""

from cuegrammar.testing.cases import Case, EchoCase
from cuegrammar.testing.claims import counterexample
from cuegrammar.testing.reference import ReferenceTagger
from cuegrammar.testing.witnesses import witness

__all__ = ["Case", "EchoCase", "ReferenceTagger", "counterexample", "witness"]
