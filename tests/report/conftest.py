import csv
from pathlib import Path

import pytest

RULES = """\
cues 1
default inform
alias "yeah" "yep"
act ask
  ^"do you"     0.900  9/10  +2.00
  "printer"     0.600  +0.50
  off "never"
act agree
  "yeah"        0.800  +1.00
  "yeah yeah yeah"  0.300  +0.10
act thank
  "thank you"
  "unheard of"  0.500  +0.10
"""
ROWS = [
    ("1", "agent", "Do you see a light?", "ask"),
    ("1", "customer", "Yeah.", "agree"),
    ("1", "customer", "Well, YEP, the printer is on.", "inform"),
    ("1", "agent", "Thank you.", "thank"),
    ("2", "agent", "Is it on?", "ask"),
    ("2", "customer", "Yeah, yeah, yeah", "agree"),
    ("2", "customer", "The Ｐｒｉｎｔｅｒ’s off, and that ｐｒｉｎｔｅｒ too", "inform"),
    ("2", "agent", "The printer, yeah?", "ask"),
]


@pytest.fixture
def evaluate(run):
    """Runs `eval --html` in an empty folder, which then holds report.html."""

    def evaluate(*options, rules=RULES, rows=ROWS, html="report.html", code=0):
        Path("acts.cues").write_text(rules, encoding="utf-8")
        with Path("test.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("dialogue", "speaker", "text", "act"), *rows])
        return run("eval", "acts.cues", "test.csv", "--html", html, *options, code=code)

    return evaluate
