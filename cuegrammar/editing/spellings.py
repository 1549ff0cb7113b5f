"""The verbs that add an `alias` or an `ignore` line, and mend the learned lines that are then read otherwise."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import attrs

from cuegrammar.editing.collisions import settle_collisions
from cuegrammar.editing.draft import Draft
from cuegrammar.editing.edits import finished
from cuegrammar.editing.lines import conditions_of, fields_of, with_fields
from cuegrammar.editing.lookup import EditError, ignored_finder
from cuegrammar.model.conditions import Phrase, in_canonical_order
from cuegrammar.model.rule import Identity, Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.runtime.aliases import Aliases
from cuegrammar.syntax.conditions import condition_value
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.document import Document
from cuegrammar.syntax.fields import pattern_value, spelling_value
from cuegrammar.syntax.printer import lay_out, rule_line, string_field


def add_alias(document: Document, spellings: Sequence[str]) -> Document:
    """Read the later spellings as the first. They join the `alias` line that already has the first, if one does."""
    if isinstance(spellings, str) or len(spellings) < 2:
        raise EditError("an alias needs two spellings or more", "the later ones are read as the first")
    written = _by_meaning(spellings)
    alias_lines = [line for line, statement in enumerate(document.statements, 1) if statement.kind == "alias"]
    for line, known in zip(alias_lines, document.ruleset.aliases, strict=True):
        if next(iter(written)) in known:
            fields = [*document.statements[line - 1].fields, *(written[each] for each in written if each not in known)]
            return _with_setting(document, "alias", with_fields(document, line, fields), line)
    if len(written) == 1:
        return document  # they differ only in what the tokeniser removes
    return _with_setting(document, "alias", lay_out("alias", ["alias", *written.values()]))


def add_ignored(document: Document, spellings: Sequence[str]) -> Document:
    """Drop these spellings from utterances and phrases."""
    written = _by_meaning([spellings] if isinstance(spellings, str) else spellings)
    new = [field for spelling, field in written.items() if spelling not in document.ruleset.ignored]
    return _with_setting(document, "ignore", lay_out("ignore", ["ignore", *new])) if new else document


def with_spellings_of(document: Document, other: RuleSet) -> Document:
    """The document with the aliases and ignored spellings of another file too."""
    for spellings in other.aliases:
        document = document if spellings in document.ruleset.aliases else add_alias(document, spellings)
    return add_ignored(document, other.ignored)


def _by_meaning(spellings: Iterable[str]) -> dict[str, str]:
    """Each spelling's field, under what it is read as."""
    written: dict[str, str] = {}
    for field in map(string_field, spellings):
        try:
            written.setdefault(spelling_value(field), field)
        except RuleFileError as refusal:
            raise EditError(refusal.diagnostics[0].message, refusal.diagnostics[0].hint) from None
    return written


def _with_setting(document: Document, kind: str, text: str, replacing: int | None = None) -> Document:
    """The line's effect is first read from the header alone, since the rules may not yet agree with it."""

    def drafted(version: Document) -> Draft:
        draft = Draft(version)
        if replacing:
            draft.replace(replacing, text)
        else:
            draft.add_setting(kind, text)
        return draft

    first_act = next((at for at, each in enumerate(document.statements) if each.kind == "act"), None)
    header = finished(drafted(document.with_lines(document.lines[:first_act]))).ruleset
    aliases = Aliases(header.aliases, header.ignored)
    coming = {rule: _reread(document, rule, aliases) for rule in document.ruleset.rules}
    mending = Draft(document)
    _mend(mending, coming, header)
    mended = finished(mending)
    draft = drafted(mended)
    for rule in mended.ruleset.rules:
        if rule.learned and (identity := _reread(mended, rule, aliases)) != rule.identity:
            line, respelled = rule.line or 0, attrs.evolve(rule, **identity._asdict())
            draft.add_learned(respelled, *draft.take(line), rule_line(respelled, mended.statements[line - 1].comment))
    return finished(draft)


def _reread(document: Document, rule: Rule, aliases: Aliases) -> Identity:
    statement = document.statements[(rule.line or 0) - 1]
    conditions = rule.conditions
    try:
        if any(condition.phrases for condition in conditions):
            conditions = in_canonical_order(condition_value(each, aliases.apply) for each in conditions_of(statement))
        return Identity(rule.act, pattern_value(fields_of(statement, "PATTERN", "ANY")[0], aliases.apply), conditions)
    except RuleFileError as refusal:
        raise EditError(f"{document.name}:{rule.line}: {refusal.diagnostics[0].message}") from None


def _mend(draft: Draft, coming: Mapping[Rule, Identity], header: RuleSet) -> None:
    """Drop each learned line whose numbers would be false of what it then matches, and settle the collisions."""
    aliases = Aliases(header.aliases, header.ignored)
    held_ignored, holds_ignored = ignored_finder(draft.document.ruleset), ignored_finder(header)

    def loses_words(rule: Rule) -> bool:
        is_whole = rule.pattern.at_start and rule.pattern.at_end
        kept_whole = is_whole and coming[rule] == rule.identity  # as ^"um"$ is
        return not kept_whole and any(holds_ignored(each) and not held_ignored(each) for each in _phrases(rule))

    def reads_back(identity: Identity) -> bool:
        return all(aliases.apply(list(each)) == list(each) for each in _phrases(Rule(*identity)))

    shortened = {rule for rule in coming if loses_words(rule)}
    # A rare spelling's numbers say little of a common one's utterances.
    support: dict[Phrase, Counter[Phrase]] = defaultdict(Counter)
    whole = [rule for rule in coming if rule.learned and rule not in shortened]
    for rule in whole:
        totals, tokens = support[coming[rule].pattern.tokens], rule.pattern.tokens
        totals[tokens] = max(totals[tokens], rule.total or 0)
    sound = {
        coming[rule]
        for rule in whole
        if (totals := support[coming[rule].pattern.tokens])[rule.pattern.tokens] == max(totals.values())
        and (coming[rule] == rule.identity or reads_back(coming[rule]))
    }
    staying = {}
    for rule, identity in coming.items():
        if rule.learned and identity not in sound:
            draft.drop(rule.line or 0)
        elif not (rule.off and rule in shortened):  # switching "um yes" off said nothing against "yes"
            staying[rule] = identity
    settle_collisions(draft, staying)


def _phrases(rule: Rule) -> list[Phrase]:
    return [rule.pattern.tokens, *(phrase for condition in rule.conditions for phrase in condition.phrases)]
