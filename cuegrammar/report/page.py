"""Puts data, styles and scripts into one HTML file that loads nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from corpora_adapters import printable
from cuegrammar.report.data import page_data
from cuegrammar.report.findings import Findings

_SCRIPTS = ("elements.js", "data.js", "table.js", "misreads.js", "matrix.js", "curve.js", "main.js")


def render_page(findings: Findings, rules_name: str, corpus_names: Sequence[str]) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(percent="{:.1%}".format, number="{:,}".format)
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    return environment.from_string(_asset("page.html")).render(
        findings=findings,
        scores=findings.scores,
        rules_name=printable(rules_name),
        corpus_name=printable(", ".join(corpus_names)),
        data=page_data(findings),
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
    )


def _asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    """Names an inline style or script in a content security policy, so that the browser runs no other."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
