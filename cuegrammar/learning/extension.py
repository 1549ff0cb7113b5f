"""Learns on top of an existing model, with the settings in its `meta` lines."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from cuegrammar.learning.preparation import prepare
from cuegrammar.learning.published.learner import PresetLearner
from cuegrammar.learning.selective.on_top import Novelty, SearchOnTop
from cuegrammar.learning.settings import Settings
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.model.utterance import Utterance


class Extension(NamedTuple):
    added: list[Rule]  # most helpful first
    renewed: list[tuple[Rule, Rule]]  # learned rules, and the same with new numbers
    dropped: list[Rule]  # learned rules that no longer help


def extend(
    ruleset: RuleSet,
    corpus: Iterable[Utterance],
    *,
    refit: bool = False,
    most: int | None = None,
    strategy: str | None = None,
) -> Extension:
    """The rules to add. With `refit`, learned rules are recounted and must earn their place again.

    `most` asks instead for at most that many rules, those that put most of this corpus's own errors right.
    """
    ruleset = attrs.evolve(ruleset, strategy=strategy or ruleset.strategy)
    settings = Settings.from_meta(ruleset.meta, ruleset.strategy)
    if most is not None:
        settings = Settings(strategy=settings.strategy, punctuation=settings.punctuation, speakers=settings.speakers)
    data, use_roles, *_ = prepare(corpus, attrs.evolve(settings, aliases=ruleset.aliases), file=ruleset)
    movable = [rule for rule in ruleset.rules if refit and rule.learned]
    if settings.method:
        everything = PresetLearner(data, settings, use_roles).fit(~data.is_dev).rules
        kept = {rule.identity: rule for rule in everything}
        added = sorted(filter(Novelty(ruleset).allows, everything), key=lambda rule: -(rule.count or 0))
    else:
        search = SearchOnTop(ruleset, data, settings, use_roles, movable, most)
        added, survivors = search.weigh() if ruleset.strategy == "vote" else search.select()
        kept = {rule.identity: rule for rule in survivors}
    renewed = [(rule, new) for rule in movable if (new := kept.get(rule.identity, rule)) != rule]
    return Extension(added, renewed, [rule for rule in movable if rule.identity not in kept])
