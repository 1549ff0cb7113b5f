"""The reading options that a rule file remembers, as `meta label:OLD NEW` and the like.

Roles are left out, since mapping them names people.
"""

from collections.abc import Mapping
from typing import Any

_MAPPINGS = {"label:": "labels", "column:": "columns"}
_LISTS = {"missing:": "missing", "given:": "given"}


def remembered_options(meta: Mapping[str, str]) -> dict[str, Any]:
    """The arguments of `read` that these `meta` lines stand for."""

    def under(prefix: str) -> dict[str, str]:
        return {key.removeprefix(prefix): value for key, value in meta.items() if key.startswith(prefix)}

    options: dict[str, Any] = {name: under(prefix) for prefix, name in _MAPPINGS.items()}
    options |= {name: list(under(prefix)) for prefix, name in _LISTS.items()}
    return {name: value for name, value in options.items() if value}


def options_as_meta(options: Mapping[str, Any]) -> dict[str, str]:
    """The `meta` lines for these arguments of `read`."""
    meta: dict[str, str] = {}
    for prefix, name in _MAPPINGS.items():
        meta |= {f"{prefix}{key}": str(value) for key, value in (options.get(name) or {}).items()}
    for prefix, name in _LISTS.items():
        items = options.get(name) or ()
        meta |= {f"{prefix}{item}": "yes" for item in ([items] if isinstance(items, str) else items)}
    return dict(sorted(meta.items()))
