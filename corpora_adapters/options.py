"""What the caller asked for, checked, in the form that the readers use."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from corpora_adapters.advice import option
from corpora_adapters.errors import fault, listed, quoted
from corpora_adapters.formats import FORMATS
from corpora_adapters.roles import Roles, folded

FIELDS = ("text", "act", "speaker", "dialogue")


class Options:
    """The arguments of one `read`, over the remembered ones. Labels and roles that are looked up are folded."""

    def __init__(self, arguments: Mapping[str, Any], note: Callable[[str], None]) -> None:
        remembered = arguments["remembered"] or {}
        self.note = note
        self.format: str | None = arguments["format"]
        self.encoding: str = arguments["encoding"] or "utf-8"
        self.language = language_code(arguments["language"])
        self.sentences: bool = arguments["sentences"]
        self.need_labels: bool = arguments["need_labels"]
        self.roles = Roles(arguments["roles"])
        self.columns = _columns(arguments["columns"])
        self.remembered_columns = _columns(remembered.get("columns"))
        self.reading = _merged(arguments, remembered)
        self.labels = {folded(old): new for old, new in self.reading["labels"].items()}
        self.missing = frozenset(map(folded, self.reading["missing"]))
        self.given = frozenset(map(folded, self.reading["given"]))
        self.own_labels = frozenset(map(folded, _renamings(arguments["labels"])))
        self.own_given = frozenset(map(folded, _names(arguments["given"])))
        if self.format is not None and self.format not in FORMATS:
            raise fault(option("format"), None, f"{quoted(self.format)} is not one of {', '.join(FORMATS)}")
        if arguments["language"] and not self.language:
            raise fault(
                option("language"), None, f"{quoted(str(arguments['language']))} is not a code such as de or pt-BR"
            )
        if unknown := [field for field in self.columns if field not in FIELDS]:
            raise fault(option("columns"), None, f"{listed(unknown)} is not one of {', '.join(FIELDS)}")

    def is_label(self, cell: str) -> bool:
        """Whether a cell is filled, with something other than a word for "none"."""
        name = folded(cell)
        return bool(name) and name not in self.missing

    def column(self, field: str) -> str | None:
        """The column that is asked for, or else remembered."""
        return self.columns.get(field, self.remembered_columns.get(field))


def language_code(tag: object) -> str | None:
    """The language of a tag such as `de` or `pt_BR`."""
    match = isinstance(tag, str) and re.match(r"([A-Za-z]{2,3})(?:[-_]|\Z)", tag.strip())
    return match[1].lower() if match else None


def _columns(columns: Mapping[str, str] | None) -> dict[str, str]:
    return {field: str(name) for field, name in (columns or {}).items()}


def _names(names: Iterable[str] | None) -> list[str]:
    return [str(name) for name in ([names] if isinstance(names, str) else names or ())]


def _renamings(labels: Mapping[str, str] | None) -> dict[str, str]:
    return {str(old).strip(): str(new).strip() for old, new in (labels or {}).items()}


def _merged(own: Mapping[str, Any], remembered: Mapping[str, Any]) -> dict[str, Any]:
    """Remembered renamings follow the caller's, except that the caller has the last word on a label that both name."""
    own_labels, older_labels = _renamings(own["labels"]), _renamings(remembered.get("labels"))
    renamed = set(map(folded, own_labels))
    later = {folded(old): new for old, new in older_labels.items()}
    labels = {old: new for old, new in older_labels.items() if folded(old) not in renamed}
    for old, new in own_labels.items():
        labels[old] = new if folded(old) in later else later.get(folded(new), new)
    missing = [name for name in _names(remembered.get("missing")) if folded(name) not in renamed]
    return {
        "labels": labels,
        "missing": list({folded(name): name for name in missing + _names(own["missing"])}.values()),
        "given": _names(own["given"]) or _names(remembered.get("given")),
        "columns": _columns(remembered.get("columns")) | _columns(own["columns"]),
    }
