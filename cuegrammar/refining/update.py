"""Learns on top of an edited file. The user's own lines, `off` lines, `test` lines and comments all stay."""

from collections.abc import Iterable, Sequence

import attrs

from cuegrammar.comparing.diff import Change
from cuegrammar.compile.tables import runnable
from cuegrammar.editing.draft import Draft
from cuegrammar.editing.edits import finished
from cuegrammar.editing.lines import CONDITIONS, fields_of, with_fields
from cuegrammar.learning.extension import extend
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.model.utterance import Utterance
from cuegrammar.refining.guard import breaking_changes
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.printer import number_fields, rule_line


@attrs.frozen
class Update:
    document: Document
    changes: list[Change[Rule]]  # lines added; with `refit`, learned lines changed and removed too
    held_back: dict[Change[Rule], Example]  # each with a `test` line that it would break


def update(
    document: Document,
    utterances: Iterable[Utterance],
    *,
    refit: bool = False,
    strategy: str | None = None,
) -> Update:
    """Add learned lines. `refit` also renews the numbers of learned lines, and drops those that no longer help."""
    ruleset = runnable(document, strategy)
    extension = extend(_with_own_phrases_barred(ruleset), utterances, refit=refit, strategy=strategy)
    changes: list[Change[Rule]] = [Change("added", None, rule) for rule in extension.added]
    changes += (Change("changed", old, new) for old, new in extension.renewed if old != new)
    changes += (Change("removed", rule, None) for rule in extension.dropped)
    held_back = breaking_changes(ruleset, changes, strategy)
    changes = [change for change in changes if change not in held_back]
    return Update(_written(document, changes), changes, held_back)


def _with_own_phrases_barred(ruleset: RuleSet) -> RuleSet:
    """A variant of a rule that the user has narrowed or scored down would undo the edit."""
    own = (rule for rule in ruleset.live_rules if not rule.learned and rule.pattern.tokens)
    return attrs.evolve(ruleset, rules=(*ruleset.rules, *(Rule(rule.act, rule.pattern, off=True) for rule in own)))


def _written(document: Document, changes: Sequence[Change[Rule]]) -> Document:
    draft = Draft(document)
    known = set(document.ruleset.acts)
    for old, new in ((change.old, change.new) for change in changes):
        if old and new:
            line = old.line or 0
            statement = document.statements[line - 1]
            fields = [statement.fields[0], *number_fields(new), *fields_of(statement, *CONDITIONS)]
            draft.replace(line, with_fields(document, line, fields))
        elif old:
            draft.drop(old.line or 0)
        elif new:
            draft.add_learned(new, rule_line(new))
            for act in after.values if (after := new.condition("after")) else ():
                if act not in known:
                    draft.end_of(act)  # declares it
    return finished(draft) if changes else document
