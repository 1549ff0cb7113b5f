import os
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, Phase, settings

from cuegrammar.cli.app import cuegrammar as command_group
from tests.paths import CORPORA

# Test processes run side by side; more threads each would only fight for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The default profile draws the same examples on every run; `make properties` draws many more, and new ones.
_UNTIMED = settings(deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow], print_blob=True)
settings.register_profile("quick", _UNTIMED, max_examples=100, derandomize=True)
settings.register_profile("long", _UNTIMED, max_examples=2000, derandomize=False)
settings.register_profile("mutation", settings.get_profile("quick"), phases=[Phase.generate])
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


class _Corpora:
    """The folder of real corpora. Naming a part of it that is absent skips the test."""

    def __truediv__(self, part) -> Path:
        if not (CORPORA / part).exists():
            pytest.skip(f"there is no {CORPORA / part}; see docs/benchmarks.md for how to get it")
        return CORPORA / part


@pytest.fixture(scope="session")
def corpora():
    return _Corpora()


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(command_group, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run


@pytest.fixture(scope="module")
def python39():
    if named := os.environ.get("PYTHON39"):
        return named
    found = shutil.which("python3.9")
    if not found or subprocess.run([found, "-V"], capture_output=True).returncode:
        pytest.skip("no python3.9 on PATH runs; set PYTHON39 to one")
    return found
