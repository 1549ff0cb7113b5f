"""Where the tests and benchmarks find things."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPORA = ROOT.parent / "shared" / "corpora"
GRAMMARS = ROOT / "grammars"
EXAMPLES = ROOT / "docs" / "examples"
CUEGRAMMAR = [sys.executable, "-m", "cuegrammar"]
