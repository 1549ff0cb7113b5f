"""The comment that opens a learned file: how to read and edit it."""

_HOW_IT_DECIDES = {
    "max-predictivity": "Of the lines that match an utterance, the one with the highest predictivity gives the act.",
    "cascade": "Of the lines that match, the longest phrase gives the act; then after=, order, and predictivity.",
    "vote": "Each line that matches adds its +weight to its act, and the highest sum gives the act.",
}

_KEY = """\
  "thank you"  0.950  19/20   20 training utterances had this phrase, and 19 of them had this act
  ^"so"  "right"$  any        at the start; at the end; every utterance. Case and punctuation are ignored
  speaker=  after=  turn=     who speaks; the preceding act; the first utterance, a new or the same speaker
  words=  end=                the length; the closing mark (question, exclamation, stop, or open for none)
To edit: put `off` before a line, and it is never learned again. A line with no numbers beats all others.
Add `test "some words"` under an act to say what they should get; `cuegrammar test` checks it."""


def key_to_reading(strategy: str) -> list[str]:
    return [_HOW_IT_DECIDES[strategy], *_KEY.split("\n")]
