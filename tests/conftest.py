import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from cuegrammar.cli.app import cuegrammar as command_group
from tests.paths import CORPORA

# Test processes run side by side; more threads each would only fight for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def corpora() -> Path:
    if not CORPORA.is_dir():
        pytest.skip("the real corpora are not in ../shared/corpora")
    return CORPORA


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(command_group, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run
