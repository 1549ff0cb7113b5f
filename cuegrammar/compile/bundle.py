"""Writes a tagger as one module that needs only the standard library: the runtime's own source, then its tables."""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from corpora_adapters import roles as speaker_roles
from cuegrammar import runtime
from cuegrammar.runtime.tables import Tables
from cuegrammar.syntax.printer import visible_json

# Each module stands after those that it imports.
_RUNTIME = """
errors tables result tokens aliases candidate automaton context bits ranks ranked vote lone_words engine tagger pipe
"""
_SOURCES = [
    Path(speaker_roles.__file__),
    *(Path(runtime.__file__).with_name(f"{name}.py") for name in _RUNTIME.split()),
]

_OPENING = '''"""A dialogue act tagger, written by `cuegrammar bundle`. It needs Python 3.9 or later and nothing else.

Import it for `tag`, `tag_dialogue` and `session`, or run it to tag lines or JSONL from standard input.
To change a rule, edit the rule file and bundle it again. The code is under cuegrammar's MIT licence;
the rules keep the terms of their source, which META may state.
"""

from __future__ import annotations
'''

_CLOSING = """
TABLES = Tables(STRATEGY, ALIASES, ORDERS, CONDITIONS, list(map(Row._make, ROWS)), IGNORED, ACTS)
TAGGER = Tagger(TABLES, MIN_CONFIDENCE, ROLES)
tag, tag_dialogue, session = TAGGER.tag, TAGGER.tag_dialogue, TAGGER.session

if __name__ == "__main__":
    raise SystemExit(run_script(TAGGER))
"""


def bundle_source(
    tables: Tables, meta: Mapping[str, str], min_confidence: float = 0.0, roles: Mapping[str, str] | None = None
) -> str:
    """Whatever comes from the rule file is written by `repr` or as JSON, so it is data and never code."""
    imports = {"import json"}
    sections = [f"# ---- {path.stem} ----\n\n{_without_imports(path, imports)}\n" for path in _SOURCES]
    data = "\n".join(_data_lines(tables, meta, min_confidence, roles))
    return "\n\n".join([_OPENING + "\n" + "\n".join(sorted(imports)) + "\n", *sections, data, _CLOSING])


def _without_imports(path: Path, imports: set[str]) -> str:
    """A runtime module's source, with its standard-library imports moved to `imports`."""
    source = path.read_text(encoding="utf-8")
    statements = [node for node in ast.parse(source).body if isinstance(node, ast.Import | ast.ImportFrom)]
    for node in statements:
        if not getattr(node, "module", "").startswith(("cuegrammar", "corpora_adapters", "__future__")):
            imports.add(ast.unparse(node))
    purpose = "".join(f"# {line}".rstrip() + "\n" for line in (ast.get_docstring(ast.parse(source)) or "").split("\n"))
    return purpose + "\n" + "\n".join(source.split("\n")[statements[-1].end_lineno :]).strip()


def _data_lines(
    tables: Tables, meta: Mapping[str, str], min_confidence: float, roles: Mapping[str, str] | None
) -> Iterator[str]:
    yield "# ---- the rules ----\n"
    yield f"META = {dict(meta)!r}"
    yield f"STRATEGY = {tables.strategy!r}"
    yield f"MIN_CONFIDENCE = {float(min_confidence)!r}"
    yield f"ROLES = {dict(roles or {})!r}"
    yield f"ALIASES = {tuple(tables.aliases)!r}"
    yield f"IGNORED = {tuple(tables.ignored)!r}"
    yield f"ACTS = {tuple(tables.acts)!r}"
    yield f"ORDERS = {tables.orders!r}"
    yield "CONDITIONS = ("
    yield from (f"    {tuple(map(tuple, conditions))!r}," for conditions in tables.conditions)
    yield ")"
    # JSON, which Python reads far faster than it compiles. It never has three bare quotation marks in a row.
    yield f"# {', '.join(tables.rows[0]._fields)}"
    yield 'ROWS = json.loads(r"""['
    yield ",\n".join(map(visible_json, tables.rows))
    yield ']""")'
