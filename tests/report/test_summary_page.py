"""The page of `summary --html`, in a real Chromium."""

import json
from pathlib import Path

import pytest

from corpora_adapters import Utterance
from tests.report.conftest import ROWS
from tests.report.pages import overflowing, rows, texts


@pytest.fixture
def summary(open_page, unlabelled, run):
    def summary(*options, **files):
        unlabelled(**files)
        run("summary", "acts.cues", "test.csv", "--html", "summary.html", *options)
        return open_page("summary.html")

    return summary


def said(page):
    return [[row[2] for row in ROWS].index(text) for text in texts(page, ".utterance")]


def test_the_charts_show_the_summary(summary):
    page = summary()
    assert texts(page, ".figure strong") == ["8", "30", "12.5%"]
    assert rows(page, "#acts")[0] == ["agree", "4", "50.0%", "43.3%", "0"]
    assert rows(page, "#speaker")[1] == ["customer", "", "4", "50.0%", "56.7%", "0.0%"]
    bar = page.locator("#speaker .stack").last
    assert bar.get_attribute("aria-label") == "agree 75.0%, ask 25.0%"
    agree, ask = (segment.bounding_box()["width"] for segment in bar.locator("span").all())
    assert agree / ask == pytest.approx(3, rel=0.02)
    page.locator("#speaker").get_by_label("Share of").select_option("words")
    assert bar.get_attribute("aria-label") == "agree 58.8%, ask 41.2%"
    assert rows(page, ".matrix")[0] == ["agree", "1", "1", "", "1"]


def test_the_transcript_is_coloured_marked_and_filtered(summary):
    page = summary()
    assert said(page) == list(range(8))
    assert texts(page, "mark") == ["Do you", "Yeah", "YEP", "Thank you", "Yeah", "ｐｒｉｎｔｅｒ", "yeah"]
    assert texts(page, ".why")[0] == 'ask line 5 ^"do you"'
    colours = page.locator(".said").evaluate_all("all => all.map(each => getComputedStyle(each).borderLeftColor)")
    assert len(set(colours)) == len(set(zip(colours, texts(page, ".why .act"), strict=True))) == 4

    page.get_by_label("act", exact=True).select_option("agree")
    assert said(page) == [1, 2, 5, 7]
    page.get_by_label("speaker", exact=True).select_option("agent")
    assert said(page) == [7]
    page.get_by_role("button", name="in context").click()
    assert said(page) == [4, 5, 6, 7]
    assert texts(page, ":focus .utterance") == [ROWS[7][2]]

    page.get_by_title("agree after ask").click()
    assert said(page) == [1, 7]
    page.get_by_title("Drop this filter").click()
    page.get_by_label("Only defaults").check()
    assert said(page) == [4]


def test_time_roles_and_abstentions(unlabelled, open_page):
    talk = [Utterance("Do you?", speaker="Ann", start=61.0, end=64.0), Utterance("Hm", start=64.0, end=65.0)]
    found = unlabelled().summary(talk, html=True, min_confidence=0.5, roles={"*": "guest"})
    Path("summary.html").write_text(found.html, encoding="utf-8")
    page = open_page("summary.html")
    assert texts(page, "#time strong, .who") == ["0:00:04", "Ann 0:01:01", " 0:01:04"]
    assert rows(page, "#acts") == [
        ["(abstained)", "1", "50.0%", "33.3%", "25.0%", "1"],
        ["ask", "1", "50.0%", "66.7%", "75.0%", "0"],
    ]
    assert [row[0] for row in rows(page, "#speaker") + rows(page, "#role")] == ["(unnamed)", "Ann", "guest"]
    page.get_by_title("(abstained) after ask").click()
    assert texts(page, ".utterance") == ["Hm"]


def test_mark_up_stays_text(summary):
    text, act = "</script><b>yeah</b> &amp; {{ 1 + 1 }}<img src=x>", "<i>__proto__</i>"
    rules = f'cues 1\ndefault constructor\nact {json.dumps(act)}\n  "yeah"\n'
    page = summary(rules=rules, rows=[("<b>1", "<u>me</u>", text), ("__proto__", "constructor", "hm")])
    assert texts(page, ".utterance") == [text, "hm"]
    assert page.locator("b, i, u, img").count() == 0


def test_thousands_of_dialogues_make_a_small_page_that_fits_a_narrow_screen(summary):
    page = summary(rows=[(f"call {n}", f"speaker {n}", "Do you?") for n in range(2000)])
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.locator("*").count() < 4000
    page.get_by_label("Search dialogues").fill("call 1999")
    page.locator("#dialogue").get_by_title("Read these utterances").click()
    assert texts(page, ".who") == ["speaker 1999"]
    assert overflowing(page) == []
