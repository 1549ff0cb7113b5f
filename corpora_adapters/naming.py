"""Settle the names of labels, roles and dialogues. Each kind is a dict, so a name seen before costs one look-up."""

from collections.abc import Iterable, Iterator

from corpora_adapters.advice import option
from corpora_adapters.errors import fault, listed, quoted
from corpora_adapters.options import Options
from corpora_adapters.roles import EVERYONE, folded
from corpora_adapters.utterance import Batch, Utterance


class Names:
    """The names of one pass over a corpus."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._labels, self._roles = _LabelNames(options), _RoleNames(options)
        self._dialogues_taken: set[str] = set()
        self._total = self._unlabelled = 0

    def settle(self, items: Iterable[Utterance | Batch], dialogue: str | None) -> Iterator[Utterance | Batch]:
        """Those of one file or sheet, with their final names. Rows that name no dialogue are in `dialogue`."""
        labels, roles = self._labels, self._roles
        dialogues = _DialogueNames(self._dialogues_taken, dialogue, self._options)
        for item in items:
            if isinstance(item, Batch):
                item.act = list(map(labels.__getitem__, item.act))
                item.role = list(map(roles.__getitem__, item.speaker))
                if roles.given:
                    item.given = list(map(roles.given.__contains__, item.role))
                dialogues.file = item.file[0]
                item.dialogue = list(map(dialogues.__getitem__, item.dialogue))
                self._total += len(item)
                self._unlabelled += item.act.count(None)
            else:
                item.act = labels[item.act]
                item.role = roles[item.speaker] if item.role is None else roles.again(item.speaker, item.role)
                item.given = item.given or item.role in roles.given
                dialogues.file = item.file
                item.dialogue = dialogues[item.dialogue]
                self._total += 1
                self._unlabelled += item.act is None
            yield item

    def report(self, place: str) -> None:
        """Say what only the whole input can show."""
        total, unlabelled = self._total, self._unlabelled
        if self._options.need_labels and unlabelled == total:
            cure = (
                f"choose their column with {option('columns', {'act': 'NAME'})}, or the format with {option('format')}"
            )
            raise fault(place, None, f"no utterance has a label; {cure}" if total else "there are no utterances")
        if 0 < unlabelled < total:
            self._options.note(f"no label on {unlabelled:,} of {total:,} utterances; those serve only as context")
        self.report_unused()

    def report_unused(self) -> None:
        """Note the options that fitted nothing, and what the others did."""
        self._labels.report()
        self._roles.report()


class _LabelNames(dict[str | None, str | None]):
    """Label as written -> label as yielded. Of spellings that fold alike, the first one met is kept."""

    def __init__(self, options: Options) -> None:
        super().__init__({None: None})
        self._options = options
        self._kept = {folded(new): new for new in options.labels.values()}

    def __missing__(self, written: str) -> str | None:
        name = folded(written)
        if not self._options.is_label(written):
            label = None
        elif name in self._options.labels:
            label = self._kept[folded(self._options.labels[name])] or None
        else:
            label = self._kept.setdefault(name, written.strip())
        self[written] = label
        return label

    def report(self) -> None:
        """Note the spellings that were folded, and the renamings that found no label."""
        options = self._options
        changes = [
            f"{quoted(written)} as {quoted(label)}"
            for written, label in self.items()
            if written and label and written != label and folded(written) not in options.labels
        ]
        if changes:
            shown = ", ".join(changes[:10]) + (", ..." if len(changes) > 10 else "")
            options.note(f"labels that differ only in case, width or outer spaces are one: read {shown}")
        if unused := options.own_labels - {folded(written) for written in self if written}:
            options.note(f"{option('labels')}: the input has no label {listed(sorted(unused))}")


class _RoleNames(dict[str | None, str | None]):
    """Speaker -> role."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        self._kept: dict[tuple[str | None, str], str | None] = {}
        self.given: set[str] = set()
        """The roles met so far whose acts are given."""

    def __missing__(self, speaker: str | None) -> str | None:
        self[speaker] = self._met(self._options.roles.of(speaker))
        return self[speaker]

    def again(self, speaker: str | None, role: str) -> str | None:
        """For an utterance that came with a role, which only an entry that covers its speaker replaces."""
        if (speaker, role) not in self._kept:
            covered = self._options.roles.entry_for(speaker) is not None
            self._kept[speaker, role] = self[speaker] if covered else self._met(role)
        return self._kept[speaker, role]

    def _met(self, role: str | None) -> str | None:
        if role is not None and folded(role) in self._options.given:
            self.given.add(role)
        return role

    def report(self) -> None:
        """Note who fell under `*`, and the entries and given roles that fit nobody."""
        options = self._options
        speakers = [*self, *(speaker for speaker, _ in self._kept)] if options.roles.by_name else []
        entries = {speaker: options.roles.entry_for(speaker) for speaker in speakers}
        if unused := [name for name in options.roles.by_name if name not in {EVERYONE, *entries.values()}]:
            names = listed(filter(None, entries), 10)
            found = f"the speakers are {names}" if names else "the input names no speakers"
            options.note(f"{option('roles')}: no speaker matches {listed(unused)}; {found}")
        if others := [speaker for speaker, entry in entries.items() if speaker and entry == EVERYONE]:
            options.note(f"{option('roles')}: * gave {quoted(options.roles.by_name[EVERYONE])} to {listed(others, 10)}")
        if unused := sorted(options.own_given - set(map(folded, self.given))):
            options.note(f"{option('given')}: no speaker has the role {listed(unused)}")


class _DialogueNames(dict[str | None, str | None]):
    """Dialogue id in one file -> an id that no earlier file has taken."""

    def __init__(self, taken: set[str], default: str | None, options: Options) -> None:
        super().__init__()
        self._taken, self._default, self._options = taken, default, options
        self.file = ""

    def __missing__(self, written: str | None) -> str | None:
        name = self._default if written is None else written
        if name is not None:
            if written is None:
                self._options.note("each file or sheet that names no dialogues is read as one, named after it")
            while name in self._taken:
                name = f"{self.file}:{name}"
            self._taken.add(name)
        self[written] = name
        return name
