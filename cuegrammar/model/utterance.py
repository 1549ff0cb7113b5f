"""What the core asks of a corpus."""

from collections.abc import Callable, Iterable
from typing import Protocol

from cuegrammar.runtime.context import fold_name


class Utterance(Protocol):
    """One row of a corpus. It may also have `role`, `given`, `file` and `line`, as the adapters' rows do."""

    @property
    def text(self) -> str: ...
    @property
    def act(self) -> str | None: ...
    @property
    def speaker(self) -> str | None: ...
    @property
    def dialogue(self) -> str | None: ...


def role_of(utterance: Utterance) -> str | None:
    return getattr(utterance, "role", None) or utterance.speaker or None


def is_given(utterance: Utterance) -> bool:
    """Whether its act is known to the tagger: context that is neither learned nor scored."""
    return utterance.act is not None and getattr(utterance, "given", False)


def is_scored(utterance: Utterance) -> bool:
    return utterance.act is not None and not getattr(utterance, "given", False)


def place_of(utterance: Utterance) -> str:
    """`file:line`, as far as they are known."""
    return ":".join(str(part) for name in ("file", "line") if (part := getattr(utterance, name, None)))


def respeller(acts: Iterable[str]) -> Callable[[str], str]:
    """Reads a label as the one known act from which it differs only in letter case, if there is one."""
    spellings: dict[str, set[str]] = {}
    for act in acts:
        spellings.setdefault(fold_name(act), set()).add(act)

    def respell(label: str) -> str:
        known = spellings.get(fold_name(label), ())
        return next(iter(known)) if len(known) == 1 else label

    return respell
