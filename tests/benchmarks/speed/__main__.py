"""Speed and memory, beside the peers in the same run. Run: make speed [ARGS="tagging starting"]

Nothing else should be running. The CRF's training takes most of the time.
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.common import print_machine
from tests.benchmarks.speed.features import commands, readers
from tests.benchmarks.speed.targets import learning, loading, scaling, starting, tagging
from tests.benchmarks.speed.workshop import Workshop

SECTIONS = {section.__name__: section for section in (learning, tagging, starting, loading, commands, readers, scaling)}

if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"there is no section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
print_machine()
with tempfile.TemporaryDirectory() as folder:
    workshop = Workshop(Path(folder))
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name](workshop)
