"""The command line: a thin shell over the library. Each module of `commands` is one command."""

from cuegrammar.cli.app import main

__all__ = ["main"]
