"""Small corpora for the learners' tests."""

import random
from functools import cache

from hypothesis import strategies as st

import cuegrammar
from corpora_adapters import Utterance, read
from tests.paths import EXAMPLES

HELPDESK = list(read(EXAMPLES / "helpdesk.csv"))


@cache
def helpdesk_rules(strategy):
    return cuegrammar.learn(HELPDESK, strategy=strategy)


_texts = st.builds(
    lambda words, mark: " ".join(words) + mark,
    st.lists(st.sampled_from(["a", "B", "c", "don't", "要", "求"]), max_size=6),
    st.sampled_from(["", ".", "?", "!"]),
)
_turns = st.tuples(
    _texts, st.sampled_from(["x", "x", "y", 'odd "act"', None]), st.sampled_from(["Giver", "follower", None])
)


@st.composite
def small_corpora(draw):
    dialogues = draw(st.lists(st.lists(_turns, min_size=1, max_size=8), min_size=1, max_size=6))
    names = [None] * len(dialogues) if draw(st.booleans()) else [f"d{number}" for number in range(len(dialogues))]
    rows = [Utterance(*turn, name) for name, turns in zip(names, dialogues, strict=True) for turn in turns]
    rows[0].act = "x"
    return rows


def invented(speakers, dialogues=30):
    """Dialogues in which only who speaks tells an order from a report. `speakers` names each dialogue's two."""
    chance, rows = random.Random(0), []
    for number in range(dialogues):
        for _ in range(12):
            who = chance.randrange(2)
            text, act = chance.choice(
                [("go left", ("order", "report")[who]), ("go on", ("order", "report")[who]), ("okay", "ack")]
            )
            rows.append(Utterance(text, act, speakers(number)[who], f"d{number}"))
    return rows
