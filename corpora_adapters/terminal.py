"""Make other people's text safe to show on a terminal."""

import re

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""Show control characters, line separators, bidi overrides and lone surrogates as escapes such as `\x1b`."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
