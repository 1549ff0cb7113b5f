import io
import zipfile

import pytest

from corpora_adapters import advising_options, read


@pytest.fixture(autouse=True)
def advice_for_the_shell():
    with advising_options():
        yield


@pytest.fixture
def save(tmp_path):
    """Write a file, given text, bytes, or a dict of members for a zip archive."""

    def save(name, content):
        if isinstance(content, dict):
            buffer = io.BytesIO()
            with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, data in content.items():
                    archive.writestr(member, data)
            content = buffer.getvalue()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def notes():
    return []


@pytest.fixture
def rows(notes):
    """Read sources as tuples of the named fields, collecting the notes."""

    def rows(*sources, fields="dialogue speaker text act", **options):
        utterances = read(*sources, on_note=notes.append, **options)
        found = [tuple(getattr(utterance, field) for field in fields.split()) for utterance in utterances]
        return found if " " in fields else [value for (value,) in found]

    return rows
