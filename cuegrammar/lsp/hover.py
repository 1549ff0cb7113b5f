"""Says what a rule does, or what a `test` line gets. In plain text, so that no phrase is read as Markdown."""

from lsprotocol.types import Hover, MarkupContent, MarkupKind

from cuegrammar.checking.examples import trace_of
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.wording import in_words
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example
from cuegrammar.syntax.printer import name_field, rule_text


def hover(buffer: Buffer, row: int) -> Hover | None:
    if (stated := buffer.meanings.get(row)) is None:
        return None
    text = in_words(stated, buffer.document.ruleset.strategy) if isinstance(stated, Rule) else _outcome(buffer, stated)
    return Hover(MarkupContent(MarkupKind.PlainText, text), buffer.range(row))


def _outcome(buffer: Buffer, test: Example) -> str:
    trace = trace_of(buffer.tracer, test)
    verdict = "Passes" if trace.result.act == test.act else "Fails"
    cause = f"line {trace.winner.rule.line}: {rule_text(trace.winner.rule)}" if trace.winner else "default."
    return f"{verdict}: it gets {name_field(trace.result.act or '')} by {cause}"
