"""A warning before it is given its place in the file."""

from typing import NamedTuple

import attrs

from cuegrammar.syntax.diagnostics import Diagnostic, Fault
from cuegrammar.syntax.document import Document


class Finding(NamedTuple):
    line: int | None
    code: str
    message: str
    hint: str
    at: str = ""  # how the field at fault begins, or its type; if empty, the first field

    def placed(self, document: Document) -> Diagnostic:
        statement = document.statements[(self.line or 1) - 1]
        fields = enumerate(zip(statement.types, statement.fields, strict=True))
        field = next((at for at, (kind, text) in fields if kind == self.at or text.startswith(self.at)), 0)
        fault = Fault(self.code, self.message, self.hint, field)
        return attrs.evolve(document.diagnose(self.line or 1, fault), severity="warning")
