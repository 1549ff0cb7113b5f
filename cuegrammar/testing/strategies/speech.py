"""Utterances and dialogues aimed at the rules of given files."""

from collections.abc import Callable

from hypothesis import strategies as st

from cuegrammar.model.rule import Pattern, Rule
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import tokenise
from cuegrammar.testing.aiming import Aim, Case
from cuegrammar.testing.sources import Source, ruleset_of
from cuegrammar.testing.strategies.choices import chooser

_STYLES: tuple[Callable[[str], str], ...] = (str, str, str.capitalize, lambda text: text.replace(" ", ", "))


def utterances(*rules: Source, containing: str | None = None) -> st.SearchStrategy[Case]:
    """Cases that set the rules of these files against each other. With `containing`, each holds that phrase."""
    aim = Aim(map(ruleset_of, rules))
    if containing is None:
        return _cases(aim, ())
    if not (phrase := tuple(tokenise(containing))):
        raise CuegrammarError(f"containing={containing!r} has no tokens")
    return _cases(aim, (Rule("", Pattern(phrase)),))


def dialogues(*rules: Source, max_size: int = 8) -> st.SearchStrategy[list[tuple[str | None, str]]]:
    """Lists of (speaker, text) for `tag_dialogue`, aimed as `utterances` are."""
    return st.lists(utterances(*rules).map(lambda case: (case.speaker, case.text)), max_size=max_size)


@st.composite
def _cases(draw: st.DrawFn, aim: Aim, required: tuple[Rule, ...]) -> Case:
    choose = chooser(draw)
    targets = [choose(aim.rules) for _ in range(choose((0, 1, 1, 2, 2, 3, 5)) if aim.rules else 0)]
    text, speaker, after, turn = aim.case([*required, *targets], choose)
    style = choose(_STYLES)
    return Case(style(text), speaker and choose((speaker, speaker.upper())), after, turn)
