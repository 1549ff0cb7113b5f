"""Runs a file's `test` lines."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from cuegrammar.compile.tables import runnable
from cuegrammar.evaluation.trace import Trace, Tracer
from cuegrammar.model.ruleset import Example
from cuegrammar.runtime.tagger import Tagger
from cuegrammar.syntax.diagnostics import Diagnostic
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import name_field, rule_text


@attrs.frozen
class TestReport:
    """How a file's `test` lines fared. It is true if `ok`, so it can be asserted."""

    __test__ = False  # keeps pytest from collecting it

    passed: int
    failures: tuple[Diagnostic, ...]  # errors with the code `test-failed`

    @property
    def ok(self) -> bool:
        """Whether there is a test, and none failed."""
        return self.passed > 0 and not self.failures

    def __bool__(self) -> bool:
        return self.ok


class Failure(NamedTuple):
    example: Example
    trace: Trace


def passes(tagger: Tagger, example: Example) -> bool:
    result = tagger.tag(example.text, example.speaker, example.after, example.turn, example.previous)
    return (result.act == example.act) != example.negated


def trace_of(tracer: Tracer, example: Example) -> Trace:
    return tracer.trace(example.text, example.speaker, example.after, example.turn, example.previous)


def failures(tracer: Tracer, examples: Iterable[Example]) -> list[Failure]:
    return [Failure(example, trace_of(tracer, example)) for example in examples if not passes(tracer.tagger, example)]


def run_tests(document: Document, strategy: str | None = None, min_confidence: float = 0.0) -> TestReport:
    tests = document.ruleset.tests
    failed = failures(Tracer(runnable(document, strategy), strategy, min_confidence), tests) if tests else []
    errors = [document.diagnose(each.example.line or 1, _problem(each), 1 + each.example.negated) for each in failed]
    return TestReport(len(tests) - len(errors), tuple(errors))


def _problem(failure: Failure) -> Diagnostic:
    example, trace = failure
    expected, result = name_field(example.act), trace.result
    given = name_field(result.act) if result.act else f"no act (confidence {result.confidence:.3f})"
    cause = f"line {result.line} won: {rule_text(trace.winner.rule)}" if trace.winner else "the default applies"
    if example.negated:
        hint = "narrow that rule with without=, or give these words a stronger rule under another act"
        if not trace.winner:
            hint = "give these words a rule under another act"
        return Diagnostic("test-failed", f"expected any act but {expected}; {cause}", hint)
    lost = [match.rule for match in trace.matches if match.rule.act == example.act]
    unmet = [match.rule for match in trace.unmet if match.rule.act == example.act and match.rule.pattern.tokens]
    if not result.act:
        hint = "the confidence is below the minimum"
    elif lost:
        hint = f"line {lost[0].line} is the best match for {expected}: {rule_text(lost[0])}"
    elif unmet:
        hint = f"line {unmet[0].line} has the phrase, but a condition does not hold: {rule_text(unmet[0])}"
    else:
        hint = f"no rule of {expected} matches"
    return Diagnostic("test-failed", f"expected {expected}, got {given}; {cause}", hint)
