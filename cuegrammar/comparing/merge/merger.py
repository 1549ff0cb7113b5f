"""Carries their changes over to our file, item by item."""

from collections.abc import Iterator, Mapping, Sequence

from cuegrammar.comparing.merge.alignment import Versions, comparable_rulesets, successors
from cuegrammar.comparing.merge.choices import Choice, choose, comment_beside, comments_above
from cuegrammar.comparing.merge.placement import Placement
from cuegrammar.comparing.merge.version import Item, Key, items_of
from cuegrammar.editing.draft import Draft
from cuegrammar.editing.lines import commented_out, with_comment
from cuegrammar.model.rule import Identity
from cuegrammar.syntax.parser import BLANK
from cuegrammar.syntax.printer import act_line, name_field


def conflict_lines(ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    return ["<<<<<<< ours", *ours, "=======", *theirs, ">>>>>>> theirs"]


class Merger:
    def __init__(self, versions: Versions, disputed_names: Mapping[str, str]) -> None:
        rulesets = comparable_rulesets(versions)
        self._base, self._ours, self._theirs = (
            items_of(document, ruleset) if document and ruleset else {}
            for document, ruleset in zip(versions, rulesets, strict=True)
        )
        mine, other = (successors(rulesets[0], side) if rulesets[0] and side else {} for side in rulesets[1:])
        self._taken_over: set[Identity] = {*mine, *other}
        forks = [(new, other[old]) for old, new in mine.items() if other.get(old, new) != new]
        self._forked = {(identity, 0) for fork in forks for identity in fork}
        self._disputed_names = disputed_names
        self._draft = Draft(versions.ours)
        self._choices = {key: self._choose(key) for key in {**self._ours, **self._theirs}}
        self.conflicts: list[str] = []
        self.notes: list[str] = []

    def lines(self) -> list[str]:
        self._bar_variants()
        placement = Placement(self._draft)
        for key, theirs in self._theirs.items():
            if ours := self._ours.get(key):
                placement.pass_by(ours)
            elif lines := self._lines_for(key):
                placement.put(theirs, lines, self._stays(key))
        placement.finish()
        self._keep_headings_in_use(placement.acts_added_to)
        for key, ours in self._ours.items():
            lines = self._lines_for(key)
            if lines != [*ours.above, ours.text]:
                self._rewrite(ours, lines)
        return self._draft.lines()

    def _versions(self, key: Key) -> tuple[Item | None, Item | None, Item | None]:
        return self._base.get(key), self._ours.get(key), self._theirs.get(key)

    def _choose(self, key: Key) -> Choice:
        base, ours, theirs = self._versions(key)
        if key in self._forked and not (ours and theirs):
            return "conflict"
        if ours and ours.entry.kind == "act" and not key[1] and ours.entry.act in self._disputed_names:
            return "conflict"
        is_deleted_by_hand = not (ours and theirs) and key[0] in self._taken_over
        return choose(base, ours, theirs, bool(base and base.learned and not is_deleted_by_hand))

    def _chosen(self, key: Key) -> Item | None:
        choice = self._choices[key]
        return self._ours.get(key) if choice == "ours" else self._theirs.get(key) if choice == "theirs" else None

    def _stays(self, key: Key) -> bool:
        return self._choices[key] == "conflict" or self._chosen(key) is not None

    def _bar_variants(self) -> None:
        """Drop the lines that a side's learner would not have added, had it seen the other side's `off` lines."""
        for side, other in ((self._ours, self._theirs), (self._theirs, self._ours)):
            barred = {phrase for key, phrase in _switched_off(other) if self._stays(key)}
            barred -= {phrase for _, phrase in _switched_off(side)}
            for key, item in side.items() if barred else ():
                is_new = key not in self._base and key not in other
                if is_new and (rule := item.rule) and rule.learned and (rule.act, rule.pattern.tokens) in barred:
                    self._choices[key] = "theirs" if side is self._ours else "ours"
                    self.notes.append(f"left out, as the other side switched its phrase off: {_named(item)}")

    def _keep_headings_in_use(self, acts_added_to: set[str | None]) -> None:
        heading = None
        for key, item in self._ours.items():
            if item.entry.kind == "act":
                heading = key
            in_use = item.entry.act in acts_added_to or (item.entry.kind in ("rule", "test") and self._stays(key))
            if heading and in_use and not self._stays(heading):
                self._choices[heading] = "ours"

    def _lines_for(self, key: Key) -> list[str]:
        _, ours, theirs = versions = self._versions(key)
        item, chosen = ours or theirs, self._chosen(key)
        assert item
        if item.entry.kind == "comment":
            return [chosen.text] if chosen else []
        if chosen and not (ours and theirs):
            return [*chosen.above, chosen.text]
        if self._choices[key] == "conflict":
            self.conflicts.append(_named(item))
            mine, other = ([each.text] if each else [] for each in (ours, theirs))
            if item.entry.kind == "act":
                rival = act_line(self._disputed_names[item.entry.act or ""])
                other = [with_comment(rival, BLANK, theirs.statement.comment if theirs else None)]
            above = comments_above(*versions) if ours and theirs else item.above
            return [*above, *conflict_lines(mine, other)]
        above, comment = comments_above(*versions), comment_beside(*versions)
        text = with_comment((chosen or item).text, (chosen or item).statement, comment)
        if chosen:
            self._note_dropped_weight(*versions)
            return [*above, text]
        return [*above, commented_out(text)] if above or comment else []

    def _note_dropped_weight(self, base: Item | None, ours: Item | None, theirs: Item | None) -> None:
        rules = [item.rule for item in (base, ours, theirs) if item and item.rule and item.learned]
        if len(rules) == 3 and ours and len(set(rules)) == 3:
            recounted = [(rule.count, rule.total) != (rules[0].count, rules[0].total) for rule in rules[1:]]
            if not all(recounted):
                self.notes.append(f"both sides changed a learned line's numbers, and one set is kept: {_named(ours)}")

    def _rewrite(self, ours: Item, lines: Sequence[str]) -> None:
        first, line, old = ours.entry.first, ours.entry.line, self._draft.document.lines
        if tuple(lines[: len(ours.above)]) == ours.above:
            lines = lines[len(ours.above) :]
        else:
            self._draft.take(line)
        self._draft.replace(line, *lines)
        ends_paragraph = line == len(old) or not old[line].strip()
        if not lines and ours.follows_blank and (ends_paragraph or ours.entry.kind == "act"):
            self._draft.replace(first - 1)


def _switched_off(items: Mapping[Key, Item]) -> Iterator[tuple[Key, tuple[str, tuple[str, ...]]]]:
    for key, item in items.items():
        if (rule := item.rule) and rule.off:
            yield key, (rule.act, rule.pattern.tokens)


def _named(item: Item) -> str:
    text = " ".join(item.statement.fields)
    return f"{name_field(item.rule.act)} {text}" if item.rule else text
