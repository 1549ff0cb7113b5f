"""Utterances and dialogues aimed at the rules of given files."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from hypothesis import strategies as st

from cuegrammar.model.ranking import rank_key
from cuegrammar.model.rule import Rule
from cuegrammar.testing.cases import AnyCase, CaseBuilder, Source, case_of, ruleset_of
from cuegrammar.testing.claims import RivalSearch

_STYLES: tuple[Callable[[str], str], ...] = (str, str, str.capitalize, lambda text: text.replace(" ", ", "))
_ATTEMPTS_PER_RULE, _MOST_ATTEMPTS = 50, 20_000  # to find the rivals, before the first case is drawn


def utterances(*rules: Source, containing: str | Iterable[str] | None = None) -> st.SearchStrategy[AnyCase]:
    """Cases that set the rules of these files against each other.

    With `containing`, a phrase or a list of them, each case holds them all, and the first to be tried are those in
    which a rival rule wins: one for each act that can.
    """
    rulesets = list(map(ruleset_of, rules))
    phrases = [containing] if isinstance(containing, str) else list(containing or ())
    builder = CaseBuilder(rulesets, phrases)
    by_act: dict[str, list[Rule]] = {}
    for rule in sorted(builder.rules, key=rank_key("max-predictivity")):
        by_act.setdefault(rule.act, []).append(rule)
    drawn = _cases(builder, list(by_act.values()))
    if not phrases:
        return drawn
    attempts = min(_MOST_ATTEMPTS, _ATTEMPTS_PER_RULE * (len(builder.rules) + 1))
    found = [each for ruleset in rulesets for each in RivalSearch(ruleset, phrases).examples(ruleset.acts, attempts)]
    rivals = [case_of(each.text, each.speaker, each.after, each.turn, each.previous) for each in found]
    return _rivals_first(rivals, drawn).filter(lambda case: builder.has_phrases(case.text))


def dialogues(*rules: Source, max_size: int = 8) -> st.SearchStrategy[list[tuple[str | None, str]]]:
    """Lists of (speaker, text) for `tag_dialogue`, aimed as `utterances` are."""
    turns = st.lists(utterances(*rules), max_size=max_size)
    return turns.map(lambda cases: [turn for case in cases for turn in _turns(case)][:max_size])


def _turns(case: AnyCase) -> list[tuple[str | None, str]]:
    return [*([] if case.previous is None else [(None, case.previous)]), (case.speaker, case.text)]


@st.composite
def _rivals_first(draw: st.DrawFn, rivals: list[AnyCase], drawn: st.SearchStrategy[AnyCase]) -> AnyCase:
    """Hypothesis does not repeat itself, so once it has had each rival, only the last option is left to it."""
    at = draw(st.integers(0, len(rivals)))
    return rivals[at] if at < len(rivals) else draw(drawn)


@st.composite
def _cases(draw: st.DrawFn, builder: CaseBuilder, rules_by_act: list[list[Rule]]) -> AnyCase:
    def choose(options: Sequence[Any]) -> Any:
        return options[draw(st.integers(0, len(options) - 1)) if len(options) > 1 else 0]

    # The act is chosen first, so that one with few rules is met as often as any.
    targets = [choose(choose(rules_by_act)) for _ in range(choose((0, 1, 1, 2, 2, 3, 5)) if rules_by_act else 0)]
    case = builder.case(targets, choose)
    speaker = case.speaker and choose((case.speaker, case.speaker.upper()))
    return case._replace(text=choose(_STYLES)(case.text), speaker=speaker)
