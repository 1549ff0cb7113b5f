"""What one pass foretells of switching rules off, against runs without them."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cuegrammar
from corpora_adapters import Utterance
from cuegrammar.compile.tables import compile_tagger
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.evaluation.switching import SwitchingOff
from cuegrammar.evaluation.trace import Tracer
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.model.utterance import is_scored

ACTS = "xyz"


def words(random, most):
    return " ".join(random.choices("abc", k=random.randint(1, most)))


def crowded_case(random):
    """Few words and acts, so that rules compete and most depend on the preceding act."""
    lines = {}
    for _ in range(14):
        pattern = random.choice(["any", f'"{words(random, 2)}"', f'"{words(random, 1)}"', f'^"{words(random, 1)}"'])
        condition = random.choice(["", "speaker=p", "echo=all,most", *(f"after={act}" for act in ACTS), "after!=x"])
        numbers = f"0.{random.randint(1, 9)} +{random.randint(0, 4) / 2:.2f}" if random.random() < 0.95 else ""
        lines[random.choice(ACTS), pattern, condition] = numbers
    blocks = (f"act {act}\n{pattern} {numbers} {condition}\n" for (act, pattern, condition), numbers in lines.items())
    rules = cuegrammar.loads("cues 2\ndefault x\ndefault y speaker=q\norder z,y speaker=p\n" + "".join(blocks))
    corpus = [
        Utterance(words(random, 3), random.choice([*ACTS, None]), random.choice("pq"), random.choice("12"), given=known)
        for known in random.choices([False, True], [9, 1], k=30)
    ]
    return rules.ruleset, corpus


def run_without(lines, ruleset, corpus, strategy, min_confidence, independent=False):
    kept = attrs.evolve(ruleset, rules=tuple(rule for rule in ruleset.rules if rule.line not in lines))
    return list(tag_corpus(compile_tagger(kept, strategy, min_confidence), corpus, independent))


def right(rows):
    return {at for at, row in enumerate(rows) if is_scored(row.utterance) and row.result.act == row.utterance.act}


@pytest.mark.parametrize("strategy", STRATEGIES)
@settings(max_examples=settings().max_examples // 2)
@given(st.randoms(use_true_random=True), st.sampled_from([0, 0, 0.5, 0.7]), st.sampled_from([False, False, True]))
def test_fixes_and_breaks_are_those_of_a_run_without_the_rule(strategy, random, min_confidence, independent):
    ruleset, corpus = crowded_case(random)
    run = ruleset, corpus, strategy, min_confidence, independent
    rows = run_without([], *run)
    foretold = SwitchingOff(Tracer(ruleset, strategy, min_confidence), rows)
    for line in (rule.line for rule in ruleset.rules):
        before, after = right(rows), right(run_without([line], *run))
        assert (foretold.fixes[line], foretold.breaks[line]) == (len(after - before), len(before - after))


@pytest.mark.parametrize("strategy", STRATEGIES)
@settings(max_examples=settings().max_examples // 2)
@given(st.randoms(use_true_random=True), st.sampled_from([0, 0, 0.5, 0.7]))
def test_the_rules_that_no_decision_needs_can_all_go_at_once(strategy, random, min_confidence):
    ruleset, corpus = crowded_case(random)
    run = ruleset, corpus[:6], strategy, min_confidence
    rows, tracer = run_without([], *run), Tracer(ruleset, strategy, min_confidence)
    idle = {rule.line for rule in ruleset.rules}
    for row in (row for row in rows if row.result.source != "given"):
        contest = tracer.contest(tracer.reread(row))
        assert contest.decision.tag == row.result.act
        idle -= {rule.line for rule in contest.needed()}
    for old, new in zip(rows, run_without(idle, *run), strict=True):
        assert new.after == old.after
        assert old.result.act in (new.result.act, None)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("the cat", [5]),  # "the" weighs more, but as much for the other act
        ("the cat sat", [6, 5]),
        ("the", [7]),
    ],
)
def test_the_cues_of_a_vote_are_the_phrases_that_made_the_margin(text, lines):
    rules = cuegrammar.loads(
        'cues 1\ndefault b\nact a\n"the" .5 +3\n"cat" .5 +1\n"sat" .5 +1.5\nany .5 +4\nact b\n"the" .5 +3\nany .5 +3.9'
    )
    tracer = Tracer(rules.ruleset, "vote")
    assert [rule.line for rule in tracer.contest(tracer.read(text)).cues()] == lines
