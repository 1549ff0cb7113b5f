"""The lowest versions that pyproject.toml allows install together, and pass the tests that use them. Run: make lowest

It needs the oldest supported Python, since old releases have no wheels for new ones.
"""

import subprocess
import sys
import tomllib
import venv

from tests.paths import ROOT

FOLDER = ROOT / "build" / "lowest"
TEST_TOOLS = ["openpyxl", "pandas", "polars", "pytest", "pytest-lsp", "pytest-xdist"]
TESTS = [
    "adapters",
    "cli",
    "conformance",
    "editing",
    "lsp",
    "integrations/test_sklearn.py",
    "properties/test_testing.py",
]


def main():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    pins = [each.replace(">=", "==") for group in (project["dependencies"], *extras.values()) for each in group]
    venv.create(FOLDER, clear=True)
    python = FOLDER / "bin" / "python"
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile"]
    subprocess.run([*install, *pins, *TEST_TOOLS, "--editable", ROOT], check=True)
    tests = [ROOT / "tests" / each for each in TESTS]
    return subprocess.call([python, "-m", "pytest", "-q", *(sys.argv[1:] or ["-n", "auto"]), *tests], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
