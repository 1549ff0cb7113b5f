"""A compiled copy of the checkout, which is itself never compiled."""

import os
import subprocess
import sys

from tests.paths import ROOT


def compiled_environment(folder):
    """Installs the package into `folder`. With these variables, a new Python imports it from there."""
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, ROOT], check=True
    )
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT))), "PYTHONSAFEPATH": "1"}
