"""Settle the names of labels, roles and dialogues. Each class is a dict, so a name seen before costs one look-up."""

from corpora_adapters.advice import option
from corpora_adapters.errors import listed, quoted
from corpora_adapters.options import Options
from corpora_adapters.roles import EVERYONE, folded
from corpora_adapters.utterance import Utterance


class LabelNames(dict[str | None, str | None]):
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


class RoleNames(dict[str | None, tuple[str | None, bool]]):
    """Speaker -> role, and whether that role's acts are given."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        self._kept: set[str] = set()

    def __missing__(self, speaker: str | None) -> tuple[str | None, bool]:
        role = self._options.roles.of(speaker)
        self[speaker] = role, role is not None and folded(role) in self._options.given
        return self[speaker]

    def keep(self, utterance: Utterance) -> None:
        """Settle an utterance that came with a role of its own, which only an entry for its speaker replaces."""
        role, _ = self[utterance.speaker]
        roles = self._options.roles
        if utterance.role is None or (roles.by_name and roles.entry_for(utterance.speaker) is not None):
            utterance.role = role
        if utterance.role is not None:
            self._kept.add(name := folded(utterance.role))
            utterance.given = utterance.given or name in self._options.given

    def report(self) -> None:
        """Note who fell under `*`, and the entries and given roles that fit nobody."""
        options = self._options
        entries = {speaker: options.roles.entry_for(speaker) for speaker in self}
        if unused := [name for name in options.roles.by_name if name not in {EVERYONE, *entries.values()}]:
            names = listed(filter(None, self), 10)
            found = f"the speakers are {names}" if names else "the input names no speakers"
            options.note(f"{option('roles')}: no speaker matches {listed(unused)}; {found}")
        if others := [speaker for speaker, entry in entries.items() if speaker and entry == EVERYONE]:
            options.note(f"{option('roles')}: * gave {quoted(options.roles.by_name[EVERYONE])} to {listed(others, 10)}")
        if unused := sorted(options.own_given - self._kept - {folded(role) for role, _ in self.values() if role}):
            options.note(f"{option('given')}: no speaker has the role {listed(unused)}")


class DialogueNames(dict[str, str]):
    """Dialogue id in the current file -> an id that no earlier file has used."""

    def __init__(self) -> None:
        super().__init__()
        self._taken: set[str] = set()

    def start_file(self) -> None:
        self.clear()

    def add(self, name: str, file: str) -> str:
        unique = name
        while unique in self._taken:
            unique = f"{file}:{unique}"
        self._taken.add(unique)
        self[name] = unique
        return unique
