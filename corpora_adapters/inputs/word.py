"""The text of a Word document: a line for each paragraph, and for each row of a table with tabs between its cells."""

import io
from typing import Any

import docx

from corpora_adapters.errors import fault
from corpora_adapters.inputs.files import Chunks, InputFile

_IN_BODY = "not(ancestor::w:txbxContent or ancestor::w:moveFrom)"


def as_text(file: InputFile) -> InputFile:
    content = file.archive_content()
    try:
        body = docx.Document(io.BytesIO(content)).element.body
        blocks = body.xpath(f"(.//w:p | .//w:tr)[{_IN_BODY} and not(ancestor::w:tr)]")
        text = "".join(f"{_row(block) if block.tag.endswith('}tr') else _text(block)}\n" for block in blocks)
    except Exception as error:  # the library has no error class of its own for a damaged file
        raise fault(file.name, None, f"this Word file is damaged ({error}); save it again, or as plain text") from error

    def chunks() -> Chunks:
        yield text.encode()

    return InputFile(file.name, chunks, "utf-8")


def _text(paragraph: Any) -> str:
    """Unlike the library's own `text`, this has tracked insertions and the contents of controls."""
    return "".join(run.text for run in paragraph.xpath(f".//w:r[{_IN_BODY}]"))


def _row(row: Any) -> str:
    return "\t".join(" ".join(" ".join(map(_text, cell.xpath(".//w:p"))).split()) for cell in row.tc_lst)
