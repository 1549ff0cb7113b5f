"""Runs the plain files of this folder. README.md describes them."""

import hashlib
import json
import re
from pathlib import Path

import attrs
import pytest

import cuegrammar
from cuegrammar.runtime.tokens import ending, spaced, tokenise
from cuegrammar.testing import ReferenceTagger, reference_tokens
from tests.paths import ROOT

HERE = Path(__file__).parent


def each_file(folder):
    return pytest.mark.parametrize("path", sorted((HERE / folder).glob("*.cues")), ids=lambda path: path.stem)


def records(path):
    return list(map(json.loads, path.with_suffix(".jsonl").read_bytes().splitlines()))


def expected_errors(path):
    found = re.findall(r"(?m)^# error (\S+) (\d+):(\d+)$", path.read_text(encoding="latin-1"))
    return [(code, int(line), int(column)) for code, line, column in found]


@pytest.mark.parametrize(
    "read", [lambda text: (tokenise(text), ending(spaced(text))), reference_tokens.read], ids=["engine", "reference"]
)
def test_tokens(read):
    for case in records(HERE / "tokens"):
        assert read(case["text"]) == (case["tokens"], case["end"]), case


@each_file("invalid")
def test_invalid(path):
    with pytest.raises(cuegrammar.RuleFileError) as raised:
        cuegrammar.load(path)
    assert [(error.code, error.line, error.column) for error in raised.value.diagnostics] == expected_errors(path)
    assert all(error.hint for error in raised.value.diagnostics)


@each_file("valid")
def test_valid(path, tmp_path):
    rules = cuegrammar.load(path)
    assert json.loads(json.dumps(list(map(without_empty_values, described(rules.ruleset))))) == records(path)
    rules.save(tmp_path / "copy.cues")
    assert (tmp_path / "copy.cues").read_bytes() == path.read_bytes()


def described(ruleset):
    header = {key: getattr(ruleset, key) for key in ("strategy", "smoothing", "aliases", "ignored", "meta", "declared")}
    yield header | {
        key: sorted(getattr(ruleset, key).items(), key=lambda item: item[0] or "") for key in ("defaults", "orders")
    }
    for rule in ruleset.rules:
        fields = attrs.asdict(rule, recurse=False, filter=attrs.filters.exclude("smoothing"))
        conditions = {f"{key}{'!' * negated}=": values for key, negated, values in rule.conditions}
        numbers = {"weight": rule.weight and rule.weight / 100, "priority": rule.priority or None}
        yield fields.pop("pattern")._asdict() | fields | numbers | {"conditions": conditions}
    yield from map(attrs.asdict, ruleset.tests)


def without_empty_values(record):
    kept = {key: value for key, value in record.items() if value is not False and value not in (None, (), [], {})}
    return {key: value for key, value in kept.items() if (key, value) != ("smoothing", 0)}


@pytest.mark.filterwarnings("ignore:the rules never name")
@each_file("tagging")
@pytest.mark.parametrize("make_tagger", [cuegrammar.Rules.tagger, ReferenceTagger], ids=["engine", "reference"])
def test_tagging(path, make_tagger):
    rules, taggers = cuegrammar.load(path), {}
    for case in records(path):
        options = (case.get("strategy"), case.get("min_confidence", 0), case.get("roles"))
        tagger = taggers.setdefault(repr(options), make_tagger(rules, *options))  # reused, as users reuse theirs
        if "dialogue" in case:
            results, expected = tagger.tag_dialogue(case["dialogue"]), case["results"]
        else:
            results, expected = (
                [tagger.tag(*map(case.get, ("text", "speaker", "after", "turn", "previous")))],
                [case["result"]],
            )
        assert [[act, round(confidence, 9), source, line] for act, confidence, source, line in results] == expected, (
            case
        )


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("format-1", "84cdc5160ab69d300db2264a16f57757bf027a4cfef269ee11c9444779c73c18"),
        ("format-2", "8539e4fde0cfaf853bc31d844e3c14bc0de653fefdb619e6303e14cbc3eb8b80"),
    ],
)
def test_the_frozen_files_are_unchanged(name, digest):
    frozen = b"".join((HERE / "tagging" / f"{name}{suffix}").read_bytes() for suffix in (".cues", ".jsonl"))
    assert hashlib.sha256(frozen).hexdigest() == digest


def test_the_specification_lists_the_error_codes_that_have_cases():
    errors = (ROOT / "docs" / "format.md").read_text(encoding="utf-8").split("\n## Errors")[1].split("\n## ")[0]
    with_cases = {code for path in HERE.glob("invalid/*.cues") for code, _, _ in expected_errors(path)}
    assert set(re.findall(r"(?m)^\| `([a-z-]+)` \|", errors)) == with_cases
