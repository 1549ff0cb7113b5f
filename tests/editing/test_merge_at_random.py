"""Two users edit one file at random, in an editor and through the verbs. A merge may lose nothing that they wrote."""

import os
import re
from contextlib import suppress
from itertools import count
from random import Random

import cuegrammar
from cuegrammar import CuegrammarError
from cuegrammar.comparing.diff import diff
from cuegrammar.comparing.merge import merge
from cuegrammar.editing.formatting import format_document
from cuegrammar.syntax.document import Document
from tests.editing.markers import keeping
from tests.editing.samples import EDITED

ROUNDS = 20_000 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 150
ACTS = ["query", "yes", "other", "a b", "act"]
BASE = (
    EDITED.replace("cues 1", "cues 2") + '\n# alone\n\nact "a b"\n\nact query\n  off "okay"  # off\n  ^"okay" 0.5 1/2\n'
)


def edited_at_random(text, random, marks):
    for _ in range(random.randint(1, 5)):
        with suppress(CuegrammarError):
            text = cuegrammar.loads(random.choice([by_verb, in_an_editor])(text, random, next(marks))).dumps()
    return text


def by_verb(text, random, mark):
    rules = cuegrammar.loads(text)
    rule, act = random.choice(rules.find()), random.choice(ACTS)
    random.choice(
        [
            lambda: rules.add(act, f'"{mark}" 0.5 # {mark}'),
            lambda: rules.add(act, random.choice(['"okay"$ 0.5 2/4', '"the mill" 0.5 4/8', '"yeah" 1 1/1'])),
            lambda: rules.add_test(act, mark),
            lambda: rules.remove(rule),
            lambda: rules.switch_off(rule),
            lambda: rules.pin(rule),
            lambda: rules.set(rule, conditions=f"speaker={mark}"),
            lambda: rules.move(rule, to=act),
            lambda: rules.rename_act(act, random.choice(["new", "newer", *ACTS])),
            lambda: rules.add(act, f'test not "{mark}"'),
        ]
    )()
    return rules.dumps()


def in_an_editor(text, random, mark):
    lines = text.splitlines()
    at, other = random.randrange(len(lines)), random.randrange(len(lines))
    added = [[f"# {mark}"], [f"  # {mark}", ""], [""], [f"act yes # {mark}"], [f"meta {mark} x"], ['alias "ok" "okay"']]
    added += [['ignore "the"'], ["smoothing 2"]]
    options = [
        [*lines[:at], *random.choice(added), *lines[at:]],
        [*lines[:at], f"{lines[at]} # {mark}", *lines[at + 1 :]],
        [*lines[:at], *lines[at + 1 :]],
        [lines[other if n == at else at if n == other else n] for n in range(len(lines))],
        format_document(Document.parse(text)).text.splitlines(),
    ]
    return random.choice(["\n", "\r\n"]).join(random.choice(options)) + random.choice(["", "\n"])


def marks_in(text):
    return set(re.findall(r"mark\d+", text))


def own_rules(document):
    return {rule for rule in document.ruleset.rules if not rule.learned}


def test_a_merge_keeps_all_that_either_side_wrote():
    base, clean = Document.parse(BASE), 0
    for seed in range(ROUNDS):
        random, marks = Random(seed), (f"mark{number}" for number in count())
        ours, theirs = (Document.parse(edited_at_random(BASE, random, marks)) for _ in range(2))
        outcome, reverse = merge(BASE, ours.text, theirs.text), merge(BASE, theirs.text, ours.text)
        assert marks_in(outcome.text) == marks_in(ours.text + theirs.text), seed
        assert bool(outcome.conflicts) == bool(reverse.conflicts), seed
        if outcome.conflicts:
            assert not any(Document.recover(keeping(side, outcome.text)).errors for side in ("ours", "theirs")), seed
            continue
        clean += 1
        result = Document.parse(outcome.text)
        assert not diff(result, Document.parse(reverse.text)).rules, seed
        if not any(word in ours.text + theirs.text for word in ("label:", '"ok"', "ignore", "smoothing")):
            written = (own_rules(ours) | own_rules(theirs)) - own_rules(base)
            assert {rule for rule in written if not rule.off} <= own_rules(result), seed
    assert clean > ROUNDS / 2
