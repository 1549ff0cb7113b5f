"""Puts data, styles and scripts into one HTML file that loads nothing else."""

from base64 import b64encode
from collections.abc import Hashable, Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from corpora_adapters import printable

_SHARED_SCRIPTS = ("elements.js", "table.js", "matrix.js")


def render_page(template: str, scripts: Sequence[str], data: object, **values: object) -> str:
    """The template sees the values, and the scripts see `data`."""
    environment = Environment(
        loader=FunctionLoader(_asset), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(percent="{:.1%}".format, number="{:,}".format, printable=printable)
    style, script = _asset("page.css"), "\n".join(map(_asset, (*_SHARED_SCRIPTS, *scripts)))
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    return environment.get_template(template).render(values, data=data, style=style, script=script, policy=policy)


def by_column(names: Iterable[str], rows: Sequence[tuple[Hashable, ...]]) -> dict[str, Any]:
    """A long table, as `rowsOf` in elements.js reads it: compact, and quick to parse."""
    return {name: _packed([row[at] for row in rows]) for at, name in enumerate(names)}


def _packed(column: list[Hashable]) -> dict[str, Any]:
    places = {value: place for place, value in enumerate(dict.fromkeys(column))}
    if 2 * len(places) > len(column):
        return {"values": column}
    return {"values": list(places), "places": list(map(places.__getitem__, column))}


def _asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    """Names an inline style or script in a content security policy, so that the browser runs no other."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
