"""Speed and memory, beside fastText in the same run. Run: make speed [ARGS="tagging tables"]

Nothing else should be running. It times an install of the checkout, which is compiled where that can be done.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from cuegrammar.runtime import is_compiled
from tests.benchmarks.common import print_machine
from tests.benchmarks.speed.features import commands, readers
from tests.benchmarks.speed.learning import learning, scaling, suggesting
from tests.benchmarks.speed.tagging import starting, tables, tagging
from tests.benchmarks.speed.workshop import Workshop
from tests.packaging.compiled import compiled_environment
from tests.paths import ROOT

SECTIONS = {
    each.__name__: each for each in (learning, tagging, tables, starting, suggesting, scaling, commands, readers)
}


def main(names):
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"there is no section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
    with tempfile.TemporaryDirectory() as folder:
        if Path(sys.modules["cuegrammar"].__file__).resolve().parent.parent == ROOT:
            command = [sys.executable, "-m", __package__, *names]
            sys.exit(subprocess.call(command, env=compiled_environment(folder)))
        print_machine()
        print(f"The engine is {'compiled' if is_compiled() else 'NOT compiled'}.")
        shop = Workshop(Path(folder))
        for name in names or SECTIONS:
            SECTIONS[name](shop)
        shop.print_targets()


main(sys.argv[1:])
