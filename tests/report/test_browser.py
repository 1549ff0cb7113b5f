"""The page in a real Chromium."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom Chromium's sandbox does not start
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not is_root, args=flags)


@pytest.fixture
def report(browser, evaluate):
    """Writes a report and opens it offline. The page must ask for no other file and log no error."""
    page = browser.new_page(offline=True)
    complaints, requests = [], []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def report(*options, **files):
        evaluate(*options, **files)
        page.goto(Path("report.html").resolve().as_uri())
        return page

    yield report
    assert complaints == []
    assert set(requests) == {page.url}
    page.close()


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def rows(page, section):
    return page.locator(f"{section} tbody tr").evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.innerText))")


def open_cell(page, label, tag):
    page.locator(".matrix").get_by_title(f"Labelled {label}, tagged {tag}", exact=True).click()


def test_scores_lead_to_misread_utterances_with_their_cues(report):
    page = report()
    assert texts(page, "#accuracy strong, #majority strong") == ["50.0%", "37.5%"]
    assert rows(page, "#acts")[0] == ["ask", "3", "50.0%", "33.3%", "40.0%", "2", "1"]
    assert rows(page, ".matrix")[0] == ["ask", "1", "1", "1", ""]

    open_cell(page, "ask", "agree")
    assert texts(page, ".utterance, mark") == ["The printer, yeah?", "yeah"]
    assert texts(page, "dd")[:2] == ['agree line 9 "yeah" · confidence 0.800', 'ask line 6 "printer" matches too']
    assert texts(page, ".context") == ["speaker agent", "after ask", "test.csv:9"]
    page.keyboard.press("Escape")

    page.get_by_title("Labelled inform, tagged otherwise").click()
    assert texts(page, "mark") == ["YEP", "ｐｒｉｎｔｅｒ"]
    page.get_by_label("Search utterances").fill("well")
    assert texts(page, "mark") == ["YEP"]
    page.get_by_role("button", name="Close").click()

    open_cell(page, "ask", "inform")
    assert texts(page, "mark") == []
    assert "by default" in texts(page, "dd")[0]


def test_rules_can_be_sorted_and_searched(report):
    page = report()
    assert rows(page, "#rules")[0] == ["9", "agree", '"yeah"', "0.800", "4", "2", "50.0%"]
    for lines in (["5", "6", "9", "10", "12", "13", ""], ["13", "12", "10", "9", "6", "5", ""]):
        page.get_by_role("button", name="Line", exact=True).click()
        assert [row[0] for row in rows(page, "#rules")] == lines
    page.get_by_label("Search rules").fill("THANK you")
    assert rows(page, "#rules") == [["12", "thank", '"thank you"', "pinned", "1", "0", "100.0%"]]
    page.get_by_label("Search rules").fill("")
    page.get_by_title("Errors of line 9").click()
    assert texts(page, "mark") == ["YEP", "yeah"]


def test_abstentions_under_vote_and_the_slider(report):
    page = report("--strategy", "vote", "--min-confidence", "0.7")
    assert "+2.00" in texts(page, "#rules td")
    assert texts(page, "output strong") == ["50.0%", "100.0%", "50.0%"]
    page.get_by_role("slider").fill("0")
    assert texts(page, "output strong") == ["100.0%", "50.0%", "50.0%"]
    open_cell(page, "ask", "(abstained)")
    assert texts(page, ".utterance") == ["Is it on?", "The printer, yeah?"]


def test_mark_up_in_a_corpus_stays_text(report):
    text, act = "</script><!-- <b>yeah</b> &amp; {{ 1 + 1 }}\u2028<img src=x>", "<i>__proto__</i>"
    rules = f'cues 1\ndefault constructor\nact {json.dumps(act)}\n  "yeah"\n'
    page = report(rules=rules, rows=[("1", "<u>me</u>", text, "__proto__")])
    open_cell(page, "__proto__", act)
    assert texts(page, ".utterance") == [text]
    assert texts(page, ".context")[0] == "speaker <u>me</u>"
    assert page.locator("b, i, u, img").count() == 0


def test_hundreds_of_acts_make_a_small_page_that_reaches_every_error(report):
    rules = "cues 1\ndefault a0\n" + "".join(f'act a{n}\n  "w{n}" 0.5\n' for n in range(300))
    page = report(rules=rules, rows=[("1", "A", f"w{n}", f"a{(n + 1) % 300}") for n in range(300)] * 2)
    assert page.locator("*").count() < 2000
    open_cell(page, "(other acts)", "(other acts)")
    page.locator("dialog").get_by_role("button", name="Next").click()
    assert texts(page, "dialog [role=status]") == ["51–100 of 564"]
    page.keyboard.press("Escape")
    page.get_by_role("combobox").select_option("30")
    cells = [cell for row in rows(page, ".matrix") for cell in row[1:]]
    assert (len(cells), sum(int(cell or 0) for cell in cells)) == (31 * 31, 600)
