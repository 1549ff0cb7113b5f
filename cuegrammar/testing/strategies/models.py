"""Rules and rule sets. Few words, names and numbers are used, so that rules overlap and tie often."""

from typing import Any

import attrs
from hypothesis import strategies as st

from cuegrammar.model.rule import ANY, UNBOUNDED, Condition, Pattern, Rule, in_canonical_order
from cuegrammar.model.ruleset import STRATEGIES, Example, RuleSet
from cuegrammar.runtime.context import ECHOES, ENDINGS, TURNS

_TOKENS = ("a", "b", "mhm", "don't", "好")
_ACTS = ("x", "y", "qy^d", "act", 'fo "o", #1', "要求")
_ROLES = ("giver", "follower", "dr. é")
_ALIASES = (("mhm", "mm-hm", "m+h+m+"), ("a", "ah+", "uh"), ("don't", "dont"))
# These overlap each other and the lines above, so that the leftmost and the longest spelling matter.
_PHRASE_ALIASES = (("b", "uh hu+h", "you know it"), ("b a", "ba", "huh uh"))
_IGNORED = ("u+m+", "you know", "uh um", "呃")

_acts, _roles = st.sampled_from(_ACTS), st.sampled_from(_ROLES)
_phrases = st.lists(st.sampled_from(_TOKENS[:2]) | st.sampled_from(_TOKENS), min_size=1, max_size=3).map(tuple)
_anchors = st.sampled_from((False, False, True))
_patterns = st.builds(Pattern, _phrases, _anchors, _anchors) | st.sampled_from(
    (ANY, Pattern(("a",)), Pattern(("b",)), Pattern(("a", "b")), Pattern((), True, True), Pattern(("um",)))
)


def _among(key: str, values: st.SearchStrategy[Any], negatable: bool = False) -> st.SearchStrategy[Condition]:
    negated = st.booleans() if negatable else st.just(False)
    return st.builds(Condition.among, st.just(key), st.lists(values, min_size=1, max_size=2), negated)


_LENGTHS = ((1, 1), (0, 0), (2, 4), (0, 2), (3, 3), (2, UNBOUNDED), (5, UNBOUNDED))
_condition = st.one_of(
    _among("speaker", _roles, negatable=True),
    _among("after", _acts, negatable=True),
    _among("echo", st.sampled_from(ECHOES)),
    _among("turn", st.sampled_from(TURNS)),
    st.sampled_from([Condition("words", False, bounds) for bounds in _LENGTHS]),
    _among("end", st.sampled_from(ENDINGS)),
    _among("with", _phrases),
    _among("without", _phrases),
)
_conditions = st.just(()) | st.lists(_condition, max_size=3).map(
    lambda conditions: in_canonical_order({each.key: each for each in conditions}.values())
)
_numbers: st.SearchStrategy[dict[str, Any]] = st.sampled_from(
    [
        *({"predictivity": each} for each in (0.5, 0.75, 1.0, 0.0, 0.7505)),
        *(
            {"predictivity": each, "count": count, "total": total}
            for each, count, total in (
                (0.5, 1, 2),
                (0.5, 2, 4),
                (0.75, 3, 4),
                (0.667, 2, 3),
                (0.5, 0, 9),
                (1.0, 2, 2),
                (0.5, 3, 4),
            )
        ),
        *({"priority": each} for each in (0, 0, 1, -1)),
    ]
)
_WEIGHTS = (100, 10, 20, 30, 0, 125, 90_000)


@st.composite
def rules(draw: st.DrawFn, weighted: bool = False) -> Rule:
    """Pinned, scored, learned and `off` rules. With `weighted`, every scored one can vote."""
    rule = Rule(draw(_acts), draw(_patterns), draw(_conditions), **draw(_numbers))
    weight = None if rule.pinned else draw(st.sampled_from(_WEIGHTS if weighted else (None, *_WEIGHTS[:2])))
    return attrs.evolve(rule, weight=weight, off=draw(st.sampled_from((False,) * 7 + (True,))))


_texts = st.text('aB #"\\?é', max_size=5)
_examples = st.builds(
    Example,
    _acts,
    _texts,
    *(st.none() | each for each in (_roles, _acts, st.just("new"))),
    previous=st.none() | _texts,
    negated=st.booleans(),
)
_orders = st.dictionaries(st.none() | _roles, st.lists(_acts, min_size=1, unique=True).map(tuple), max_size=2)


def _prefixes(items: tuple[Any, ...]) -> st.SearchStrategy[tuple[Any, ...]]:
    return st.sampled_from([items[:size] for size in range(len(items) + 1)])


@st.composite
def rulesets(draw: st.DrawFn, strategy: str | None = None, max_rules: int = 12) -> RuleSet:
    """Valid rule sets that use every part of the format. One for `vote` runs under all three strategies."""
    strategy = strategy or draw(st.sampled_from(STRATEGIES))
    size = draw(st.integers(0, max_rules))  # left alone, lists are mostly too short for contests
    drawn = draw(st.lists(rules(weighted=strategy == "vote"), min_size=size, max_size=max_rules))
    smoothing = draw(st.sampled_from((0, 0, 2)))
    distinct = tuple({(rule.identity, rule.off): attrs.evolve(rule, smoothing=smoothing) for rule in drawn}.values())
    tests = tuple(draw(st.lists(_examples, max_size=1)))
    acts = [*(rule.act for rule in distinct), *(test.act for test in tests), *draw(st.lists(_acts, max_size=1))]
    return RuleSet(
        strategy=strategy,
        defaults={None: draw(_acts), **draw(st.dictionaries(_roles, _acts, max_size=2))},
        smoothing=smoothing,
        aliases=draw(_prefixes(_ALIASES + _PHRASE_ALIASES)),
        ignored=draw(st.just(()) | _prefixes(_IGNORED)),
        orders=draw(_orders),
        meta=draw(st.sampled_from(({}, {"corpus": 'a "b" # c'}))).copy(),
        declared=tuple(dict.fromkeys(acts)),
        rules=distinct,
        tests=tests,
    )
