"""Utterances and dialogues aimed at the rules of given files."""

from collections.abc import Callable, Sequence
from typing import Any

from hypothesis import strategies as st

from cuegrammar.model.rule import Pattern, Rule
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import tokenise
from cuegrammar.testing.cases import Case, CaseBuilder, Source, ruleset_of

_STYLES: tuple[Callable[[str], str], ...] = (str, str, str.capitalize, lambda text: text.replace(" ", ", "))


def utterances(*rules: Source, containing: str | None = None) -> st.SearchStrategy[Case]:
    """Cases that set the rules of these files against each other. With `containing`, each holds that phrase."""
    builder = CaseBuilder(map(ruleset_of, rules))
    if containing is None:
        return _cases(builder, ())
    if not (phrase := tuple(tokenise(containing))):
        raise CuegrammarError(f"containing={containing!r} has no tokens")
    return _cases(builder, (Rule("", Pattern(phrase)),))


def dialogues(*rules: Source, max_size: int = 8) -> st.SearchStrategy[list[tuple[str | None, str]]]:
    """Lists of (speaker, text) for `tag_dialogue`, aimed as `utterances` are."""
    return st.lists(utterances(*rules).map(lambda case: (case.speaker, case.text)), max_size=max_size)


@st.composite
def _cases(draw: st.DrawFn, builder: CaseBuilder, required: tuple[Rule, ...]) -> Case:
    def choose(options: Sequence[Any]) -> Any:
        return options[draw(st.integers(0, len(options) - 1)) if len(options) > 1 else 0]

    targets = [choose(builder.rules) for _ in range(choose((0, 1, 1, 2, 2, 3, 5)) if builder.rules else 0)]
    text, speaker, after, turn = builder.case([*required, *targets], choose)
    style = choose(_STYLES)
    return Case(style(text), speaker and choose((speaker, speaker.upper())), after, turn)
