"""What the learners compute with matrices is what the engine and the reference compute one utterance at a time."""

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.learning.learn import learn_file
from cuegrammar.learning.matrix.dataset import UNKNOWN, encode
from cuegrammar.learning.matrix.matching import rule_matrix
from cuegrammar.learning.matrix.measuring import engine_tags
from cuegrammar.learning.selective.growing import Grower
from cuegrammar.learning.selective.search_space import SearchSpace
from cuegrammar.learning.selective.selection import Selection
from cuegrammar.learning.selective.weighting import Weighting
from cuegrammar.learning.settings import Settings
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.testing import ReferenceTagger
from cuegrammar.testing import strategies as generate
from tests.learning.corpora import small_corpora

pytestmark = pytest.mark.filterwarnings("ignore:.*label column")
fewer = settings(max_examples=max(10, settings().max_examples // 8))
METHODS = [{"preset": "webb"}, {"preset": "louwerse", "speakers": True}]
METHODS += [{"strategy": strategy, "speakers": True} for strategy in STRATEGIES]


def matches_by_reference(ruleset, rows, alone):
    reference = ReferenceTagger(ruleset)
    tagged = tag_corpus(compile_tagger(ruleset), rows, independent=alone)
    return [
        reference.matching(row.utterance.text, row.utterance.speaker, row.after, row.turn, previous)
        for row, previous in zip(tagged, previous_texts(rows, alone), strict=True)
    ]


def previous_texts(rows, alone):
    pairs = zip([None, *rows], rows, strict=False)
    return [one.text if one and not alone and one.dialogue == other.dialogue else None for one, other in pairs]


@pytest.mark.parametrize("method", METHODS, ids=str)
@fewer
@given(rows=small_corpora(), order=st.randoms())
def test_counts_are_true_and_the_file_is_the_model(method, rows, order):
    learned = learn_file(rows, Settings(**method))
    ruleset = cuegrammar.loads(learned.text).ruleset
    assert set(ruleset.rules) == set(learned.ruleset.rules)
    assert attrs.evolve(ruleset, rules=()) == attrs.evolve(learned.ruleset, rules=())

    matches = matches_by_reference(ruleset, rows, alone=rows[0].dialogue is None)
    for rule in ruleset.rules:
        labels = [row.act for row, found in zip(rows, matches, strict=True) if row.act and rule in found]
        assert rule.learned
        assert rule.condition("after") or (rule.count, rule.total) == (labels.count(rule.act), len(labels))

    place = {name: order.random() for name in sorted({row.dialogue or "" for row in rows})}
    shuffled = sorted(rows, key=lambda row: place[row.dialogue] if row.dialogue else order.random())
    assert learn_file(shuffled, Settings(**method)).text == learned.text


@fewer
@given(small_corpora(), st.integers(1, 3), st.integers(0, 2), st.floats(0, 1), st.floats(0, 1))
def test_raising_a_threshold_only_removes_webb_rules(rows, count, more, one, other):
    def rules(min_count, min_predictivity):
        return set(
            cuegrammar.learn(rows, preset="webb", min_count=min_count, min_predictivity=min_predictivity).ruleset.rules
        )

    loose, strict = rules(count, min(one, other)), rules(count + more, max(one, other))
    assert strict == {rule for rule in loose if rule.count >= count + more and rule.predictivity >= max(one, other)}


@given(st.data())
def test_the_matrix_of_any_rules_is_what_the_reference_matches(draw):
    ruleset = draw.draw(generate.rulesets())
    dialogue = draw.draw(generate.dialogues(ruleset).filter(bool))
    rows = [Utterance(text, ruleset.defaults[None], speaker, "d") for speaker, text in dialogue]
    data = encode(rows, aliases=ruleset.aliases, known_acts=ruleset.acts, ignored=ruleset.ignored)
    after = data.preceding(engine_tags(ruleset, data, ~data.is_dev))
    rules = ruleset.live_rules
    matrix = rule_matrix(rules, data, after).toarray()
    found = [[rule for rule, matches in zip(rules, column, strict=True) if matches] for column in matrix.T]
    assert found == matches_by_reference(ruleset, rows, alone=False)


@pytest.mark.parametrize("strategy", STRATEGIES)
@fewer
@given(rows=small_corpora(), chance=st.integers(0, 99).map(np.random.default_rng))
def test_the_search_tags_as_the_engine_does(strategy, rows, chance):
    data = encode(rows)
    space = SearchSpace(data, ~data.is_dev, Settings(strategy=strategy), use_roles=True)
    sample = space.sample
    defaults = space.defaults(sample)[sample.data.role]
    if strategy == "vote":
        after = sample.data.preceding(chance.integers(len(data.acts), size=len(sample.data)))
        grower = Grower(space, sample)
        features = grower.with_after(grower.additive(), after)
        allowed = Weighting(space).allowed(features, sample)
        weights = chance.integers(4, size=allowed.shape) * allowed
        rules = features.rules(sample, *np.nonzero(weights), weights[weights > 0].tolist())
        sums = features.matrix.T @ weights
        tags = np.where(sums.any(axis=1), sums.argmax(axis=1), defaults)
    else:
        selection = Selection(space)
        pool, labels = selection.gather(sample)
        candidates, matrix = pool.counted(space, sample)
        search = selection.search(candidates, matrix, labels, sample)
        search.keep(chance.random(len(candidates)) < 0.5)
        rules, tags, after = candidates.where(search.kept).rules(), search.tags(), pool.after
    tagger = compile_tagger(space.model(rules, sample))
    previous = previous_texts(data.utterances, alone=rows[0].dialogue is None)
    for row, utterance in enumerate(data.utterances):
        turn = None if data.turn[row] == UNKNOWN else ("first", "new", "same")[data.turn[row]]
        preceding = None if after[row] == UNKNOWN else data.acts[after[row]]
        result = tagger.tag(utterance.text, utterance.speaker, preceding, turn, previous[row])
        assert result.act == data.acts[tags[row]]
