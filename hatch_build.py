"""Compiles the runtime with mypyc when a wheel is built. Where that cannot be done, the wheel is plain Python.

Nothing compiled is ever written to the checkout, and an editable install is not compiled, so edits always take effect.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The classes that users hold (tagger, result, errors) stay plain, so they pickle and subclass the same either way.
COMPILED = [
    "aliases",
    "automaton",
    "bits",
    "candidate",
    "context",
    "engine",
    "lone_words",
    "ranked",
    "ranks",
    "tokens",
    "vote",
]

SETUP = """
from mypyc.build import mypycify
from setuptools import setup

modules = mypycify({!r}, debug_level="0", group_name="cuegrammar.runtime.compiled")
setup(name="runtime", packages=[], ext_modules=modules)
"""


def may_compile() -> bool:
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return False
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")
    return not compiler or shutil.which(compiler[0]) is not None  # Windows names none; setuptools looks for it


class CompileRuntime(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return ["mypy>=2.5", "setuptools>=84"] if may_compile() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._workspace = TemporaryDirectory()
        if version == "editable" or not may_compile():
            return
        folder = Path(self._workspace.name)
        self._copy_sources(folder)
        (folder / "setup.py").write_text(SETUP.format([f"cuegrammar/runtime/{name}.py" for name in COMPILED]))
        command = [sys.executable, "setup.py", "build_ext", "--build-lib", "built"]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        if done.returncode:
            self.app.display_warning(f"{done.stdout.decode(errors='replace')}\ncuegrammar will run uncompiled.")
            return
        for path in (folder / "built").rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(path)] = path.relative_to(folder / "built").as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def _copy_sources(self, folder: Path) -> None:
        """Only what the runtime imports, so that mypy needs none of the project's dependencies."""
        for source in [*Path(self.root).glob("cuegrammar/runtime/*.py"), Path(self.root, "corpora_adapters/roles.py")]:
            copy = folder / source.relative_to(self.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        for package in ("cuegrammar", "corpora_adapters"):
            (folder / package / "__init__.py").touch()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._workspace.cleanup()
