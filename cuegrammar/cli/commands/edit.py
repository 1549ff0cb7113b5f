import functools
from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from cuegrammar.checking.examples import run_examples
from cuegrammar.cli.app import FAULT_FOUND
from cuegrammar.cli.changes import note_new_acts
from cuegrammar.cli.console import say, show, warn
from cuegrammar.cli.options import Command, Fraction
from cuegrammar.cli.rule_files import RuleFile
from cuegrammar.cli.utterance_options import context_options
from cuegrammar.editing import edits, lookup, renaming
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example
from cuegrammar.rules import load
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.parser import content_of
from cuegrammar.syntax.printer import name_field

_MOST_SHOWN = 20


@click.group("edit")
def command() -> None:
    """Change a rule file in place. All other lines keep their bytes.

    Name a rule by its act and its pattern and conditions, in single quotes for the shell; or by --line.

    \b
    Example:
      cuegrammar edit add acts.cues reply_y '"yes please"'
      cuegrammar edit off acts.cues --line 42
    """


def _verb(name: str, example: str) -> Callable[[Command], click.Command]:
    """Makes a command of a function from a document to the edited document."""

    def decorate(edit: Command) -> click.Command:
        @functools.wraps(edit)
        def run(file: str, **arguments: Any) -> None:
            rule_file = RuleFile(file)
            before = rule_file.parsed()
            after = edit(before, **arguments)
            rule_file.save(after.text)
            _report(before, after)

        help_text = f"{edit.__doc__}\n\n\b\nExample:\n  cuegrammar edit {name} acts.cues {example}"
        return command.command(name, help=help_text)(click.argument("file")(run))

    return decorate


def _one_rule(edit: Command) -> Command:
    """Adds the arguments that name a rule, and passes that rule on."""

    @click.argument("act", required=False)
    @click.argument("text", metavar="[RULE]", required=False)
    @click.option("--line", type=click.IntRange(1), help="The rule's line, instead of ACT and RULE.")
    @functools.wraps(edit)
    def located(document: Document, act: str | None, text: str | None, line: int | None, **arguments: Any) -> Any:
        if line and act is None:
            return edit(document, lookup.rule_on(document, line), **arguments)
        if line or act is None or text is None:
            raise click.UsageError("name the rule either by ACT and RULE or by --line")
        return edit(document, lookup.locate(document, act, text), **arguments)

    return located


def _report(before: Document, after: Document) -> None:
    if before.lines == after.lines:
        say(f"{before.name}: nothing to change")
        return
    changed = [*_lines_only_in(before, after, "-"), *_lines_only_in(after, before, "+")]
    more = f"\nand {len(changed) - _MOST_SHOWN:,} more" if len(changed) > _MOST_SHOWN else ""
    say("\n".join(changed[:_MOST_SHOWN]) + more)
    note_new_acts(before.ruleset, after.ruleset)
    if failures := run_examples(after):
        lines = ", ".join(str(failure.line) for failure in failures[:_MOST_SHOWN])
        warn(f"failing test lines: {lines}; `cuegrammar test` says why")


def _lines_only_in(document: Document, other: Document, sign: str) -> list[str]:
    unmatched = Counter(map(content_of, other.lines))
    lines = []
    for number, text in enumerate(map(content_of, document.lines), 1):
        unmatched[text] -= 1
        if unmatched[text] < 0 and text.strip():
            lines.append(f"{sign} {document.name}:{number}  {text.strip()}")
    return lines


@_verb("add", """reply_y '"yes please" 0.9 turn=new  # seen in the pilot'""")
@click.argument("act")
@click.argument("text", metavar="RULE")
def _add(document: Document, act: str, text: str) -> Document:
    """Add a rule, written as in the file."""
    return edits.add(document, act, text)


@_verb("add-test", "reply_y 'Yes, please.' --after query_yn")
@click.argument("act")
@click.argument("text")
@context_options
def _add_test(document: Document, act: str, text: str, **context: Any) -> Document:
    """Add a `test` line: TEXT should get ACT."""
    return edits.add_test(document, Example(act, text, **context))


@_verb("remove", """reply_y '"yes please"'""")
@_one_rule
def _remove(document: Document, rule: Rule) -> Document:
    """Delete a rule and its comments. A learned one is switched off instead."""
    return edits.remove(document, rule)


@_verb("off", """query_yn '"the mill"'""")
@_one_rule
def _off(document: Document, rule: Rule) -> Document:
    """Switch a rule off, for learners too."""
    return edits.switch_off(document, rule)


@_verb("on", "--line 42")
@_one_rule
def _on(document: Document, rule: Rule) -> Document:
    """Switch an `off` line on again."""
    return edits.switch_on(document, rule)


@_verb("pin", """reply_y '^"yeah"$ turn=new' --priority 1""")
@_one_rule
@click.option("--priority", type=int, help="Ranks pins among themselves; higher wins.")
def _pin(document: Document, rule: Rule, priority: int | None) -> Document:
    """Drop a rule's numbers, so that it beats every scored rule."""
    return edits.pin(document, rule, priority)


@_verb("set", """query_yn '"any chance"' --predictivity 0.9 --conditions end=question""")
@_one_rule
@click.option("--predictivity", type=Fraction(), help="From 0 to 1.")
@click.option("--weight", type=click.FloatRange(0), help="For vote.")
@click.option("--conditions", metavar="TEXT", help="Replaces all conditions; '' removes them.")
def _set(document: Document, rule: Rule, **values: Any) -> Document:
    """Set a rule's predictivity, weight or conditions."""
    if all(value is None for value in values.values()):
        raise click.UsageError("give --predictivity, --weight or --conditions")
    return edits.change(document, rule, **values)


@_verb("move", """acknowledge '"right"' --to ready""")
@_one_rule
@click.option("--to", metavar="ACT", required=True, help="The act that the rule should give.")
def _move(document: Document, rule: Rule, to: str) -> Document:
    """Move a rule and its comments to another act."""
    return edits.move(document, rule, to)


@_verb("rename", "query_yn yes_no_question")
@click.argument("old")
@click.argument("new")
def _rename(document: Document, old: str, new: str) -> Document:
    """Rename an act everywhere."""
    return renaming.rename_act(document, old, new)


@command.command("find")
@click.argument("file")
@click.argument("phrase", default="")
@click.option("--act", help="Only this act's rules.")
def _find(file: str, phrase: str, act: str | None) -> None:
    """List the rules whose pattern holds these words.

    Exits 1 if none does.

    \b
    Example:
      cuegrammar edit find acts.cues 'have you'
    """
    document = load(file).document
    found = lookup.find(document, phrase, act)
    for rule in found:
        show(f"{file}:{rule.line}  {name_field(rule.act)}  {document.lines[(rule.line or 0) - 1].strip()}")
    if not found:
        say(f"{file}: no rule has these words")
        raise click.exceptions.Exit(FAULT_FOUND)
