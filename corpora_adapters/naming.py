"""Settle the names of labels, roles and dialogues. Each class is a dict, so a name seen before costs one look-up."""

from corpora_adapters.errors import listed, quoted
from corpora_adapters.options import Options, folded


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
        if unused := options.labels.keys() - {folded(written) for written in self if written}:
            options.note(f"--label: the input has no label {listed(sorted(unused))}")


class RoleNames(dict[str | None, tuple[str | None, bool]]):
    """Speaker -> role, and whether that role's acts are given."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options

    def __missing__(self, speaker: str | None) -> tuple[str | None, bool]:
        roles = self._options.roles
        role = roles.get(folded(speaker or "*")) or roles.get("*") or speaker
        self[speaker] = role, role is not None and folded(role) in self._options.given
        return self[speaker]

    def report(self) -> None:
        """Note the given roles that nobody has."""
        if unused := self._options.given - {folded(role) for role, _ in self.values() if role}:
            self._options.note(f"--given: no speaker has the role {listed(sorted(unused))}")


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
