"""Tags utterances from compiled tables. Standard library only, Python 3.9 or later: a bundle is this source.

An install compiles most of it with mypyc (see hatch_build.py). Compiled code checks each annotation as it runs.
"""

from types import BuiltinFunctionType


def is_compiled() -> bool:
    """Whether this install's engine is machine code. The results are the same either way."""
    from cuegrammar.runtime.engine import tag_turns

    return isinstance(tag_turns, BuiltinFunctionType)
