"""Small model-written rule files, and ways to edit them as a user would."""

import cuegrammar

EDITED = """\
cues 1
strategy max-predictivity   # the usual one
default other
alias "yeah" "yeh" "yea+"
meta corpus "sample"

# Questions
act query
  "have you"                    0.900  90/100
  # overfits one map
  "the mill"                    0.750  3/4  # seen twice
  "any chance"   0.9   end=question   # scored by hand
  test "Have you got a mill?"

act yes
  ^"yeah"$                      0.910  91/100       after=query
  "Yes, please"  without="no"

act other
  "okay"                        0.600  60/100
"""


def header(strategy="max-predictivity", *settings):
    return "\n".join(["cues 1", f"strategy {strategy}", "default other", *settings, ""])


def edited(text, *edits):
    """The text after edits, each a function of `Rules`, or a pair of a passage and what replaces it."""
    for edit in edits:
        if isinstance(edit, tuple):
            assert edit[0] in text
            text = text.replace(*edit, 1)
        else:
            rules = cuegrammar.loads(text)
            edit(rules)
            text = rules.dumps()
    return text


def squeezed(text):
    """The lines that are not blank, with single spaces."""
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
