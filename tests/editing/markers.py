"""Settles conflicts as a person does in an editor."""

import re

_CONFLICT = re.compile(r"^(<{3,}) ours\r?\n(?P<ours>.*?)^={3,}\r?\n(?P<theirs>.*?)^>{3,} theirs\r?\n", re.M | re.S)


def keeping(side, text):
    """The text with "ours" or "theirs" of every conflict, and no markers."""
    return _CONFLICT.sub(lambda conflict: conflict[side], text)
