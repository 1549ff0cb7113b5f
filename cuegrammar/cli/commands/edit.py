import functools
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import click

from cuegrammar import Rule, Rules, edit, load
from cuegrammar.cli.app import FAULT_FOUND
from cuegrammar.cli.changes import note_new_acts
from cuegrammar.cli.console import say, show, warn
from cuegrammar.cli.options import (
    Arguments,
    Command,
    Fraction,
    context_options,
    corpus_option,
    corpus_options,
    read_corpus,
    running_options,
)
from cuegrammar.notation import name_field, split_lines

_MOST_SHOWN = 20

_Target = tuple[str | Rule, str | None]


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
    """Makes a command of a function that edits rules."""

    def decorate(change: Command) -> click.Command:
        @functools.wraps(change)
        def run(file: str, **arguments: Any) -> None:
            with edit(file) as rules:
                text, ruleset = rules.dumps(), rules.ruleset
                change(rules, **arguments)
            if rules.dumps() == text:
                say(f"{file}: nothing to change")
                return
            _show_changed_lines(file, split_lines(text), split_lines(rules.dumps()))
            note_new_acts(ruleset, rules.ruleset)
            if failures := rules.test().failures:
                lines = ", ".join(str(failure.line) for failure in failures[:_MOST_SHOWN])
                warn(f"failing test lines: {lines}; `cuegrammar test` says why")

        help_text = f"{change.__doc__}\n\n\b\nExample:\n  cuegrammar edit {name} acts.cues {example}"
        return command.command(name, help=help_text)(click.argument("file")(run))

    return decorate


def _one_rule(change: Command) -> Command:
    """Adds the arguments that name a rule, and passes them on as the edit verbs take them."""

    @click.argument("act", required=False)
    @click.argument("text", metavar="[RULE]", required=False)
    @click.option("--line", type=click.IntRange(1), help="The rule's line, instead of ACT and RULE.")
    @functools.wraps(change)
    def located(rules: Rules, act: str | None, text: str | None, line: int | None, **arguments: Any) -> None:
        if line and act is None:
            change(rules, (rules.rule_on(line), None), **arguments)
        elif line or act is None or text is None:
            raise click.UsageError("name the rule either by ACT and RULE or by --line")
        else:
            change(rules, (act, text), **arguments)

    return located


def _show_changed_lines(file: str, before: Sequence[str], after: Sequence[str]) -> None:
    changed = []
    for sign, lines, others in (("-", before, after), ("+", after, before)):
        unmatched = Counter(map(str.strip, others))
        for number, text in enumerate(map(str.strip, lines), 1):
            unmatched[text] -= 1
            if unmatched[text] < 0 and text:
                changed.append(f"{sign} {file}:{number}  {text}")
    more = f"\nand {len(changed) - _MOST_SHOWN:,} more" if len(changed) > _MOST_SHOWN else ""
    say("\n".join(changed[:_MOST_SHOWN]) + more)


@_verb("add", """reply_y '"yes please" 0.9 turn=new  # seen in the pilot'""")
@click.argument("act")
@click.argument("text", metavar="RULE")
def _add(rules: Rules, act: str, text: str) -> None:
    """Add a rule, written as in the file."""
    rules.add(act, text)


@_verb("add-test", "reply_y 'Yes, please.' --after query_yn")
@click.argument("act")
@click.argument("text")
@click.option("--not", "negated", is_flag=True, help="TEXT should get any act but ACT.")
@context_options
def _add_test(rules: Rules, act: str, text: str, context: Arguments, negated: bool) -> None:
    """Add a `test` line: TEXT should get ACT."""
    rules.add_test(act, text, **context, negated=negated)


@_verb("remove", """reply_y '"yes please"'""")
@_one_rule
def _remove(rules: Rules, rule: _Target) -> None:
    """Delete a rule and its comments. A learned one is switched off instead."""
    rules.remove(*rule)


@_verb("off", """query_yn '"the mill"'""")
@_one_rule
def _off(rules: Rules, rule: _Target) -> None:
    """Switch a rule off, for learners too."""
    rules.switch_off(*rule)


@_verb("on", "--line 42")
@_one_rule
def _on(rules: Rules, rule: _Target) -> None:
    """Switch an `off` line on again."""
    rules.switch_on(*rule)


@_verb("pin", """reply_y '^"yeah"$ turn=new' --priority 1""")
@_one_rule
@click.option("--priority", type=int, help="Ranks pins among themselves; higher wins.")
def _pin(rules: Rules, rule: _Target, priority: int | None) -> None:
    """Drop a rule's numbers, so that it beats every scored rule."""
    rules.pin(*rule, priority=priority)


@_verb("set", """query_yn '"any chance"' --predictivity 0.9 --conditions end=question""")
@_one_rule
@click.option("--predictivity", type=Fraction(), help="From 0 to 1.")
@click.option("--weight", type=click.FloatRange(0), help="For vote.")
@click.option("--conditions", metavar="TEXT", help="Replaces all conditions; '' removes them.")
def _set(rules: Rules, rule: _Target, **values: Any) -> None:
    """Set a rule's predictivity, weight or conditions."""
    if all(value is None for value in values.values()):
        raise click.UsageError("give --predictivity, --weight or --conditions")
    rules.set(*rule, **values)


@_verb("move", """acknowledge '"right"' --to ready""")
@_one_rule
@click.option("--to", metavar="ACT", required=True, help="The act that the rule should give.")
def _move(rules: Rules, rule: _Target, to: str) -> None:
    """Move a rule and its comments to another act."""
    rules.move(*rule, to=to)


@_verb("rename", "query_yn yes_no_question")
@click.argument("old")
@click.argument("new")
def _rename(rules: Rules, old: str, new: str) -> None:
    """Rename an act everywhere. If NEW exists, the two are joined."""
    rules.rename_act(old, new)
    _warn_of_side_effects(rules)


@_verb("alias", "okay ok 'o k' 'oka+y+'")
@click.argument("first")
@click.argument("others", metavar="OTHER...", nargs=-1, required=True)
def _alias(rules: Rules, first: str, others: tuple[str, ...]) -> None:
    """Read other spellings as the first. Learned lines that then collide are mended."""
    rules.add_alias(first, *others)
    _warn_of_side_effects(rules)


@_verb("ignore", "u+m+ uh 'you know'")
@click.argument("fillers", metavar="FILLER...", nargs=-1, required=True)
def _ignore(rules: Rules, fillers: tuple[str, ...]) -> None:
    """Pass over fillers. Learned lines that hold them are mended."""
    rules.add_ignore(*fillers)
    _warn_of_side_effects(rules)


def _warn_of_side_effects(rules: Rules) -> None:
    """An edit to many lines at once can change what one of the user's own means."""
    for each in rules.check():
        if each.code in ("off-twin", "ignored-words"):
            say(str(each))


@command.command("find")
@click.argument("file")
@click.argument("phrase", default="")
@click.option("--act", help="Only this act's rules.")
@corpus_option("Also show what the phrase and each rule match in this corpus, labelled or not.")
@running_options
@corpus_options
def _find(
    file: str, phrase: str, act: str | None, corpora: tuple[str, ...], running: Arguments, reading: Arguments
) -> None:
    """List the rules whose pattern holds these words.

    Exits 1 if none does. With --corpus, PHRASE may also be a rule that the file does not have yet.

    \b
    Example:
      cuegrammar edit find acts.cues 'have you'
      cuegrammar edit find acts.cues '^"so" turn=new' --corpus meeting.vtt
    """
    rules = load(file)
    if corpora:
        from cuegrammar.cli.explanation import show_search

        search = rules.search(read_corpus(corpora, reading), phrase, act, **running)
        show_search(search, file)
        raise click.exceptions.Exit(0 if search.matched or search.rules else FAULT_FOUND)
    found, lines = rules.find(phrase, act), split_lines(rules.dumps())
    for rule in found:
        show(f"{file}:{rule.line}  {name_field(rule.act)}  {lines[(rule.line or 0) - 1].strip()}")
    if not found:
        say(f"{file}: no rule has these words")
        raise click.exceptions.Exit(FAULT_FOUND)
