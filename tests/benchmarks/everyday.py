"""Public corpora with their labels mapped to the acts of `builtin:en`. The mappings are model-written.

A label with no safe counterpart maps to none, and its utterances serve only as context.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

from corpora_adapters import Utterance, read
from cuegrammar.runtime.tokens import tokenise
from tests.benchmarks.common import corpus_path

COMMON_SHARE = 1 / 25_000  # of a source's tokens
# Topic words that those sources happen to share.
SHARED_TOPICS = """
    account book card channel company computer cost design device internet meeting meetings money pass phone transfer
    voice
"""
MOST_OF_AN_ACT = 2_500  # from one source


def by_label(**labels_by_act):
    return {label: act for act, labels in labels_by_act.items() for label in labels.split()}


MULTIDOGO = by_label(
    yes="confirmation",
    no="rejection",
    greet="openinggreeting",
    bye="closinggreeting",
    thanks="thankyou",
    inform="contentonly",
    request="startserviceintent changeseatassignment getboardingpass bookflight getproofofinsurance updateaddress "
    "transfermoney closeaccount replacecard orderchecks",
)
CLINC = by_label(
    yes="yes",
    no="no",
    unsure="maybe",
    greet="greeting",
    bye="goodbye",
    thanks="thank_you",
    repeat="repeat",
    request="cancel timer alarm make_call play_music transfer flip_coin roll_dice text uber book_flight book_hotel "
    "share_location update_playlist whisper_mode reset_settings sync_device freeze_account order order_checks "
    "change_speed change_volume cancel_reservation reminder_update calendar_update shopping_list_update",
    ask_yes_no="are_you_a_bot accept_reservations",
    ask_open="how_old_are_you where_are_you_from who_made_you distance cook_time oil_change_when how_busy calories "
    "replacement_card_duration next_holiday last_maintenance current_location",
)
QUESTION_WORDS = ("what", "whats", "when", "where", "who", "which", "why", "how")
AUXILIARIES = ("is", "are", "am", "was", "do", "does", "did", "has", "should")
ICSI_FORMS = by_label(ask_yes_no="qy", ask_open="qw qo", backchannel="b")  # its `general` column
ICSI_FUNCTIONS = by_label(
    yes="aa", no="ar", unsure="am no", backchannel="bk", request="co", repeat="br", sorry="fa", thanks="ft"
)
ICSI_STATEMENTS = ("s", "df", "e")
ICSI_TAG_QUESTIONS = ("d", "f", "g", "bh", "bu")  # "right?", "really?", and statements said as questions
AMI = by_label(inform="inf", backchannel="bck")

SWITCHBOARD = by_label(
    yes="ny",
    no="nn ar",
    unsure="no aap_am",
    backchannel="b bk",
    ask_yes_no="qy",
    ask_open="qw qo",
    request="ad",
    greet="fp",
    bye="fc",
    thanks="ft",
    sorry="fa",
    repeat="br",
    wait="^h",
    inform="sd sv",
)
DAILYDIALOG = by_label(inform="inform", question="question", request="directive")  # either kind of question


def clinc_act(row):
    """An intent does not fix the form: one may ask for the time, or ask what it is. Keep the rows where it is plain."""
    act, opening = CLINC.get(row.act), row.text.split()[0].partition("'")[0]
    form = "ask_open" if opening in QUESTION_WORDS else "ask_yes_no" if opening in AUXILIARIES else "request"
    return None if act in ("ask_open", "ask_yes_no", "request") and act != form else act


def icsi_act(row):
    if row.act in ICSI_FUNCTIONS:
        return ICSI_FUNCTIONS[row.act]
    if row.columns["general"] == "s":
        return "inform" if row.act in ICSI_STATEMENTS else None
    return None if row.act in ICSI_TAG_QUESTIONS else ICSI_FORMS.get(row.columns["general"])


def mapped(path, act_of):
    return [replace(row, act=act_of(row), columns=None) for row in read(corpus_path(path))]


SOURCES = {
    "MultiDoGO": lambda: mapped("everyday/multidogo.csv", lambda row: MULTIDOGO.get(row.act)),
    "CLINC150": lambda: mapped("everyday/clinc.csv", clinc_act),
    "ICSI": lambda: mapped("everyday/icsi.csv", icsi_act),
    "AMI": lambda: mapped("native/ami.zip", lambda row: AMI.get(row.act)),
}


@cache
def source(name):
    return SOURCES[name]()


@cache
def general_words():
    """Those that are common in three sources on different subjects, and so belong to none."""
    common = []
    for name in ("CLINC150", "ICSI", "AMI"):
        counts = Counter(token for row in source(name) for token in tokenise(row.text))
        fewest = COMMON_SHARE * counts.total()
        common.append({word for word, count in counts.items() if count >= fewest})
    return set.intersection(*common)


def without_topic_words(rows, keep):
    """A digit takes the place of each, since no rule is learned from digits."""
    allowed = (general_words() | keep) - set(SHARED_TOPICS.split())

    def masked(word):
        return word[0] if allowed.issuperset(tokenise(word[0])) else "0"

    return [replace(row, text=re.sub(r"\w+(?:['’-]\w+)*", masked, row.text)) for row in rows]


def training_sample(names, keep):
    """Distinct utterances, few enough of each common act that rare ones count, half of them without a final mark."""
    random, rows = Random(0), []
    for name in names:
        by_act = {}
        for number, row in enumerate(source(name)):
            dialogue = f"{name} {row.dialogue or number}"
            by_act.setdefault(row.act, {})[tuple(tokenise(row.text))] = Utterance(
                row.text, row.act, None, dialogue, file=name
            )
        for act in filter(None, by_act):
            distinct = list(by_act[act].values())
            rows += random.sample(distinct, min(len(distinct), MOST_OF_AN_ACT))
    rows = [replace(row, text=row.text.rstrip(".?! ")) if random.random() < 0.5 else row for row in rows]
    return without_topic_words(rows, keep)


def switchboard(split):
    return mapped(f"tables/swda/{split}.csv", lambda row: SWITCHBOARD.get(row.act))


def dailydialog(split):
    rows = mapped("native/dailydialog.zip", lambda row: DAILYDIALOG.get(row.act))
    return [row for row in rows if row.dialogue.startswith(split)]
