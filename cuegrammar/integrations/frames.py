"""Tags the rows of a pandas or Polars frame."""

import warnings
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any

from corpora_adapters import read
from corpora_adapters.tables.columns import RENAMED_PREFIX, name_key
from cuegrammar.evaluation.fitting import role_advice
from cuegrammar.evaluation.remembered import remembered_options
from cuegrammar.evaluation.running import tag_batches
from cuegrammar.rules import Rules
from cuegrammar.runtime.context import fold_name
from cuegrammar.runtime.errors import WrongTypeError
from cuegrammar.runtime.result import Result
from cuegrammar.runtime.tagger import Tagger

_PANDAS_TYPES = {"act": "string", "confidence": "float64", "source": "string", "line": "Int64"}
_POLARS_TYPES: dict[str, Any] = {"act": str, "confidence": float, "source": str, "line": int}


def tag_frame[Frame](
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
        roles: The role of each speaker, besides those that the tagger has; "*" stands for everyone else.
        given: Roles whose acts are known, and stand in the frame.
        independent: The rows are no conversation: tag each without context.
    """
    table: Any = frame
    is_polars = hasattr(table, "iter_rows")
    if not is_polars and not hasattr(table, "iat"):
        raise WrongTypeError(f"tag_frame takes a pandas or Polars DataFrame in memory, not {type(frame).__name__}")
    remembered = remembered_options(tagger.ruleset.meta) if isinstance(tagger, Rules) else {}
    if isinstance(tagger, Rules):
        tagger = tagger.tagger()
    unread = {} if given or "given" in remembered else {"act": ""}
    all_roles = {**tagger.roles.by_name, **(roles or {})}
    corpus = read(frame, columns={**unread, **(columns or {})}, roles=all_roles, given=given, remembered=remembered)
    results: list[Result] = []
    for batch, tagged in tag_batches(tagger, corpus.batches(), independent):
        if tagger.roles_asked and tagger.roles_asked.isdisjoint(map(fold_name, set(batch.role))):
            warnings.warn(role_advice(tagger.roles_asked, batch.speaker), stacklevel=2)
        results += tagged
    taken = {name_key(str(name)) for name in table.columns}
    added = {field: list(map(itemgetter(at), results)) for at, field in enumerate(Result._fields)}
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
