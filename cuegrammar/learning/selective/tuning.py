"""The selective learners' constants, each with its reason.

They were set on held-out dialogues of eight corpora, at 300 to 190,000 rows. Most optima are flat: halving or doubling
a value moves accuracy by a few tenths of a point. The presets use none of them.
"""

from typing import NamedTuple

# ---- What a rule must show

# Predictivity is count / (total + this), so a rule needs 18 right out of 18 to claim 0.9.
SMOOTHING = 2
# Given many dialogues, a rule must be right in several. That costs no accuracy, and keeps one caller's words out.
MANY_DIALOGUES, FEWEST_DIALOGUES = 10, 3
LONE_ROWS_A_DIALOGUE = 20  # in telling whether there are many, for rows that belong to none
# Users act on a confidence of 0.9. Some rules reach it by luck: those with conditions, which are picked from so many,
# and those of a common act. They may claim it only if they are that many standard errors above.
SURE, SURE_ERRORS = 0.9, 1.5
COMMON_ACT_SHARE = 0.2
MAIN_CUE_COVERAGE = 0.25  # a phrase in this share of its act's utterances, and never wrong, is no lucky pick
# Higher rules take a rule's easiest utterances, and new dialogues are harder than old ones. So a sure rule must be
# right this often on the training utterances that it decides.
SURE_IN_PRACTICE = 0.93
# Either kind stays all the same if it beats every stand-in by this many times the price, or this share of the corpus,
# so long as the sure tags are right often enough as a whole.
INDISPENSABLE, INDISPENSABLE_SHARE = 20, 0.02
LIKELY_DEFAULT = 0.7  # of the commonest act's count; a rarer default is its author's choice, and not a learner's
MIN_SHARE = 0.2  # of its matches, for a ranked `any`: a weak one is still a better fallback than the default
MIN_PHRASE_SHARE = 0.33  # a weaker phrase is no cue to a reader, and leaving those out costs nothing
# Longer phrases gained nothing. Where a token is one letter, five of them are about two words.
MOST_TOKENS, MOST_UNSPACED_TOKENS = 3, 5


def min_count(size: int) -> int:
    """2 at 300 rows, 4 at 20,000 and 9 at 200,000. Lower only adds flukes and time."""
    return max(2, round(float((size / 300) ** (1 / 3))))


# A topic word is in at most this share of the dialogues that chance would spread it over. Landmarks and the terms of
# a lesson fall below; pronouns and most verbs do not.
TOPIC_SPREAD = 0.6
RARE_WORD_RATE = 1 / 2_500  # a word in fewer rows than this cannot show its spread, and is nearly always a topic's
# Some speakers never say "aye" or "yep", so a word is no topic if it often opens its utterance, or tells the act.
OPENING_SHARE = 0.3
# To tell a common act it must do so this often, in many dialogues: they are smoothed as if these more had not.
TELLING_SHARE, TELLING_SMOOTHING = 0.75, 5
# An act as rare as an intent is not met by luck, so less will do.
RARE_ACT_SHARE, TELLING_SHARE_IF_RARE = 0.03, 0.55

# A ranked rule's phrase is judged against utterances in the same situations (see Cues).
LENGTH_BANDS = (2, 3, 5, 8, 10, 15, 22)  # where each begins; a long utterance has every common word
SITUATION_PRIOR = 20  # rows' worth of trust in the broader situation
LEAST_INFORMATION = 0.04  # about the act, in nats an occurrence: "the" and "of" have 0.01, "then" 0.1 and "no" 0.8
CUE_EVIDENCE = 6  # a log-likelihood ratio, which chance gives to about one candidate in 4,000
SHORT_UTTERANCE, LONE_PHRASE_COUNT = 4, 10  # a phrase that is mostly in so short ones need only be right so often


def strictness(size: int) -> float:
    """The part of that evidence and count that is asked for. A small corpus could show no cue at all otherwise."""
    return float(min(1, size / 20_000) ** 0.5)


# A plain cue has its act this often, and is in this share of that act's utterances. At 0.8, "okay" and "right" would
# count, which do depend on their context.
PLAIN_SHARE, PLAIN_COVERAGE = 0.9, 0.05
CONTEXT_LEAD = 2  # a context may overrule a plain cue once the corpus has sided with it this many times more often
CUE_MARGIN = 0.4  # under vote, the lead that a plain cue is given: safe from rounding and folding
STRONG_CONTEXT = 0.6  # a ranked rule of context alone with this predictivity is added last,
STRONG_CONTEXT_COST = 3  # and must gain this many times the price, since it will need exceptions
TRAP_COVERAGE = 0.35  # such a rule that repeats the preceding act is a trap if it would hold on this share of rows


# ---- Which features are tried


class Screen(NamedTuple):
    """What a longer phrase, or one more condition, must show for some act."""

    min_share: float  # of its rows
    min_lift: float  # in that share, over the simpler feature's
    min_evidence: float  # the log-likelihood ratio of the two shares
    full_from: int  # rows; a smaller corpus cannot give that much evidence, and is asked for less in proportion
    most: int  # features from one step, which bounds time and memory


FOR_RANKING = Screen(MIN_SHARE, min_lift=0.01, min_evidence=2, full_from=12_000, most=20_000)
MOST_CONDITIONS = 3  # on a ranked phrase; with two, corpora that lean on context lose a few tenths of a point
# A regression can use weak phrases and any context. It already adds a phrase to a condition, so a pair must show more.
PHRASES_TO_ADD = Screen(min_share=0.05, min_lift=0, min_evidence=1.3, full_from=4_000, most=20_000)
CONTEXTS_TO_ADD = Screen(min_share=0, min_lift=0, min_evidence=0.5, full_from=1, most=1_000)
PAIRS_TO_ADD = Screen(min_share=0.2, min_lift=0.03, min_evidence=2, full_from=1, most=4_000)
COMMON_WORD_SHARE = 0.001  # of rows; such a word is tried though it tells nothing alone, as it may with a condition
# Features with thousands of rows take most of the time. One that only repeats its parent's act needs this much more
# lift for each row that it matches.
LIFT_A_ROW = 3e-6

# ---- The rows on which rules are judged (see Sample)

# Copies without punctuation weigh this much against the corpus: the least weight that keeps such text safe. Vote
# starts lower, since its phrases learn from them in any case, at the weight below.
BARE_WEIGHTS = (0.12, 0.14, 0.16, 0.17, 0.18, 0.19, 0.2, 0.21, 0.22, 0.24, 0.26, 0.28, 0.31, 0.35, 0.4, 0.5)
VOTE_BARE_WEIGHTS = (0.03, 0.12, 0.2, 0.4)
BARE_WEIGHT_FOR_PHRASES = 0.2
BARE_MARGIN = 0.01  # safe is this far above the commonest act's share, which differs from dialogue to dialogue
ROWS_TO_CHECK, STRETCH_TO_CHECK = 5_000, 50  # enough to measure that to a point, in stretches that give context
# Where one act has this share of the rows without a mark, copies and originals contradict each other, and rules would
# win by the luck of which rows were copied. Every row is then copied.
MISSING_MARK_SHARE = 0.5
LONE_WEIGHT = 0.05  # for copies without context: enough that `tag("no")` works, too little to cost accuracy
ENOUGH_COPIES = 5_000  # of each kind, unless each would then outweigh an original
# Spliced copies gain about a point at 300 rows and half a point at 20,000. More of them gain only time.
SPLICES_A_ROW, MOST_SPLICES = 12, 20_000
GUESS_WEIGHT, MOST_GUESSED_WEIGHT = 0.7, 3  # of one guessed row against a labelled one; of all against all

# ---- Choosing ranked rules


def most_ranked_rules(size: int) -> int:
    """About 90 at 300 rows and 600 at 20,000: a file that one can read, and past which accuracy stops rising."""
    return min(2_000, 20 + round(3.9 * float(size**0.5)))


def ranked_price(size: int) -> float:
    """The utterances that a rule must put right. In a large corpus it rises, so that the file stays under its cap."""
    return 0.5 * float(max(1, size / 20_000) ** 0.25)


CONDITION_COST = 0.15  # of the price, so that of two equal rules the simpler wins
WARM_UP = (400.0, 48.0, 12.0, 4.0)  # prices at which the broadest rules settle first
DRAFT_WARM_UP = 48.0  # one step will do for a draft
DRAFTS = 2  # the second sees `after=` itself, which gains 0.3 points where context matters most
TEACHER_RATE = 0.15
TEACHER_ROWS, TEACHER_EPOCHS = 500_000, (2, 12)  # it sees about this many rows, within these numbers of passes


def teacher_share(size: int) -> float:
    """Of a row's soft label; the rest is its own label. In a large corpus, luck plays less part."""
    return 0.7 if size < 50_000 else 0.55


def teacher_price(size: int) -> float:
    """Highest at 20,000 rows. A smaller corpus could not pay it for rare acts; a larger has few passes."""
    return 0.5 * float(min((size / 20_000) ** 0.3, (20_000 / size) ** 0.5))


# ---- Rare acts

FREQUENT_ACT_SHARE = 0.01  # an act this common gets a rule if any helps at all
# How far ranked rules aim at macro-F and not accuracy. The default gains about a point of it and loses no accuracy.
CARE, BALANCED_CARE = 0.3, 1.0
CARED_FOR_BELOW = 0.1  # by default, acts with more than this share all weigh alike: trading among them costs accuracy
F_THRESHOLD = 0.25  # a tag raises its act's F if it is right more often than F / 2, and a typical F is 0.5
BALANCE_POWER = 0.3  # under vote and `balance`, a row weighs its act's size to minus this power
ACT_PRIOR = 10  # added to each act's size, so that an act seen twice does not outweigh the corpus

# ---- Fitting weights


def most_weights(size: int, acts: int) -> int:
    """About 4,600 at 20,000 rows, where a larger cap gains nothing; and fewer if there are few acts to tell apart."""
    return min(12_000, 400 * acts, 300 + round(30 * float(size**0.5)))


def vote_price(size: int) -> float:
    """The L1 penalty on a plain phrase's weight. It rises so that few weights are left to prune."""
    return 0.6 * float(max(1, size / 20_000) ** 0.4)


PAIR_PENALTY = 4.0  # more for each condition on a phrase, as there are so many more such features to be lucky
RIDGE = 2.0  # L2 against L1: spreads weight over a cue's variants, which gains 0.2 points
RATE, EPOCHS = 0.05, 11
SETTLING_RATE, SETTLING_EPOCHS = 0.03, 7  # after pruning, when the weights are nearly right

# ---- The whole run

ROWS_FOR_ONE_POOL = 12_000  # from here up, what is worth trying is found once, without the held-out tenth
LARGE_CORPUS = 100_000  # rows; from here up, a second draft and spliced copies cost time and gain nothing
MOST_ROWS = 300_000  # choose the rules, which bounds memory; all rows are counted
# If rules do worse than the commonest act on enough held-out rows, the price rises by these factors in turn.
ROWS_TO_JUDGE, PRICE_FACTORS = 100, (4, 16, float("inf"))
