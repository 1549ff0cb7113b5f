"""The public rules object: a facade over the lossless document.

Each method imports its code when it is called, so that tagging starts without the rest.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from corpora_adapters import Batch
from corpora_adapters.advice import either
from cuegrammar.compile.tables import compile_tables, compile_tagger, runnable
from cuegrammar.evaluation.fitting import CorpusSource, FittedCorpus
from cuegrammar.evaluation.running import Run, Running, TaggedUtterance, tag_batches
from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import Example, RuleSet
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Tagger
from cuegrammar.syntax.diagnostics import Diagnostic, RuleFileError
from cuegrammar.syntax.document import UNNAMED, Document
from cuegrammar.syntax.files import PathName, locked, open_output, read_bytes, read_text, write_text

if TYPE_CHECKING:
    from cuegrammar.checking.examples import TestReport
    from cuegrammar.checking.search import Search
    from cuegrammar.evaluation.explanation import Explanation
    from cuegrammar.evaluation.scores import Scores
    from cuegrammar.evaluation.summary import Summary
    from cuegrammar.learning.learn import Learned
    from cuegrammar.refining.suggest import Suggestion
    from cuegrammar.refining.update import Update


class Rules:
    """A rule file. Get one from `load`, `loads` or `learn`.

    The methods that change it do so in place, or raise and leave it as it was. The edit verbs take an act and a rule
    as it is written, numbers aside, or a rule from `find`. Those that take a corpus also take the arguments of `Run`.
    """

    def __init__(self, source: Document | str, encoding: str = "utf-8") -> None:
        self._source = source  # a learner's text is parsed only when more than saving is asked
        self._encoding = encoding
        self._last_seen: dict[Path, bytes] = {}  # what each file held when it was loaded or saved
        self.training: Learned | None = None
        """What `learn` found, if it made these rules."""

    @property
    def document(self) -> Document:
        if isinstance(self._source, str):
            self._source = Document.parse(self._source)
        return self._source

    @property
    def ruleset(self) -> RuleSet:
        """What the file means: its settings, rules and tests, as frozen data."""
        return self.document.ruleset

    def __repr__(self) -> str:
        ruleset = self.ruleset
        return f"<Rules: {len(ruleset.live_rules)} rules, {len(ruleset.acts)} acts, {ruleset.strategy}>"

    # Writing

    def dumps(self) -> str:
        """The file's exact text."""
        return self._source if isinstance(self._source, str) else self._source.text

    def save(self, path: PathName, *, overwrite: bool = True) -> None:
        """Write the file atomically, unless it has changed since these rules were loaded from it or saved to it.

        With `overwrite=False`, any other file that is there is refused too.
        """
        target, content = Path(path).resolve(), self.dumps().encode(self._encoding)
        last_seen = self._last_seen.get(target)
        if last_seen == content and target.is_file() and read_bytes(path) == content:
            return
        with locked(path):
            if target.is_file() and target.stat().st_size:
                if last_seen is not None and read_bytes(path) != last_seen:
                    cure = either("load it again", "try again")
                    raise CuegrammarError(f"{path}: it was changed meanwhile, so nothing is written; {cure}")
                if last_seen is None and not overwrite:
                    cure = either("name another", "name another, or pass --force")
                    raise CuegrammarError(f"{path}: this file exists, so nothing is written; {cure}")
            write_text(path, self.dumps(), self._encoding)
        self._last_seen[target] = content

    def bundle(
        self,
        path: PathName,
        strategy: str | None = None,
        min_confidence: float = 0.0,
        roles: Mapping[str, str] | None = None,
    ) -> None:
        """Write the tagger that `tagger` would give as one Python module, which needs only the standard library."""
        from cuegrammar.compile.bundle import bundle_source

        if Path(path).suffix.lower() not in (".py", ".pyw", ""):
            raise CuegrammarError(f"{path}: a bundle is a Python module; give it a name that ends in .py")
        run = Run(strategy=strategy, min_confidence=min_confidence, roles=roles)
        tables, _ = compile_tables(runnable(self.document, strategy), strategy)
        with open_output(path) as stream:
            stream.write(bundle_source(tables, self.ruleset.meta, run.min_confidence, roles).encode())

    # Running

    def tagger(
        self, strategy: str | None = None, min_confidence: float = 0.0, roles: Mapping[str, str] | None = None
    ) -> Tagger:
        """Compile the rules as they are now. `roles` maps speakers' names to roles, with `*` for everyone else."""
        return compile_tagger(runnable(self.document, strategy), strategy, min_confidence, roles)

    def tag(self, corpus: CorpusSource, **running: Unpack[Running]) -> Iterator[TaggedUtterance]:
        """Each utterance with its result, lazily and in the corpus's order."""
        tagged = self.tag_batches(corpus, **running)
        return (TaggedUtterance(*pair) for batch, results in tagged for pair in zip(batch, results, strict=True))

    def tag_batches(self, corpus: CorpusSource, **running: Unpack[Running]) -> Iterator[tuple[Batch, list[Result]]]:
        """As `tag`, but quicker: many utterances at a time, a field at a time, with their results."""
        run = Run(**running)
        tagger = self.tagger(run.strategy, run.min_confidence)
        return tag_batches(tagger, FittedCorpus(corpus, self.ruleset, run, "tagging").batches(), run.independent)

    def answer(self, corpus: CorpusSource, **running: Unpack[Running]) -> Iterator[dict[str, Any]] | None:
        """For JSONL on standard input or a pipe, a record for each line as it comes. For anything else, None.

        A line may carry `after`, or its own `act`. A bad one gets a record with `error`, and the rest go on.
        """
        from cuegrammar.evaluation.live import answers

        run = Run(**running)
        source = FittedCorpus(corpus, self.ruleset, run, "tagging").corpus
        if (stream := source.record_stream()) is None:
            return None
        return answers(self.tagger(run.strategy, run.min_confidence, source.arguments["roles"]), source, stream, run)

    def explain(
        self,
        text: str,
        speaker: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
        *,
        corpus: CorpusSource | None = None,
        **running: Unpack[Running],
    ) -> Explanation:
        """Why an utterance gets its act. A corpus, labelled or not, shows what else the deciding rule matches."""
        from cuegrammar.evaluation.explanation import explain

        run = Run(**running)
        fitted = None if corpus is None else FittedCorpus(corpus, self.ruleset, run, "tagging")
        return explain(self.document, text, fitted, run, speaker=speaker, after=after, turn=turn, previous=previous)

    def evaluate(self, corpus: CorpusSource, *, html: bool = False, **running: Unpack[Running]) -> Scores:
        """Score the rules against a corpus's labels. With `html`, the result's `html` is the report's page."""
        from cuegrammar.report.scoring import evaluate

        run = Run(**running)
        return evaluate(self.document, FittedCorpus(corpus, self.ruleset, run, "scoring"), run, html)

    def summary(self, corpus: CorpusSource, *, html: bool = False, **running: Unpack[Running]) -> Summary:
        """Count a corpus's acts by speaker, by dialogue and by what they follow. It needs no labels."""
        from cuegrammar.report.transcript import summarise

        run = Run(**running)
        return summarise(self.document, FittedCorpus(corpus, self.ruleset, run, "tagging"), run, html)

    def search(
        self, corpus: CorpusSource, phrase: str = "", act: str | None = None, **running: Unpack[Running]
    ) -> Search:
        """What a phrase, and each rule that `find` gives for it, match in a corpus. It needs no labels."""
        from cuegrammar.checking.search import search

        run = Run(**running)
        return search(self.document, phrase, act, FittedCorpus(corpus, self.ruleset, run, "tagging"), run)

    # Checking

    def check(self, corpus: CorpusSource | None = None, **running: Unpack[Running]) -> list[Diagnostic]:
        """Warnings about rules that cannot work. A corpus also shows stale counts, and rules that never fire."""
        return _check(self.document, corpus, Run(**running))

    def test(self, strategy: str | None = None, min_confidence: float = 0.0) -> TestReport:
        """Run the `test` lines."""
        from cuegrammar.checking.examples import run_tests

        return run_tests(self.document, strategy, min_confidence)

    # Improving

    def format(self) -> bool:
        """Put the file into the canonical layout, and say whether that changed it."""
        from cuegrammar.editing.formatting import format_document

        before = self.document
        self._source = format_document(before)
        return self._source is not before

    def update(self, corpus: CorpusSource, *, refit: bool = False, **running: Unpack[Running]) -> Update:
        """Add the learned lines that help on held-out dialogues. `refit` also renews and drops learned lines."""
        from cuegrammar.refining.update import update

        run = Run(**running)
        rows = list(FittedCorpus(corpus, self.ruleset, run, "learning"))
        done = update(self.document, rows, refit=refit, strategy=run.strategy)
        self._source = done.document
        return done

    def suggest(self, corpus: CorpusSource, most: int = 5, **running: Unpack[Running]) -> list[Suggestion]:
        """The edits that would fix most errors, each measured on top of those before it. Nothing is changed."""
        from cuegrammar.refining.suggest import suggest

        if most < 1:
            raise CuegrammarError(f"most must be at least 1, not {most}")
        run = Run(**running)
        ruleset = runnable(self.document, run.strategy)
        rows = FittedCorpus(corpus, ruleset, run, "learning")
        return suggest(ruleset, rows, most, run.strategy, run.min_confidence, run.independent)

    # The edit verbs

    def find(self, phrase: str = "", act: str | None = None) -> list[Rule]:
        """The rules, `off` lines too, whose pattern holds these words."""
        from cuegrammar.editing.lookup import find

        return find(self.document, phrase, act)

    def rule_on(self, line: int) -> Rule:
        """The rule on a line of the file, such as a result's `line`."""
        from cuegrammar.editing.lookup import rule_on

        return rule_on(self.document, line)

    def add(self, act: str, line: str) -> None:
        """Add a rule or `test` line, written as in the file. It replaces a learned or `off` line with its identity."""
        from cuegrammar.editing.edits import add

        self._source = add(self.document, act, line)

    def add_test(
        self,
        act: str,
        text: str,
        speaker: str | None = None,
        after: str | None = None,
        turn: str | None = None,
        previous: str | None = None,
        *,
        negated: bool = False,
    ) -> None:
        """Add a `test` line: this utterance should get this act, or with `negated` any other."""
        from cuegrammar.editing.edits import add_test

        example = Example(act, text, speaker, after, turn, previous=previous, negated=negated)
        self._source = add_test(self.document, example)

    def remove(self, act: str | Rule, rule: str | None = None) -> None:
        """Delete a line with its comments. A learned line is switched off instead."""
        from cuegrammar.editing.edits import remove

        self._source = remove(self.document, self._target(act, rule))

    def switch_off(self, act: str | Rule, rule: str | None = None) -> None:
        """Keep a rule from firing, and learners from adding its phrase to its act again."""
        from cuegrammar.editing.edits import switch_off

        self._source = switch_off(self.document, self._target(act, rule))

    def switch_on(self, act: str | Rule, rule: str | None = None) -> None:
        """Let an `off` line fire again."""
        from cuegrammar.editing.edits import switch_on

        self._source = switch_on(self.document, self._target(act, rule))

    def pin(self, act: str | Rule, rule: str | None = None, *, priority: int | None = None) -> None:
        """Drop a rule's numbers, so that it beats every scored rule."""
        from cuegrammar.editing.edits import pin

        self._source = pin(self.document, self._target(act, rule), priority)

    def set(
        self,
        act: str | Rule,
        rule: str | None = None,
        *,
        predictivity: float | None = None,
        weight: float | None = None,
        conditions: str | None = None,
    ) -> None:
        """Set what is given and keep the rest. `conditions`, written as in the file, replaces all of them."""
        from cuegrammar.editing.edits import change

        self._source = change(self.document, self._target(act, rule), predictivity, weight, conditions)

    def move(self, act: str | Rule, rule: str | None = None, *, to: str) -> None:
        """Move a line and its comments to another act. A learned line leaves an `off` line behind."""
        from cuegrammar.editing.edits import move

        self._source = move(self.document, self._target(act, rule), to)

    def rename_act(self, old: str, new: str) -> None:
        """Rename an act everywhere, and remember that for corpora. Renaming onto an act that exists joins the two."""
        from cuegrammar.editing.renaming import rename_act

        self._source = rename_act(self.document, old, new)

    def add_alias(self, first: str, *others: str) -> None:
        """Read the other spellings as the first, and mend the learned lines that then collide."""
        from cuegrammar.editing.spellings import add_alias

        self._source = add_alias(self.document, [first, *others])

    def add_ignore(self, *fillers: str) -> None:
        """Pass over these fillers, and mend the learned lines that hold them."""
        from cuegrammar.editing.spellings import add_ignored

        self._source = add_ignored(self.document, fillers)

    def _target(self, act: str | Rule, rule: str | None) -> Rule:
        from cuegrammar.editing.lookup import current, locate

        if isinstance(act, Rule):
            return current(self.document, act)
        if rule is None:
            raise CuegrammarError("name an act and one of its rules, or pass a rule from find()")
        return locate(self.document, act, rule)


def loads(text: str, name: str = UNNAMED) -> Rules:
    """Read a rule file's text, or raise `RuleFileError` with all its errors."""
    return Rules(Document.parse(text, name))


def load(source: PathName) -> Rules:
    """Read a path or `builtin:NAME`."""
    text, encoding = read_text(source)
    rules = Rules(Document.parse(text, os.fspath(source)), encoding)
    rules._last_seen[Path(source).resolve()] = text.encode(encoding)
    return rules


@contextmanager
def edit(path: PathName) -> Iterator[Rules]:
    """Load a file, and save it when the block ends without an error. Others who would change it wait meanwhile."""
    with locked(path):
        rules = load(path)
        yield rules
        rules.save(path)


def check(source: PathName, corpus: CorpusSource | None = None, **running: Unpack[Running]) -> list[Diagnostic]:
    """As `Rules.check`, for a file that may not load: its errors are listed too."""
    try:
        document = Document.recover(read_text(source).text, os.fspath(source))
    except RuleFileError as unreadable:
        return list(unreadable.diagnostics)
    return _check(document, corpus, Run(**running))


def _check(document: Document, corpus: CorpusSource | None, run: Run) -> list[Diagnostic]:
    """Errors first, then the warnings about the user's own lines, then those about learned ones."""
    from cuegrammar.checking.lint import check

    rows = None if corpus is None else FittedCorpus(corpus, document.ruleset, run, "tagging")
    found = check(document, run.strategy, rows, run.independent)
    learned = {rule.line for rule in document.ruleset.rules if rule.learned}
    return sorted(found, key=lambda each: (each.severity != "error", each.line in learned, each.line, each.column))
