"""Past a limit there is a clear refusal, and below it the work is done, both under caps on memory and time."""

import json
import resource
import subprocess

import pytest

import cuegrammar
from cuegrammar.model.ruleset import STRATEGIES
from cuegrammar.runtime import tokens
from cuegrammar.syntax import limits
from tests.paths import CUEGRAMMAR, ROOT

HEADER = "cues 1\ndefault x\n"
BLOCK = HEADER + "act x\n"
CAPS = {resource.RLIMIT_DATA: 1 << 30, resource.RLIMIT_CPU: 20}
MARKS = "\u0301\u0323"  # out of canonical order, so that normalising must sort them


def lines(template, count):
    return "".join(template.format(n=number) + "\n" for number in range(count))


@pytest.fixture
def tag_capped(tmp_path):
    def set_caps():
        for kind, cap in CAPS.items():
            resource.setrlimit(kind, (cap, cap))

    def tag_capped(rules, *texts, strategy="cascade"):
        (tmp_path / "rules.cues").write_text(rules, encoding="utf-8")
        rows = (json.dumps({"text": text, "speaker": f"s{at}"}) for at, text in enumerate(texts or ["a"]))
        (tmp_path / "input.jsonl").write_text("\n".join(rows))
        command = [*CUEGRAMMAR, "tag", "rules.cues", "input.jsonl", "--strategy", strategy]
        return subprocess.run(command, cwd=tmp_path, preexec_fn=set_caps, capture_output=True, text=True)

    return tag_capped


REFUSED_FILES = {
    "bytes": (lambda: HEADER + "#" * limits.MAX_FILE_BYTES, "the file is too large"),
    "lines": (lambda: HEADER + "\n\r" * (limits.MAX_LINES // 2 + 1) * 2, "the file is too large"),
    "a long line": (lambda: BLOCK + '"' + "a " * limits.MAX_LINE_CHARACTERS + '"', "the line is too long"),
    "a long phrase": (lambda: BLOCK + '"' + "a " * 400_000 + '"', "the phrase has 400,000 tokens"),
    "a long number": (lambda: BLOCK + '"a" words=' + "9" * 900_000, "is too large"),
    "marks in a name": (lambda: BLOCK + '"a" speaker=a' + MARKS * 400_000, "combining marks in a row"),
    "an unclosed string": (lambda: BLOCK + '"' + '\\"' * 400_000, "not closed"),
    "a line of faults": (lambda: HEADER + 'alias "a"' + ' "?"' * 30_000, "... and 901 more"),
    "a corpus": (lambda: lines("{n},have you got a mill,query_yn", 300_000), "Is this a rule file?"),
}


@pytest.mark.parametrize(("make_text", "message"), REFUSED_FILES.values(), ids=REFUSED_FILES)
def test_a_file_is_refused(tag_capped, make_text, message):
    done = tag_capped(make_text())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert len(done.stderr) < 50_000


@pytest.mark.parametrize(
    ("piece", "repeats", "message"),
    [
        ("a ", 3_000_000, "6,000,000 characters; the limit is 5,000,000"),
        ("ﷺ", 300_000, "5,400,000 characters; the limit is 5,000,000"),
        (MARKS, 500_000, "more than 1,000 combining marks in a row"),
    ],
    ids=["length", "length after folding", "marks"],
)
def test_an_utterance_is_refused(tag_capped, piece, repeats, message):
    done = tag_capped(HEADER, piece * repeats)
    assert done.returncode == 2
    assert "input.jsonl:1" in done.stderr
    assert message in done.stderr


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_large_but_allowed(tag_capped, strategy):
    count = 3_000
    rules = [
        HEADER + 'alias "mhm" "m+h+m+"\norder ' + ",".join(f"a{n}" for n in range(count)) + "\n",
        lines("default a{n} speaker=s{n}", count),
        lines('act a{n}\n"c" 0.5 +1 speaker=s{n} with="w{n}" words=1-9{n} after!=a{n}', count),
        "act long\n" + "".join(f'"{"a " * length}" 0.5 +1 without="b"\n' for length in range(1, 65)),
    ]
    texts = ["m" * 1_000_000 + "hx", "a " * 100_000, *(f"c w{n}" for n in range(2, 50))]
    done = tag_capped("".join(rules), *texts, strategy=strategy)
    assert done.returncode == 0, done.stderr
    results = [(row["act"], row["source"]) for row in map(json.loads, done.stdout.splitlines())]
    assert results == [("a0", "default"), ("long", "rule"), *((f"a{n}", "rule") for n in range(2, 50))]


def names(count):
    return ",".join(f"n{number}" for number in range(count))


BOUNDARIES = {
    "phrase": (limits.MAX_PHRASE_TOKENS, lambda n: BLOCK + '"' + "a " * n + '"'),
    "line": (limits.MAX_LINE_CHARACTERS, lambda n: HEADER + "#" * n + "\r\n"),
    "acts": (limits.MAX_DISTINCT_VALUES, lambda n: HEADER + lines("act a{n}", n - 1)),
    "acts in conditions": (limits.MAX_DISTINCT_VALUES, lambda n: f"{BLOCK}any after={names(n - 1)}"),
    "acts in orders": (limits.MAX_DISTINCT_VALUES, lambda n: f"{HEADER}order {names(n - 1)}"),
    "roles": (limits.MAX_DISTINCT_VALUES, lambda n: f"{BLOCK}any speaker={names(n)}"),
    "ranges": (limits.MAX_DISTINCT_VALUES, lambda n: BLOCK + lines("any words={n}", n)),
    "lists": (limits.MAX_DISTINCT_VALUES, lambda n: BLOCK + lines('any with="{n}" turn=new', n)),
    "places": (limits.MAX_ORDER_PLACES // 1000, lambda n: f"{HEADER}order {names(1000)} speaker={names(n)}"),
    "spellings": (limits.MAX_GROWING_SPELLINGS, lambda n: HEADER + lines('alias "a{n}" "b+{n}"', n)),
    "number": (limits.MAX_WHOLE_NUMBER, lambda n: f"{BLOCK}any priority=-00{n}"),
    "weight": (limits.MAX_WEIGHT, lambda n: f"{BLOCK}any 1 +{n}"),
    "marks": (tokens.MAX_COMBINING_RUN, lambda n: BLOCK + 'test "a' + "\u0301" * n + '"'),
}


@pytest.mark.parametrize(("limit", "make_text"), BOUNDARIES.values(), ids=BOUNDARIES)
def test_the_limit_is_allowed_and_one_more_is_not(limit, make_text):
    cuegrammar.loads(make_text(limit))
    with pytest.raises(cuegrammar.RuleFileError) as raised:
        cuegrammar.loads(make_text(limit + 1))
    assert [error.code for error in raised.value.diagnostics] == ["limit"]


@pytest.mark.parametrize("line", ["? {n}", '"a{n}" 2'], ids=["syntax", "values"])
def test_reading_stops_after_too_many_errors(line):
    with pytest.raises(cuegrammar.RuleFileError) as raised:
        cuegrammar.loads(BLOCK + lines(line, 2 * limits.MAX_ERRORS))
    *errors, last = raised.value.diagnostics
    assert len(errors) == limits.MAX_ERRORS
    assert (last.code, last.line) == ("limit", errors[-1].line + 1)


def test_the_specification_states_every_limit():
    stated = (ROOT / "docs" / "format.md").read_text(encoding="utf-8").split("\n## Limits")[1]
    for name, limit in (vars(limits) | vars(tokens)).items():
        if name.startswith("MAX_"):
            assert (f"| {limit >> 20} MiB" if "BYTES" in name else f"| {limit:,} ") in stated, name
