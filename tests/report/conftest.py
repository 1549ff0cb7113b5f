import csv
import os
import shutil
from pathlib import Path

import pytest

import cuegrammar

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
def files(run):
    """Writes acts.cues and test.csv in an empty folder."""

    def files(rules=RULES, rows=ROWS, columns=("dialogue", "speaker", "text", "act")):
        Path("acts.cues").write_text(rules, encoding="utf-8")
        with Path("test.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([columns, *(row[: len(columns)] for row in rows)])
        return cuegrammar.load("acts.cues")

    return files


@pytest.fixture
def unlabelled(files):
    return lambda rules=RULES, rows=ROWS: files(rules, rows, ("dialogue", "speaker", "text"))


@pytest.fixture
def evaluate(run, files):
    """Runs `eval --html` on those files, and so writes report.html."""

    def evaluate(*options, rules=RULES, rows=ROWS, html="report.html", code=0):
        files(rules, rows)
        return run("eval", "acts.cues", "test.csv", "--html", html, *options, code=code)

    return evaluate


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom Chromium's sandbox does not start
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not is_root, args=flags)


@pytest.fixture
def open_page(browser):
    """Opens a file offline. The page must ask for no other file and log no error."""
    page = browser.new_page(offline=True, permissions=["clipboard-read", "clipboard-write"])
    page.set_default_timeout(10_000)
    complaints, requests = [], []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def open_page(name):
        page.goto(Path(name).resolve().as_uri())
        return page

    yield open_page
    assert complaints == []
    assert set(requests) <= {page.url.partition("#")[0]}
    page.close()
