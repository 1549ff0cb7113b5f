"""Opens rule files that a command will change, and saves them so that no one else's edit is lost."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from cuegrammar.cli.app import FAULT_FOUND, UNUSABLE_INPUT
from cuegrammar.cli.console import say
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.files import read_text, write_text
from cuegrammar.syntax.resources import BUILTIN_PREFIX

files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)


class RuleFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self._read = read_text(path)

    def recovered(self) -> Document:
        return Document.recover(self._read.text, self.path)

    def parsed(self) -> Document:
        return self.recovered().valid()

    def require_writable(self) -> None:
        if self.path.startswith(BUILTIN_PREFIX):
            raise CuegrammarError(f"{self.path}: a built-in file cannot be changed; work on a copy")

    def is_at(self, path: str) -> bool:
        return Path(path).exists() and Path(self.path).exists() and Path(path).samefile(self.path)

    def save(self, text: str, output: str | None = None) -> None:
        """Write this text, in the file's encoding, in its place or to another file."""
        if output and not self.is_at(output):
            write_text(output, text, self._read.encoding)
        elif text != self._read.text:
            self.require_writable()
            if read_text(self.path) != self._read:
                raise CuegrammarError(f"{self.path}: it was changed meanwhile, so nothing is written; try again")
            write_text(self.path, text, self._read.encoding)


def worst_exit_code(paths: Iterable[str], is_sound: Callable[[str], bool]) -> int:
    """Go through all the files, past any that is unusable."""
    code = 0
    for path in paths:
        try:
            code = max(code, 0 if is_sound(path) else FAULT_FOUND)
        except (CuegrammarError, FileNotFoundError, IsADirectoryError, PermissionError) as error:
            say(f"{error.filename or path}: {error.strerror}" if isinstance(error, OSError) else str(error))
            code = UNUSABLE_INPUT
    return code
