"""Where the tests and benchmarks find things."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPORA = Path(os.environ.get("CUEGRAMMAR_CORPORA") or ROOT / "build" / "corpora").resolve()
GRAMMARS = ROOT / "grammars"
EXAMPLES = ROOT / "docs" / "examples"
CUEGRAMMAR = [sys.executable, "-m", "cuegrammar"]
