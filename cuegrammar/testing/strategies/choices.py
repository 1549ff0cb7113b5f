"""Lets plain code make its choices through Hypothesis, so that they shrink."""

from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from cuegrammar.testing.aiming import Choose


def chooser(draw: st.DrawFn) -> Choose:
    def choose(options: Sequence[Any]) -> Any:
        return options[draw(st.integers(0, len(options) - 1)) if len(options) > 1 else 0]

    return choose
