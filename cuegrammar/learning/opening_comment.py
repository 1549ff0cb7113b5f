"""The comment that opens a learned file: how to read and edit it."""

from cuegrammar.model.rule import rounded_thousandths
from cuegrammar.model.ruleset import RuleSet

_HOW_IT_DECIDES = {
    "max-predictivity": "Of the lines that match an utterance, the one with the highest predictivity gives the act.",
    "cascade": "Of the lines that match, the longest phrase gives the act; then after=, order, and predictivity.",
    "vote": "Each line that matches adds its +weight to its act, and the highest sum gives the act.",
}
_FIELDS = [
    '  ^"so"  "right"$  any        at the start; at the end; every utterance. Case and punctuation are ignored',
    "  speaker=  after=  turn=     who speaks; the preceding act; the first utterance, a new or the same speaker",
    "  words=  end=                the length; the closing mark (question, exclamation, stop, or open for none)",
]
_RARER_FIELDS = {
    "echo": "  echo=                       how many of its words the preceding utterance had: all, most, some or none",
    "without": "  without=                    none of these phrases is in the utterance",
}
_HOW_TO_EDIT = [
    "To edit: put `off` before a line, and it is never learned again. A line with no numbers beats all others.",
    'Add `test "some words"` under an act to say what they should get; `cuegrammar test` checks it.',
]
KEEPS_EVERYTHING = "This file keeps everything: its rules may hold names, numbers and addresses from the corpus."


def opening_comment(ruleset: RuleSet) -> list[str]:
    smoothing = ruleset.smoothing
    predictivity = rounded_thousandths(19, 20 + smoothing) / 1000
    counts = "19/20   20 training utterances had this phrase, and 19 of them had this act"
    lines = [_HOW_IT_DECIDES[ruleset.strategy], f'  "thank you"  {predictivity:.3f}  {counts}']
    if smoothing:
        meaning = f"the predictivity is 19 / (20 + {smoothing}), so that a few lucky cases prove little"
        lines.append(f"  smoothing {smoothing}".ljust(30) + meaning)
    lines += _FIELDS + [line for key, line in _RARER_FIELDS.items() if ruleset.values_asked(key)]
    return lines + _HOW_TO_EDIT
