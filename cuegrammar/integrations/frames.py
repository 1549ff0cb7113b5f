"""Tags the rows of a pandas or Polars frame."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from corpora_adapters import Utterance, read
from corpora_adapters.tables.columns import RENAMED_PREFIX, name_key
from cuegrammar.evaluation.running import tag_corpus
from cuegrammar.rules import Rules
from cuegrammar.runtime.context import fold_name
from cuegrammar.runtime.result import RESULT_FIELDS
from cuegrammar.runtime.tagger import Tagger

Frame = TypeVar("Frame")

_PANDAS_TYPES = {"act": "string", "confidence": "float64", "source": "string", "line": "Int64"}
_POLARS_TYPES: dict[str, Any] = {"act": str, "confidence": float, "source": str, "line": int}


def tag_frame(
    tagger: Tagger | Rules,
    frame: Frame,
    *,
    columns: Mapping[str, str] | None = None,
    roles: Mapping[str, str] | None = None,
    given: Iterable[str] = (),
    independent: bool = False,
) -> Frame:
    """A copy of the frame with `act`, `confidence`, `source` and `line`; a name that is taken gets `tagged_` in front.

    Each dialogue is tagged in the order of its rows, which need not be adjacent.

    Args:
        columns: The column that holds `text`, `speaker`, `dialogue` or `act`, where it has no usual name.
        roles: The role of each speaker; "*" stands for everyone else.
        given: Roles whose acts are known, and stand in the frame.
        independent: The rows are no conversation: tag each without context.
    """
    table: Any = frame
    is_polars = hasattr(table, "iter_rows")
    if not is_polars and not hasattr(table, "iat"):
        raise TypeError(f"tag_frame takes a pandas or Polars DataFrame in memory, not {type(frame).__name__}")
    if isinstance(tagger, Rules):
        tagger = tagger.tagger()
    unread = {} if given else {"act": ""}
    utterances = list(read(frame, columns={**unread, **(columns or {})}, roles=roles, given=given))
    _warn_if_no_role_fits(tagger, utterances)
    results = [row.result for row in tag_corpus(tagger, utterances, independent)]
    taken = {name_key(str(name)) for name in table.columns}
    added = {field: [getattr(result, field) for result in results] for field in RESULT_FIELDS}
    if is_polars:
        from polars import Series

        return table.with_columns(  # type: ignore[no-any-return]
            Series(_free_name(field, taken), values, _POLARS_TYPES[field]) for field, values in added.items()
        )
    from pandas import array

    return table.assign(  # type: ignore[no-any-return]
        **{_free_name(field, taken): array(values, _PANDAS_TYPES[field]) for field, values in added.items()}
    )


def _free_name(name: str, taken: set[str]) -> str:
    return _free_name(RENAMED_PREFIX + name, taken) if name_key(name) in taken else name


def _warn_if_no_role_fits(tagger: Tagger, utterances: Sequence[Utterance]) -> None:
    asked = {role for role in tagger.code.speaker.bits if role}
    present = {fold_name(tagger.roles.of(role)) for role in {each.role for each in utterances} if role}
    if asked and utterances and asked.isdisjoint(present):
        message = f"the rules ask for the speaker roles {sorted(asked)}, and no row has one; say who is who with roles="
        warnings.warn(message, stacklevel=3)
