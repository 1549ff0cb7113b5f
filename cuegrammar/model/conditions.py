"""Conditions, and the one description of each kind.

Reading, printing, editing, checking, completion and hover all follow from `KINDS`. A new kind needs an entry there,
and its value for an utterance in the runtime, the learners' matrix and the reference interpreter.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

import attrs

from cuegrammar.runtime.context import fold_name

UNBOUNDED = 10**9  # the upper end of `words=5+`

Phrase = tuple[str, ...]
ValueType = Literal["role", "act", "choice", "length", "phrase", "number", "text"]


@attrs.frozen
class Kind:
    """What may follow one key in a `key=value` field."""

    key: str
    values: ValueType
    says: str  # in plain words, with {} for the values
    choices: Mapping[str, str] = attrs.field(factory=dict, eq=False)  # each with its plain words
    always_known: bool = attrs.field(default=False, kw_only=True)  # whatever the caller leaves out
    format_version: int = attrs.field(default=1, kw_only=True)

    @property
    def can_negate(self) -> bool:
        """Only names have no end, so only they need `!=`."""
        return self.values in ("role", "act")


_ECHOES = {"all": "all", "most": "most (half or more, not all)", "some": "some (under half)", "none": "none"}
_TURNS = {"first": "it opens the dialogue", "new": "the speaker has just changed", "same": "the same speaker goes on"}
_ENDINGS = {
    "question": "a question mark",
    "exclamation": "an exclamation mark",
    "stop": "a full stop",
    "open": "no question mark, exclamation mark or full stop",
}

# In the order in which a rule's conditions are printed and compared.
KINDS = {
    kind.key: kind
    for kind in (
        Kind("speaker", "role", "the speaker is {}"),
        Kind("after", "act", "the preceding act is {}"),
        Kind("echo", "choice", "{} of its words were in the preceding utterance", _ECHOES, format_version=2),
        Kind("turn", "choice", "{}", _TURNS),
        Kind("words", "length", "it has {}", always_known=True),
        Kind("end", "choice", "it ends in {}", _ENDINGS, always_known=True),
        Kind("with", "phrase", "it also contains {}", always_known=True),
        Kind("without", "phrase", "it does not contain {}", always_known=True),
    )
}


class Condition(NamedTuple):
    """`values` are sorted names; for `words` the lowest and highest length; for `with` and `without` token tuples.

    `names`, `lengths` and `phrases` give them with their types.
    """

    key: str
    negated: bool
    values: tuple[Any, ...]

    @classmethod
    def among(cls, key: str, values: Iterable[Any], negated: bool = False) -> Condition:
        """A condition on a set of values, in canonical form."""
        return cls(key, negated, tuple(sorted(set(map(fold_name, values) if KINDS[key].values == "role" else values))))

    @property
    def kind(self) -> Kind:
        return KINDS[self.key]

    @property
    def names(self) -> tuple[str, ...]:
        """Roles, acts or choices."""
        return self.values if self.kind.values in ("role", "act", "choice") else ()

    @property
    def lengths(self) -> tuple[int, int]:
        """The fewest and most tokens that it allows."""
        return self.values if self.kind.values == "length" else (0, UNBOUNDED)

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return self.values if self.kind.values == "phrase" else ()


Conditions = tuple[Condition, ...]


def in_canonical_order(conditions: Iterable[Condition]) -> Conditions:
    return tuple(sorted(conditions, key=lambda condition: list(KINDS).index(condition.key)))
