"""The page of `eval --html`, in a real Chromium."""

import json
import re
import shutil
import subprocess

import pytest

import cuegrammar
from tests.paths import GRAMMARS
from tests.report.conftest import ROWS
from tests.report.pages import overflowing, rows, texts

CHAINED = """\
cues 1
default other
act ask
  "Mill"  .7   # seen once
  "where" priority=2
act answer
  any     0.6  after=ask
  "yes"   0.1
"""
CHAINED_ROWS = [
    ("1", "Ann", "Pass the mill.", "other"),
    ("1", "Bo", "Fine.", "other"),
    ("1", "Ann", "Where now?", "ask"),
    ("1", "Bo", "Left.", "answer"),
]


@pytest.fixture
def report(open_page, evaluate):
    def report(*options, **files):
        evaluate(*options, **files)
        return open_page("report.html")

    return report


def cell(page, label, tag):
    return page.locator(".matrix").get_by_title(f"Labelled {label}, tagged {tag}", exact=True)


def run_copied(page, button, run):
    """Copies a command, and runs it with the words that a real shell makes of it."""
    button.click()
    command = page.evaluate("navigator.clipboard.readText()")
    words = subprocess.run(["sh", "-c", f"printf '%s\\0' {command}"], capture_output=True, check=True).stdout
    program, *arguments = words.decode().split("\0")[:-1]
    assert program == "cuegrammar"
    run(*arguments)


def test_scores_lead_to_misread_utterances_with_their_cues(report):
    page = report()
    assert texts(page, "#accuracy strong, #majority strong, #kappa strong") == ["50.0%", "37.5%", "0.319"]
    assert rows(page, "#acts")[0] == ["ask", "3", "50.0%", "33.3%", "40.0%", "2", "1"]
    assert rows(page, ".matrix")[0] == ["ask", "1", "1", "1", ""]
    assert [row[:3] for row in rows(page, "#roles")] == [["agent", "4", "50.0%"], ["customer", "4", "50.0%"]]

    cell(page, "ask", "agree").click()
    assert texts(page, ".utterance, mark") == ["The printer, yeah?", "yeah"]
    assert texts(page, "dd")[:2] == [
        'agree line 9 "yeah" 0.800 +1.00 · confidence 0.800',
        'ask line 6 "printer" 0.600 +0.50 matches too',
    ]
    assert texts(page, ".context") == ["speaker agent", "after ask", "test.csv:9"]
    assert texts(page, ".preceding p") == [ROWS[6][2], "customer · tagged ask, labelled inform misread too"]
    page.keyboard.press("Escape")

    page.get_by_title("Labelled inform, tagged otherwise").click()
    assert texts(page, "mark") == ["YEP", "ｐｒｉｎｔｅｒ"]
    page.get_by_role("button", name="Close").click()

    cell(page, "ask", "inform").click()
    assert texts(page, "mark, .preceding") == []
    assert "by default" in texts(page, "dd")[0]


def test_the_search_finds_line_speaker_and_preceding_act_but_no_path(report):
    page = report(rows=[(*row[:3], "other") for row in ROWS])
    page.get_by_title("Labelled other, tagged otherwise").click()
    found = {"WELL,": 1, "line 9": 4, "line 1": 0, ":7": 1, "customer": 4, "after ask": 2, "test": 0, "csv": 0, "(": 0}
    for words, count in found.items():
        page.get_by_label("Search utterances").fill(words)
        assert len(texts(page, ".utterance")) == count, words


def test_the_tally_says_what_switching_a_rule_off_would_do(report, run):
    page = report(rules=CHAINED, rows=CHAINED_ROWS)
    page.get_by_title("Labelled other, tagged otherwise").click()
    assert texts(page, ".tally p") == [
        "1 of these 2 follow an utterance that is misread too.",
        '1 ask line 4 "Mill" .7',
        "Switching it off helps: fixes 2, breaks 0; accuracy 50.0% → 100.0%",
        "cuegrammar edit off acts.cues ask '\"Mill\"'Copy",
        "1 answer line 7 any 0.6 after=ask",
        "Switching it off gains nothing: fixes 1, breaks 1; accuracy 50.0% → 50.0%",
        "cuegrammar edit off acts.cues answer 'any after=ask'Copy",
    ]
    page.get_by_title("List only these").last.click()
    assert texts(page, ".utterance") == ["Fine."]
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    run_copied(page, page.locator("#edits").get_by_role("button", name="Copy"), run)
    assert cuegrammar.load("acts.cues").evaluate("test.csv").accuracy == 1


def test_an_edit_that_would_fail_a_test_is_not_proposed(report):
    page = report(rules=CHAINED + 'act ask\n  test "the mill"\n', rows=CHAINED_ROWS)
    assert texts(page, "#edits li") == []
    cell(page, "other", "ask").click()
    assert texts(page, ".effect")[0].endswith("The test on line 10 would fail")


@pytest.mark.parametrize("split", ["dev", "test"])
def test_the_first_edit_on_the_map_task_gains_what_the_page_says(corpora, run, open_page, split):
    shutil.copy(GRAMMARS / "maptask.cues", "my rules.cues")
    scoring = "eval", "my rules.cues", corpora / "tables" / "maptask" / f"{split}.csv", "--json"
    before = json.loads(run(*scoring, "--html", "report.html").stdout)
    page = open_page("report.html")
    fixes, breaks, promised = re.search(
        r"fixes (\d+), breaks (\d+); .* → (.*)", texts(page, "#edits .effect")[0]
    ).groups()
    run_copied(page, page.locator("#edits").get_by_role("button", name="Copy").first, run)
    after = json.loads(run(*scoring).stdout)
    assert round((after["accuracy"] - before["accuracy"]) * after["utterances"]) == int(fixes) - int(breaks) > 0
    assert f"{after['accuracy']:.1%}" == promised


@pytest.mark.parametrize(("act", "rule"), [("-it's $HOME", '"don\'t" with="$a; `b`"'), ("a\x1bb", '"don\'t"')])
def test_a_copied_command_names_any_rule(report, run, act, rule):
    page = report(rules=f"cues 1\ndefault x\nact {json.dumps(act)}\n{rule}\n", rows=[("1", "A", "don't a b", "x")])
    assert texts(page, "#edits .command code")[0].isprintable()
    run_copied(page, page.locator("#rules").get_by_role("button", name="Copy"), run)
    assert cuegrammar.load("acts.cues").ruleset.live_rules == []


def test_rules_stand_as_written_and_can_be_sorted_and_searched(report):
    page = report(rules=CHAINED, rows=CHAINED_ROWS)
    assert rows(page, "#rules")[0] == [
        "4",
        "ask",
        '"Mill" .7 # seen once',
        "0.700",
        "1",
        "1",
        "0.0%",
        "2",
        "0",
        "+2 Copy",
    ]
    for lines in (["4", "5", "7", "8", ""], ["8", "7", "5", "4", ""]):
        page.get_by_role("button", name="Line", exact=True).click()
        assert [row[0] for row in rows(page, "#rules")] == lines
    page.get_by_label("Search rules").fill("PRIORITY")
    assert rows(page, "#rules") == [
        ["5", "ask", '"where" priority=2', "pinned", "1", "0", "100.0%", "0", "2", "-2 Copy"]
    ]


def test_a_vote_counts_what_a_rule_wins_and_tips_and_marks_its_words(report):
    votes = 'act a\nany .5 +3\n"cat" .5 +1\n"sat" .5 +1\n"the" .5 +0.1\nact b\nany .5 +3.5\n'
    rules = f"cues 1\nstrategy vote\ndefault b\n{votes}"
    page = report(rules=rules, rows=[("1", "A", "the cat", "b"), ("1", "A", "sat cat", "a")])
    page.get_by_role("button", name="Line", exact=True).click()
    assert [(row[0], *row[4:6]) for row in rows(page, "#rules")][:4] == [
        ("5", "2", "2"),
        ("6", "2", "1"),
        ("7", "0", "0"),
        ("8", "0", "0"),
    ]
    cell(page, "b", "a").click()
    assert texts(page, "mark") == ["cat"]


def test_abstentions_and_the_slider(report):
    page = report("--strategy", "vote", "--min-confidence", "0.7")
    page.get_by_label("Search rules").fill("printer")
    assert rows(page, "#rules")[0][3:7] == ["+0.50", "1", "3", "1"]  # it wins, though below the threshold
    assert texts(page, "output strong") == ["50.0%", "100.0%", "50.0%"]
    page.get_by_role("slider").fill("0")
    assert texts(page, "output strong") == ["100.0%", "50.0%", "50.0%"]
    cell(page, "ask", "(abstained)").click()
    assert texts(page, ".utterance") == ["Is it on?", "The printer, yeah?"]


@pytest.mark.parametrize(("right", "total"), [(1, 16), (3, 16), (3, 2000), (23, 80)])
def test_shares_are_rounded_as_eval_rounds_them(report, right, total):
    page = report(rows=[("1", "A", "yeah" if at < right else "hm", "agree") for at in range(total)])
    assert rows(page, "#acts")[0][3] == f"{right / total:.1%}"


def test_mark_up_in_a_corpus_stays_text(report):
    text, act = "</script><!-- <b>yeah</b> &amp; {{ 1 + 1 }}\u2028<img src=x>", "<i>__proto__</i>"
    rules = f'cues 1\ndefault constructor\nact {json.dumps(act)}\n  "yeah"  # <i>\n'
    page = report(rules=rules, rows=[("1", "<u>me</u>", text, "__proto__")] * 2)
    cell(page, "__proto__", act).click()
    assert texts(page, ".utterance") == [text] * 2
    assert texts(page, ".context")[0] == "speaker <u>me</u>"
    assert page.locator("i, u, img, .entries p > b:not([class])").count() == 0


def test_hundreds_of_acts_make_a_small_page_that_reaches_every_error(report):
    rules = "cues 1\ndefault a0\n" + "".join(f'act a{n}\n  "w{n}" 0.5\n' for n in range(300))
    page = report(rules=rules, rows=[("1", "A", f"w{n}", f"a{(n + 1) % 300}") for n in range(300)] * 2)
    assert page.locator("*").count() < 2000
    cell(page, "(other acts)", "(other acts)").click()
    page.locator("dialog").get_by_role("button", name="Next").focus()
    for _ in range(13):  # past the last page
        page.keyboard.press("Enter")
    assert texts(page, "dialog [role=status], dialog :focus") == ["551–564 of 564", "Next"]
    page.keyboard.press("Escape")
    page.get_by_role("combobox").select_option("30")
    cells = [each for row in rows(page, ".matrix") for each in row[1:]]
    assert (len(cells), sum(int(each or 0) for each in cells)) == (31 * 31, 600)


def test_the_matrix_is_one_stop_for_the_tab_key(report):
    page = report()
    cell(page, "ask", "agree").focus()
    page.keyboard.press("ArrowDown")
    assert page.locator(":focus").get_attribute("title") == "Labelled inform, tagged agree"
    page.keyboard.press("Tab")
    assert page.locator(":focus").get_attribute("aria-label") == "Search confusions"


def test_only_a_click_on_the_backdrop_closes_the_panel(report):
    page = report()
    panel = page.locator("dialog")
    cell(page, "ask", "agree").dblclick()
    assert panel.is_visible()
    for start, end in (((900, 300), (50, 300)), ((50, 300), (900, 300))):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end)
        page.mouse.up()
        assert panel.is_visible()
    page.mouse.click(50, 300)
    assert not panel.is_visible()


def test_a_narrow_page_keeps_its_numbers_and_labels_in_view(report):
    page = report(rules=CHAINED.replace("answer", "返事"), rows=CHAINED_ROWS)
    page.set_viewport_size({"width": 400, "height": 800})
    page.get_by_title("Errors of line 4").first.click()
    assert overflowing(page) == []
    assert page.locator("svg text").first.bounding_box()["height"] >= 12
    assert page.locator(".matrix thead bdi").first.evaluate("each => getComputedStyle(each).rotate") == "none"
