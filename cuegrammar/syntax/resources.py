"""Finds the files of `grammars/`: inside the package once installed, beside it in a checkout."""

from pathlib import Path

from cuegrammar.runtime.errors import CuegrammarError

BUILTIN_PREFIX = "builtin:"
BUILTIN_NAMES = ("ami", "en")


def grammar_file(name: str) -> Path:
    package = Path(__file__).parent.parent
    installed = package / "grammars" / name
    return installed if installed.exists() else package.parent / "grammars" / name


def locate(source: str) -> Path:
    """The file that a path or `builtin:NAME` stands for."""
    if not source.startswith(BUILTIN_PREFIX):
        return Path(source)
    name = source.removeprefix(BUILTIN_PREFIX)
    if name not in BUILTIN_NAMES:
        known = ", ".join(BUILTIN_PREFIX + each for each in BUILTIN_NAMES)
        raise CuegrammarError(f"{source}: there is no such built-in rule file; choose from {known}")
    return grammar_file(f"{name}.cues")
